#include "transforms/writeback/TextMerge.h"
#include "transforms/syntax/Terms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <vector>

namespace mlir::assist {
namespace {

using Terms = ArrayRef<Term>;

/// Zero if one term cannot be a changed or respelled form of the other.
unsigned likeness(const Term &a, const Term &b) {
  if (a.hash == b.hash)
    return 3;
  if (a.isGroup() || b.isGroup())
    return a.first.text == b.first.text ? 2 : 0;
  auto isAttributeOrType = [](const Term &term) {
    return term.first.kind == Token::Alias ||
           term.text.size() > term.first.text.size();
  };
  auto isNumber = [](const Term &term) {
    return llvm::isDigit(term.text.front());
  };
  if (isAttributeOrType(a) || isAttributeOrType(b))
    return isAttributeOrType(a) == isAttributeOrType(b);
  return (isNumber(a) && isNumber(b)) ||
         (a.first.kind == b.first.kind &&
          llvm::is_contained({Token::Value, Token::String, Token::Label},
                             a.first.kind));
}

/// For each term of `from`, its partner in `to` or null.
std::vector<const Term *> align(Terms from, Terms to) {
  constexpr size_t kMaxCells = 1 << 22;
  std::vector<const Term *> partners(from.size());
  if (from.size() * to.size() > kMaxCells)
    return partners;
  std::vector<unsigned> table((from.size() + 1) * (to.size() + 1));
  auto best = [&](size_t i, size_t j) -> unsigned & {
    return table[i * (to.size() + 1) + j];
  };
  for (size_t i = from.size(); i-- > 0;)
    for (size_t j = to.size(); j-- > 0;)
      best(i, j) = std::max({best(i + 1, j), best(i, j + 1),
                             best(i + 1, j + 1) + likeness(from[i], to[j])});
  for (size_t i = 0, j = 0; i < from.size() && j < to.size();) {
    unsigned score = likeness(from[i], to[j]);
    if (score > 0 && best(i, j) == best(i + 1, j + 1) + score)
      partners[i++] = &to[j++];
    else if (best(i, j) == best(i + 1, j))
      ++i;
    else
      ++j;
  }
  return partners;
}

/// MLIR sorts a dictionary. This puts its entries in the written order.
std::vector<Term> inWrittenOrder(Terms printed, Terms written) {
  auto entriesOf = [](Terms terms) {
    std::vector<Terms> entries;
    while (!terms.empty()) {
      entries.push_back(terms.take_until([](auto &n) { return n.isComma(); }));
      terms =
          terms.drop_front(std::min(entries.back().size() + 1, terms.size()));
    }
    llvm::erase_if(entries, [](Terms entry) { return entry.empty(); });
    return entries;
  };
  std::vector<Terms> order = entriesOf(written), entries = entriesOf(printed);
  auto rank = [&](Terms entry) {
    return llvm::find_if(order, [&](Terms other) {
      return other.front().text.trim('"') == entry.front().text.trim('"');
    });
  };
  llvm::sort(entries, [&](Terms a, Terms b) {
    return std::pair(rank(a), a.begin()) < std::pair(rank(b), b.begin());
  });
  std::vector<Term> sorted;
  for (Terms entry : entries) {
    if (!sorted.empty())
      sorted.push_back(termsIn(",").front());
    llvm::append_range(sorted, entry);
  }
  return sorted;
}

/// Builds the text of one bracket's contents, spaced as the written ones are.
class Sequence {
public:
  explicit Sequence(Terms written) : written(written) {
    // A list with one item a line gets its new items on lines of their own.
    for (size_t i = 1; i < written.size(); ++i) {
      if (!written[i - 1].isComma())
        continue;
      StringRef lead = written[i].lead;
      if (!hasLineBreak(lead)) {
        itemLead = " ";
        break;
      }
      size_t lastLine = lineStart(lead, lead.size());
      itemLead = lead.substr(lead.take_front(lastLine).rtrim("\r\n").size());
    }
  }

  /// `place` is the written term that `text` stands in place of, if any.
  void add(StringRef text, const Term *place, StringRef printedLead) {
    bool wasFirst = place == written.begin();
    bool wasItem = place && !wasFirst && (place - 1)->isComma();
    if (result.empty())
      result += written.empty() ? printedLead : written.front().lead;
    else if (afterComma)
      result += wasItem ? place->lead : itemLead;
    else if (place && !wasFirst && !wasItem)
      result += place->lead;
    else
      result += printedLead;
    result += text;
    afterComma = text == ",";
  }

  std::string result;

private:
  Terms written;
  StringRef itemLead = " ";
  bool afterComma = false;
};

class Merger {
public:
  explicit Merger(const MergeStyle &style) : style(style) {}
  std::string merge(Terms written, Terms before, Terms after) const;

private:
  std::string mergeTerm(const Term &written, const Term &before,
                        const Term &after) const;
  void mergeGap(Terms written, Terms before, Terms after, Sequence &out) const;

  const MergeStyle &style;
};

std::string Merger::mergeTerm(const Term &written, const Term &before,
                              const Term &after) const {
  bool renew = style.renewMaps && written.text.contains("affine_map");
  if (before.hash == after.hash && !renew)
    return written.text.str();
  if (!written.isGroup())
    return style.respell(after.text);
  std::string contents =
      written.first.is("{")
          ? merge(written.children,
                  inWrittenOrder(before.children, written.children),
                  inWrittenOrder(after.children, written.children))
          : merge(written.children, before.children, after.children);
  return (written.first.text + contents + written.close).str();
}

void Merger::mergeGap(Terms written, Terms before, Terms after,
                      Sequence &out) const {
  bool unchanged = hashOf(before) == hashOf(after);
  if (unchanged || before.empty())
    for (const Term &term : written)
      out.add((term.text + term.location).str(), &term, " ");
  if (unchanged)
    return;
  // `-> f32` is printed as `-> (f32)`.
  if (written.size() == 1 && before.size() == 1 && after.size() == 1 &&
      !written[0].isGroup() && before[0].first.is("(") &&
      after[0].first.is("(") && after[0].children.size() == 1)
    after = after[0].children;
  for (const Term &term : after) {
    bool replaces =
        &term == after.begin() && !before.empty() && !written.empty();
    out.add(style.respell(term.text), replaces ? written.begin() : nullptr,
            term.lead);
  }
}

std::string Merger::merge(Terms written, Terms before, Terms after) const {
  std::vector<const Term *> inWritten = align(before, written),
                            inAfter = align(before, after);
  Sequence out(written);
  const Term *w = written.begin(), *b = before.begin(), *a = after.begin();
  for (auto [anchor, asWritten, asAfter] :
       llvm::zip(before, inWritten, inAfter)) {
    if (!asWritten || !asAfter)
      continue;
    mergeGap({w, asWritten}, {b, &anchor}, {a, asAfter}, out);
    out.add(mergeTerm(*asWritten, anchor, *asAfter) + asWritten->location.str(),
            asWritten, asAfter->lead);
    w = asWritten + 1, b = &anchor + 1, a = asAfter + 1;
  }
  mergeGap({w, written.end()}, {b, before.end()}, {a, after.end()}, out);
  return std::move(out.result);
}

} // namespace

std::string mergeChange(StringRef written, StringRef before, StringRef after,
                        const MergeStyle &style) {
  // Generated code has nothing of its own to keep.
  if (written == before && !hasLineBreak(written) &&
      style.respell(written) == written)
    return style.respell(after);
  StringRef location = trailingLocation(written);
  return Merger(style).merge(termsIn(written.drop_back(location.size())),
                             termsIn(before), termsIn(after)) +
         location.str();
}

StringRef trailingLocation(StringRef text) {
  if (!text.ends_with(")") || !text.contains("loc"))
    return "";
  std::vector<Term> terms = termsIn(text);
  return terms.empty() ? "" : terms.back().location;
}

} // namespace mlir::assist
