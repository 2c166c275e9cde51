#include "transforms/reducing/Cuts.h"

namespace mlir::assist {

/// With the blanks before it, and with its lines if it has them to itself.
static TextEdit deletionOf(StringRef text, TextRange range) {
  StringRef before = text.take_front(range.begin).rtrim(" \t"),
            after = text.drop_front(range.end).ltrim(" \t");
  bool startsLine = before.empty() || before == kByteOrderMark ||
                    hasLineBreak(before.take_back());
  if (startsLine && (after.consume_front("\r\n") || after.consume_front("\n") ||
                     after.consume_front("\r")))
    range.end = text.size() - after.size();
  return {{before.size(), range.end}, ""};
}

static Cut cutOf(const Specimen &specimen, const SyntaxNode &node) {
  return {deletionOf(specimen.source.text(), node.range)};
}

std::vector<Cut> chunkCuts(const Specimen &specimen) {
  const std::deque<SyntaxChunk> &chunks = specimen.source.tree().chunks();
  std::vector<Cut> cuts;
  // Each goes with the marker before it. A marker that is left is a comment.
  size_t done = 0;
  for (const SyntaxChunk &chunk : chunks)
    cuts.push_back(
        {{{std::exchange(done, chunk.range.end), chunk.range.end}, ""}});
  return cuts;
}

std::vector<Cut> commentCuts(const Specimen &specimen) {
  StringRef text = specimen.source.text();
  std::vector<Cut> cuts;
  size_t done = 0;
  for (Token token = lexAt(text, 0);; token = lexAt(text, done)) {
    size_t begin = done ? lineEnd(text.take_front(token.begin), done) : 0;
    if (done && begin < token.begin)
      begin += lineBreakAt(text, begin).size();
    if (size_t end = lineStart(text.take_front(token.begin).drop_front(begin),
                               token.begin - begin))
      cuts.push_back({{{begin, begin + end}, ""}});
    if (!token)
      return cuts;
    if (token.kind == Token::Comment)
      cuts.push_back({deletionOf(text, token.range())});
    done = token.end();
  }
}

static bool isDefinition(const SyntaxNode &node) {
  return node.isFunction || node.isModule || node.kind == SyntaxNode::Alias ||
         node.kind == SyntaxNode::Resources ||
         ((!node.parent->parent || node.parent->isModule) && node.symbol() &&
          node.results().empty());
}

std::vector<Cut> definitionCuts(const Specimen &specimen) {
  std::vector<Cut> cuts;
  auto add = [&](const SyntaxNode &node) {
    if (!node.parent || !isDefinition(node))
      return;
    // A module's functions have cuts of their own.
    if (node.isModule && llvm::any_of(node.regions(), [](const auto &region) {
          return !region.children.empty();
        }))
      return;
    Token name = node.kind == SyntaxNode::Op ? node.symbol() : node.name();
    if (!name || llvm::all_of(specimen.usesOf(name.begin), [&](Token use) {
          return node.range.contains(use.begin);
        }))
      cuts.push_back(cutOf(specimen, node));
  };
  for (const SyntaxChunk &chunk : specimen.source.tree().chunks())
    chunk.walkOutline(add);
  return cuts;
}

/// Being last does not tell, since many ops leave their terminator unwritten.
static bool seemsToBeTerminator(const SyntaxNode &op) {
  StringRef name = op.opName();
  return op.results().empty() &&
         (llvm::any_of(
              ArrayRef<StringRef>{"return", "yield", "terminator", "condition",
                                  "in_parallel"},
              [&](StringRef end) { return name.ends_with_insensitive(end); }) ||
          llvm::any_of(op.head(),
                       [](Token token) { return token.kind == Token::Label; }));
}

static std::vector<Cut> cutsAt(const Specimen &specimen, unsigned level,
                               function_ref<bool(const SyntaxNode &)> takes) {
  std::vector<Cut> cuts;
  if (level < specimen.levels.size())
    for (const SyntaxNode *node : specimen.levels[level])
      if (takes(*node))
        cuts.push_back(cutOf(specimen, *node));
  return cuts;
}

std::vector<Cut> opCuts(const Specimen &specimen, unsigned level) {
  return cutsAt(specimen, level, [](const SyntaxNode &node) {
    return node.kind != SyntaxNode::Label && !isDefinition(node) &&
           !seemsToBeTerminator(node);
  });
}

std::vector<Cut> nodeCuts(const Specimen &specimen, unsigned level) {
  return cutsAt(specimen, level, [](const SyntaxNode &) { return true; });
}

std::vector<Cut> unwrappingCuts(const Specimen &specimen, unsigned level) {
  std::vector<Cut> cuts;
  if (level >= specimen.levels.size())
    return cuts;
  for (const SyntaxNode *op : specimen.levels[level]) {
    for (const SyntaxRegion &region : op->regions()) {
      SmallVector<SyntaxBlock, 1> blocks = region.blocks();
      if (op->isFunction || blocks.size() != 1)
        continue;
      ArrayRef<const SyntaxNode *> body = blocks.front().ops;
      if (!body.empty() && seemsToBeTerminator(*body.back()))
        body = body.drop_back();
      if (!body.empty())
        cuts.push_back({{{op->range.begin, body.front()->range.begin}, ""},
                        {{body.back()->range.end, op->range.end}, ""}});
    }
  }
  return cuts;
}

std::vector<Cut> bypassCuts(const Specimen &specimen) {
  std::vector<Cut> cuts;
  auto add = [&](const SyntaxNode &op) {
    if (op.kind != SyntaxNode::Op || op.results().size() != 1 ||
        !op.regions().empty())
      return;
    SmallVector<Token, 16> head = op.head();
    Token *operand = llvm::find_if(
        head, [](Token token) { return token.kind == Token::Value; });
    ArrayRef<Token> uses = specimen.usesOf(op.results().front().name.begin);
    if (operand == head.end() || uses.empty())
      return;
    cuts.push_back(cutOf(specimen, op));
    for (Token use : uses)
      cuts.back().push_back({use.range(), operand->text.str()});
  };
  for (const SyntaxChunk &chunk : specimen.source.tree().chunks())
    chunk.walk(add);
  return cuts;
}

} // namespace mlir::assist
