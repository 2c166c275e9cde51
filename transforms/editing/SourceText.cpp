#include "transforms/editing/SourceText.h"
#include "transforms/editing/TestLines.h"

namespace mlir::assist {

SourceText::SourceText(KnowsDialect knows, std::string text)
    : contents(std::move(text)), knowsDialect(std::move(knows)),
      syntax(contents, knowsDialect) {
  assert(knowsDialect && "the features must know what is opaque");
}

SourceText::~SourceText() = default;

void SourceText::replace(TextRange range, StringRef replacement) {
  contents.replace(range.begin, range.size(), replacement);
  syntax.update(contents, range, replacement.size());
  scopesRoot = symbolsRoot = nullptr;
  if (testLines)
    testLines->update(contents, range, replacement.size());
}

const TestLines &SourceText::tests() const {
  if (!testLines)
    testLines = std::make_unique<TestLines>(contents);
  return *testLines;
}

const Scopes &SourceText::scopesAt(size_t offset) const {
  SyntaxTree::Place place = syntax.placeAt(offset);
  const SyntaxNode *root =
      place.chunk->hasLooseCode ? place.chunk : &place.node();
  if (std::exchange(scopesRoot, root) != root)
    scopes.emplace(*root);
  return *scopes;
}

const Symbols &SourceText::symbolsAt(size_t offset) const {
  const SyntaxNode *root = syntax.placeAt(offset).chunk;
  if (std::exchange(symbolsRoot, root) != root)
    symbols.emplace(*root);
  return *symbols;
}

Token SourceText::tokenAt(size_t offset) const {
  Token token = lexAt(contents, lineStart(contents, offset));
  while (token && token.end() < offset)
    token = lexAt(contents, token.end());
  if (token.end() == offset)
    if (Token next = lexAt(contents, offset);
        next && next.begin == offset && next.kind != Token::Punctuation)
      return next;
  return token.begin <= offset ? token : Token();
}

void SourceText::forEachTokenWith(StringRef part, TextRange range,
                                  function_ref<void(Token)> visit) const {
  StringRef upToEnd = text().take_front(range.end);
  for (size_t at = range.begin;
       (at = upToEnd.find(part, at)) != StringRef::npos;) {
    size_t begin = std::max(range.begin, lineStart(upToEnd, at));
    at = lineEnd(upToEnd, at);
    StringRef line = upToEnd.take_front(at);
    for (Token token = lexCodeAt(line, begin); token;
         token = lexCodeAt(line, token.end()))
      if (token.text.contains(part))
        visit(token);
  }
}

} // namespace mlir::assist
