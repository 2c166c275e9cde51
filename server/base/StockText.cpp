#include "server/base/StockText.h"
#include "transforms/syntax/Brackets.h"
#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

static constexpr StringRef kMarker = "// -----";

/// Hides each `// -----` in `range`, which starts between two tokens.
static void hideMarkers(StringRef text, TextRange range, bool keepsFirst,
                        std::vector<TextEdit> &edits) {
  text = text.take_front(range.end);
  Token token{Token::End, "", range.begin};
  for (size_t at = text.find(kMarker, range.begin + keepsFirst);
       at != StringRef::npos; at = text.find(kMarker, at + 1)) {
    while (token.end() <= at)
      token = lexAt(text, token.end());
    // An escape keeps a string's value, which bytecode needs.
    size_t blank = at + kMarker.find(' ');
    edits.push_back(
        {{blank, blank + 1}, token.kind == Token::Comment ? "_" : "\\20"});
  }
}

static void dropCarriageReturns(StringRef text, TextRange range,
                                std::vector<TextEdit> &edits) {
  text = text.take_front(range.end);
  for (size_t at = text.find('\r', range.begin); at != StringRef::npos;
       at = text.find('\r', at + 1))
    edits.push_back({{at, at + 1 + text.substr(at).starts_with("\r\n")}, "\n"});
}

/// MLIR's lexer steps over the end of its buffer in an unclosed string.
static bool endsInString(StringRef text) {
  StringRef line = text.substr(lineStart(text, text.size()));
  Token last;
  while (Token token = lexAt(line, last.end()))
    last = token;
  return last.isOpenString();
}

StockText::StockText(StringRef original) {
  SyntaxTree tree(original);
  std::vector<TextEdit> edits;
  std::vector<TextRange> originalLocations;
  if (original.starts_with(kByteOrderMark))
    edits.push_back({{0, kByteOrderMark.size()}, ""});
  for (const SyntaxChunk &chunk : tree.chunks()) {
    size_t begin = chunk.range.begin;
    // A banner may hold a second marker.
    if (chunk.index > 0)
      hideMarkers(original, {tree.chunks()[chunk.index - 1].range.end, begin},
                  /*keepsFirst=*/true, edits);
    if (std::optional<size_t> bracket = findTooDeepBracket(chunk.text())) {
      tooDeep.push_back(begin + *bracket);
      edits.push_back(
          {chunk.range, std::string(LineIndex(chunk.text()).size() - 1, '\n')});
      continue;
    }
    hideMarkers(original, chunk.range, /*keepsFirst=*/false, edits);
    dropCarriageReturns(original, chunk.range, edits);
    for (TextRange range : trailingLocationsIn(chunk.text()))
      originalLocations.push_back({begin + range.begin, begin + range.end});
  }
  if (endsInString(original))
    edits.push_back({{original.size(), original.size()}, "\n"});
  llvm::sort(edits, [](const TextEdit &a, const TextEdit &b) {
    return a.range.begin < b.range.begin;
  });

  text = applyEdits(original, edits);
  positions = EditedPositions(original, edits, text);
  OffsetMap map(edits);
  for (TextRange range : originalLocations)
    locations.push_back(map.forward(range));
}

std::string StockText::withoutLocations() const {
  std::string result = text;
  for (TextRange range : locations)
    for (size_t at = range.begin; at < range.end; ++at)
      if (result[at] != '\n')
        result[at] = ' ';
  return result;
}

} // namespace mlir::assist
