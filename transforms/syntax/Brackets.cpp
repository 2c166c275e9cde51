#include "transforms/syntax/Brackets.h"

namespace mlir::assist {

void Brackets::pop() {
  char bracket = open.pop_back_val();
  angles -= bracket == '<';
  braces -= bracket == '{';
}

bool Brackets::take(StringRef text, Token token) {
  if (token.kind != Token::Punctuation || token.text.size() != 1)
    return true;
  auto isInnermost = [&](char bracket) {
    return !open.empty() && open.back() == bracket;
  };
  char c = token.text.front();
  if (token.opens() ||
      (c == '<' && !text.substr(token.end()).starts_with("="))) {
    open.push_back(c);
    angles += c == '<';
    braces += c == '{';
  } else if (c == '>' && isInnermost('<')) {
    pop();
  } else if (token.closes()) {
    while (isInnermost('<'))
      pop();
    bool pairs = !open.empty() && isInnermost('{') == (c == '}');
    while (c == '}' && !open.empty() && !isInnermost('{'))
      pop();
    if (!open.empty() && (pairs || c == '}'))
      pop();
    return pairs;
  }
  return true;
}

size_t skipBrackets(StringRef text, Token open) {
  Brackets brackets;
  for (Token token = open; token; token = lexAt(text, token.end())) {
    bool pairs = brackets.take(text, token);
    if (brackets.empty())
      return pairs ? token.end() : token.begin;
  }
  return text.size();
}

std::optional<size_t> findTooDeepBracket(StringRef text) {
  Brackets brackets;
  for (Token token = lexAt(text, 0); token;) {
    brackets.take(text, token);
    if (brackets.depth() > kMaxBracketDepth)
      return token.begin;
    // A huge literal has brackets too.
    token = lexAt(text, token.kind == Token::Literal
                            ? token.begin + token.text.find('<')
                            : token.end());
  }
  return std::nullopt;
}

std::vector<TextRange> trailingLocationsIn(StringRef text) {
  std::vector<TextRange> locations;
  if (!text.contains("loc"))
    return locations;
  for (Token previous = lexCodeAt(text, 0), token;
       (token = lexCodeAt(text, previous.end())); previous = token) {
    if (!token.is("loc") || StringRef("=([<,:").contains(previous.text))
      continue;
    if (Token open = lexCodeAt(text, token.end()); open.is("(")) {
      token.text = text.slice(token.begin, skipBrackets(text, open));
      if (token.text.ends_with(")"))
        locations.push_back(token.range());
    }
  }
  return locations;
}

} // namespace mlir::assist
