#include "transforms/reading/Mentions.h"
#include "transforms/syntax/Lexer.h"

namespace mlir::assist {

Mentions mentionsIn(StringRef document, Outline::Place place) {
  StringRef text = document.take_front(place.chunk->range.end);
  Mentions mentions;
  const Outline::Function *previous = nullptr;
  for (Token token = lexCodeAt(text, place.chunk->range.begin); token;
       token = lexCodeAt(text, token.end())) {
    bool isGeneric = token.is("sym_name");
    if (isGeneric)
      token = lexCodeAt(text, lexCodeAt(text, token.end()).end());
    else if (token.kind != Token::Symbol)
      continue;
    const auto *function = place.outline->placeAt(text, token.begin).function;
    bool isFirst = std::exchange(previous, function) != function;
    mentions[token.text.ltrim('@').trim('"')].push_back(
        {token.begin,
         function &&
             (text[function->range.begin] == '"' ? isGeneric : isFirst)});
  }
  return mentions;
}

} // namespace mlir::assist
