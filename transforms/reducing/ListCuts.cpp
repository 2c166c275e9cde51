#include "transforms/reducing/Cuts.h"
#include "transforms/reducing/Lists.h"

namespace mlir::assist {

using Elements = SmallVector<ArrayRef<Term>>;

/// The end of `terms`, and of a `loc(...)` after them.
static size_t endOf(ArrayRef<Term> terms) {
  return rangeOf(terms).end + terms.back().location.size();
}

/// With the comma before it.
static TextEdit deletionOf(const Elements &list, size_t i) {
  return {{i ? endOf(list[i - 1]) : rangeOf(list[i]).begin, endOf(list[i])},
          ""};
}

/// With the blanks before it.
static TextEdit deletionOf(const Term &first, size_t end) {
  return {{first.first.begin - first.lead.size(), end}, ""};
}

static ArrayRef<Term> termsFrom(ArrayRef<Term> terms, StringRef spelling) {
  return terms.drop_until(
      [&](const Term &term) { return term.text == spelling; });
}

static void forEachOp(const Specimen &specimen,
                      function_ref<void(const SyntaxNode &)> visit) {
  for (const SyntaxChunk &chunk : specimen.source.tree().chunks())
    chunk.walk([&](const SyntaxNode &node) {
      if (node.kind == SyntaxNode::Op || node.kind == SyntaxNode::Label)
        visit(node);
    });
}

static void addReturnCuts(const SyntaxNode &function, std::vector<Cut> &cuts) {
  std::vector<Term> head = headTermsOf(function);
  ArrayRef<Term> arrow = termsFrom(head, "->");
  if (arrow.size() < 2)
    return;
  Elements results = leadingTypesIn(arrow.drop_front());
  Cut all{deletionOf(arrow[0], rangeOf(arrow[1]).end)};
  std::vector<Cut> each;
  for (size_t i = 0; results.size() > 1 && i < results.size(); ++i)
    each.push_back({deletionOf(results, i)});
  for (const SyntaxRegion &region : function.regions()) {
    for (const SyntaxNode &op : region.nodes()) {
      if (!op.opName().ends_with("return"))
        continue;
      std::vector<Term> terms = headTermsOf(op);
      ArrayRef<Term> colon = termsFrom(terms, ":");
      if (colon.empty())
        continue;
      all.push_back({{op.name().end(), rangeOf(terms).end}, ""});
      Elements values = elementsOf(ArrayRef(terms).drop_back(colon.size())),
               types = elementsOf(colon.drop_front());
      if (values.size() == each.size() && types.size() == each.size())
        for (auto [i, cut] : llvm::enumerate(each))
          cut.append({deletionOf(values, i), deletionOf(types, i)});
    }
  }
  llvm::append_range(cuts, each);
  cuts.push_back(std::move(all));
}

std::vector<Cut> returnCuts(const Specimen &specimen) {
  std::vector<Cut> cuts;
  for (const SyntaxChunk &chunk : specimen.source.tree().chunks())
    for (const SyntaxNode *function : chunk.functions)
      addReturnCuts(*function, cuts);
  return cuts;
}

std::vector<Cut> argumentCuts(const Specimen &specimen) {
  std::vector<Cut> cuts;
  for (const SyntaxChunk &chunk : specimen.source.tree().chunks()) {
    for (const SyntaxNode *function : chunk.functions) {
      TextRange signature = signatureOf(*function);
      for (const Term &group : headTermsOf(*function)) {
        if (rangeOf(group) != signature)
          continue;
        Elements arguments = elementsOf(group.children);
        for (auto [i, argument] : llvm::enumerate(arguments))
          if (specimen.usesOf(rangeOf(argument).begin).empty())
            cuts.push_back({deletionOf(arguments, i)});
      }
    }
  }
  return cuts;
}

static bool isValue(const Term &term) {
  return term.first.kind == Token::Value;
}

/// For `%a, %b : f32, i1` and `(%a, %b) ... : (f32, i1)`, also within brackets.
static void addOperandCuts(ArrayRef<Term> terms, std::vector<Cut> &cuts) {
  for (const Term &term : terms)
    addOperandCuts(term.children, cuts);
  ArrayRef<Term> colon = termsFrom(terms, ":");
  if (colon.size() < 2)
    return;
  ArrayRef<Term> written = terms.drop_back(colon.size());
  const Term *group = llvm::find_if(
      written, [](const Term &term) { return term.first.is("("); });
  bool isBracketed = group != written.end() && colon[1].first.is("(");
  written = isBracketed
                ? ArrayRef(group->children)
                : written.drop_until(isValue).take_while([](const Term &term) {
                    return isValue(term) || term.isComma();
                  });
  Elements values = elementsOf(written),
           types = leadingTypesIn(colon.drop_front());
  if (values.size() != types.size())
    return;
  if (values.size() == 1 && !isBracketed)
    return cuts.push_back({deletionOf(written.front(), rangeOf(written).end),
                           deletionOf(colon[0], rangeOf(types[0]).end)});
  for (size_t i = 0; i < values.size(); ++i)
    cuts.push_back({deletionOf(values, i), deletionOf(types, i)});
}

std::vector<Cut> operandCuts(const Specimen &specimen) {
  std::vector<Cut> cuts;
  forEachOp(specimen, [&](const SyntaxNode &op) {
    if (!op.isFunction && op.kind == SyntaxNode::Op)
      addOperandCuts(headTermsOf(op), cuts);
  });
  return cuts;
}

static void addAttributeCuts(ArrayRef<Term> terms, std::vector<Cut> &cuts) {
  for (auto [i, term] : llvm::enumerate(terms)) {
    size_t end = rangeOf(term).end;
    if (term.first.is("{")) {
      Elements entries = elementsOf(term.children);
      for (size_t entry = 0; entries.size() > 1 && entry < entries.size();
           ++entry)
        cuts.push_back({deletionOf(entries, entry)});
      StringRef before = i ? terms[i - 1].text : "";
      if (before == "<" && i + 1 < terms.size())
        cuts.push_back({deletionOf(terms[i - 1], rangeOf(terms[i + 1]).end)});
      else if (before != "=")
        cuts.push_back({deletionOf(terms[i - (before == "attributes")], end)});
    }
    addAttributeCuts(term.children, cuts);
    if (!term.location.empty())
      cuts.push_back({{{end, end + term.location.size()}, ""}});
  }
}

std::vector<Cut> attributeCuts(const Specimen &specimen) {
  std::vector<Cut> cuts;
  forEachOp(specimen, [&](const SyntaxNode &op) {
    addAttributeCuts(headTermsOf(op), cuts);
    // One that follows a name or a region belongs to no term.
    size_t begin =
        op.regions().empty() ? op.name().end() : op.regions().back().range.end;
    if (lexCodeAt(specimen.source.text().take_front(op.range.end), begin)
            .is("loc"))
      cuts.push_back({{{begin, op.range.end}, ""}});
  });
  return cuts;
}

} // namespace mlir::assist
