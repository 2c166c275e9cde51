#include "transforms/lit/Chunks.h"
#include "transforms/lit/Script.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::assist {

std::optional<TestOutline> outlineTest(const SyntaxTree &tree) {
  StringRef text = tree.text();
  if (!text.contains("RUN:"))
    return std::nullopt;
  std::vector<LitDirective> directives = litDirectivesIn(text);
  auto run =
      std::ranges::find(directives, LitDirective::Run, &LitDirective::kind);
  if (run == directives.end())
    return std::nullopt;
  TestOutline outline{run->pieces.front(), {}};
  if (llvm::none_of(directives, [](const LitDirective &it) {
        return StringRef(it.value).contains("split-input-file");
      }))
    return outline;
  for (const SyntaxChunk &chunk : tree.chunks()) {
    const auto &nodes = chunk.regions().front().children;
    if (nodes.empty())
      continue;
    StringRef name =
        chunk.functions.empty() ? "" : chunk.functions.front()->symbol().text;
    auto op = llvm::find_if(
        nodes, [](auto &node) { return node->kind == SyntaxNode::Op; });
    const SyntaxNode &first = op == nodes.end() ? *nodes.front() : **op;
    outline.chunks.push_back({chunk.range, lineStart(text, first.range.begin),
                              name.empty()
                                  ? "chunk " + std::to_string(chunk.index + 1)
                                  : name.str()});
  }
  if (outline.chunks.size() == 1)
    outline.chunks.clear();
  return outline;
}

std::string isolateChunk(const SyntaxTree &tree, size_t offset) {
  StringRef text = tree.text();
  const SyntaxChunk &chunk = *tree.placeAt(offset).chunk;
  TextRange kept = chunk.range;
  // An empty chunk prints an empty module, so the markers go too, unless the
  // checks look for them.
  if (kept.in(text).contains("-----")) {
    const auto &chunks = tree.chunks();
    if (chunk.index > 0)
      kept.begin = chunks[chunk.index - 1].range.end;
    if (chunk.index + 1 < chunks.size())
      kept.end = chunks[chunk.index + 1].range.begin;
  }
  std::vector<TextEdit> edits;
  size_t done = 0;
  auto blankUpTo = [&](size_t end) {
    std::string breaks;
    llvm::copy_if(text.slice(done, end), std::back_inserter(breaks),
                  [](char c) { return c == '\n' || c == '\r'; });
    edits.push_back({{done, end}, std::move(breaks)});
  };
  std::vector<TextRange> pieces{kept};
  for (const LitDirective &directive : litDirectivesIn(text))
    for (TextRange piece : directive.pieces)
      if (!kept.contains(piece.begin))
        pieces.push_back(piece);
  std::ranges::sort(pieces, {}, &TextRange::begin);
  for (TextRange piece : pieces) {
    blankUpTo(piece.begin);
    if (piece != kept)
      edits.back().text += "// ";
    done = piece.end;
  }
  blankUpTo(text.size());
  return applyEdits(text, edits);
}

} // namespace mlir::assist
