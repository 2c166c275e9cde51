#include "transforms/editing/Outline.h"
#include "transforms/syntax/Brackets.h"
#include "transforms/syntax/Dump.h"
#include "transforms/syntax/Symbols.h"

namespace mlir::assist {

static void addEntries(const SyntaxNode &owner, const Symbols &symbols,
                       bool inFunction, std::vector<OutlineEntry> &entries) {
  for (const SyntaxRegion &region : owner.regions()) {
    for (const SyntaxNode &op : region.nodes()) {
      Token symbol = op.symbol();
      const SyntaxNode *definer =
          symbol ? symbols.lookup(symbol.unquoted(), op) : nullptr;
      // In a function, `acme.op @name` is taken for a definition only if it has
      // a body.
      bool isListed =
          op.isFunction || op.isModule || definer == &op ||
          symbol.kind == Token::String ||
          (inFunction && symbol && !definer && !op.regions().empty());
      if (isListed)
        entries.push_back(
            {symbol ? symbol.unquoted().str() : "<" + op.opName().str() + ">",
             op.opName().str(),
             op.isFunction || op.opName().ends_with("func")
                 ? OutlineEntry::Function
             : op.isModule || !op.regions().empty() ? OutlineEntry::Module
                                                    : OutlineEntry::Data,
             op.range,
             (symbol ? symbol : op.name()).range(),
             bool(symbol),
             {}});
      // An editor drops the whole outline for one empty name.
      if (isListed && entries.back().name.empty())
        entries.back().name = symbol.text;
      if (!op.isFunction || mayNameOtherSymbols(op))
        addEntries(op, symbols, inFunction || op.isFunction,
                   isListed ? entries.back().children : entries);
    }
  }
}

/// Takes the entries that are in the section's code from the front of `rest`.
static OutlineEntry entryOfPass(const DumpSection &section,
                                MutableArrayRef<OutlineEntry> &rest) {
  const Banner &banner = section.banner;
  OutlineEntry pass{banner.pass.empty() ? "<pass>" : banner.pass.str(),
                    banner.hasFailed ? "failed"
                    : banner.isAfter ? "after"
                                     : "before",
                    OutlineEntry::Pass,
                    {section.bannerLine.begin, section.rest.end},
                    section.bannerLine,
                    /*isNamed=*/true,
                    {}};
  if (std::string anchor = section.anchor(); !anchor.empty())
    pass.detail += ", on " + anchor;
  for (; !rest.empty() && rest.front().range.begin < section.rest.end;
       rest = rest.drop_front())
    if (section.code.contains(rest.front().range.begin))
      pass.children.push_back(std::move(rest.front()));
  return pass;
}

std::vector<OutlineEntry> outlineOf(const SyntaxTree &tree) {
  std::vector<OutlineEntry> entries;
  for (const SyntaxChunk &chunk : tree.chunks())
    addEntries(chunk, Symbols(chunk), /*inFunction=*/false, entries);
  std::vector<OutlineEntry> passes;
  MutableArrayRef<OutlineEntry> rest = entries;
  for (const DumpSection &section : dumpSectionsOf(tree))
    passes.push_back(entryOfPass(section, rest));
  return passes.empty() ? std::move(entries) : std::move(passes);
}

/// The pairs of brackets in the head of `node`, other than its regions, each
/// before those around it.
static std::vector<TextRange> bracketsIn(const SyntaxNode &node,
                                         StringRef text) {
  std::vector<TextRange> pairs;
  Brackets brackets;
  SmallVector<size_t> open;
  ArrayRef<SyntaxRegion> regions = node.regions();
  for (Token token : node.head()) {
    if (!regions.empty() && token.begin == regions.front().range.begin) {
      regions.consume_front();
      continue;
    }
    bool closesOwn = brackets.take(text, token);
    if (brackets.depth() > open.size())
      open.push_back(token.begin);
    if (brackets.depth() < open.size() && closesOwn)
      pairs.push_back({open[brackets.depth()], token.end()});
    open.truncate(brackets.depth());
  }
  return pairs;
}

namespace {
struct FoldFinder {
  void add(size_t first, size_t last, Fold::Kind kind, unsigned depth) {
    if (first < last)
      found.push_back({{first, last, kind}, depth});
  }
  void addBrackets(TextRange range, unsigned depth);
  void addComments(TextRange gap, unsigned depth);
  void addNode(const SyntaxNode &node, unsigned depth);

  StringRef text;
  const LineIndex &lines;
  std::vector<std::pair<Fold, unsigned>> found = {};
};
} // namespace

/// A closing bracket that starts its line stays in view.
void FoldFinder::addBrackets(TextRange range, unsigned depth) {
  size_t close = range.end - 1, last = lines.lineAt(close);
  if (last > 0 && text.slice(lines.startOf(last), close).trim().empty())
    --last;
  add(lines.lineAt(range.begin), last, Fold::Code, depth);
}

/// Each run of lines that hold a comment alone.
void FoldFinder::addComments(TextRange gap, unsigned depth) {
  StringRef upToEnd = text.take_front(gap.end);
  std::optional<size_t> first;
  size_t last = 0;
  for (Token comment = lexAt(upToEnd, gap.begin); comment;
       comment = lexAt(upToEnd, comment.end())) {
    size_t line = lines.lineAt(comment.begin);
    if (lines.startOf(line) < gap.begin && gap.begin > kByteOrderMark.size())
      continue;
    if (first && line > last + 1)
      add(*std::exchange(first, std::nullopt), last, Fold::Comment, depth);
    first = first.value_or(line);
    last = line;
  }
  if (first)
    add(*first, last, Fold::Comment, depth);
}

void FoldFinder::addNode(const SyntaxNode &node, unsigned depth) {
  if (!hasLineBreak(node.text()))
    return;
  if (node.kind == SyntaxNode::Resources)
    return add(lines.lineAt(node.range.begin), lines.lineAt(node.range.end) - 1,
               Fold::Code, depth);
  for (const SyntaxRegion &region : node.regions()) {
    if (node.parent)
      addBrackets(region.range, depth);
    size_t done = region.range.begin + bool(node.parent);
    for (const SyntaxNode &child : region.nodes()) {
      addComments({done, child.range.begin}, depth + 1);
      addNode(child, depth + 1);
      done = child.range.end;
    }
    addComments({done, region.innerEnd}, depth + 1);
  }
  for (TextRange pair : bracketsIn(node, text))
    addBrackets(pair, depth + 1);
}

std::vector<Fold> foldsOf(const SyntaxTree &tree, size_t limit) {
  FoldFinder finder{tree.text(), tree.lines()};
  for (const SyntaxChunk &chunk : tree.chunks()) {
    finder.addNode(chunk, 0);
    // A chunk's range starts at the end of its marker.
    if (tree.chunks().size() > 1)
      finder.add(
          finder.lines.lineAt(chunk.range.begin),
          finder.lines.lineAt(chunk.range.begin + chunk.text().rtrim().size()),
          Fold::Chunk, 0);
  }
  auto &found = finder.found;
  auto lineOf = [](const auto &entry) { return entry.first.firstLine; };
  // On one line, the code comes before its chunk, and that before a comment.
  std::ranges::sort(found, {}, [&](const auto &entry) {
    return std::tuple(lineOf(entry), entry.first.kind, entry.second,
                      -entry.first.lastLine);
  });
  found.erase(std::ranges::unique(found, {}, lineOf).begin(), found.end());
  if (found.size() > limit) {
    std::ranges::sort(found, {}, [&](const auto &entry) {
      return std::pair(entry.second, lineOf(entry));
    });
    found.resize(limit);
    std::ranges::sort(found, {}, lineOf);
  }
  auto folds = llvm::make_first_range(found);
  return {folds.begin(), folds.end()};
}

std::vector<TextRange> selectionsAt(const SyntaxTree &tree, size_t offset) {
  std::vector<TextRange> ranges;
  auto add = [&](TextRange range) {
    TextRange inner =
        ranges.empty() ? TextRange{offset, offset} : ranges.back();
    if (range.begin <= inner.begin && inner.end <= range.end && range != inner)
      ranges.push_back(range);
  };
  StringRef text = tree.text();
  const SyntaxNode *node = &tree.nodeAt(offset);
  for (Token token = lexAt(text, lineStart(text, offset));
       token && token.begin <= offset; token = lexAt(text, token.end()))
    if (token.kind != Token::Punctuation)
      add(token.range());
  for (; node; node = node->parent) {
    for (const SyntaxRegion &region : node->regions()) {
      for (const SyntaxBlock &block : region.blocks())
        add(block.range);
      add(region.range);
    }
    for (TextRange pair : bracketsIn(*node, text)) {
      add({pair.begin + 1, pair.end - 1});
      add(pair);
    }
    add(node->range);
  }
  return ranges;
}

} // namespace mlir::assist
