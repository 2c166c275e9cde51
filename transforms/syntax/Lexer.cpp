#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static constexpr auto kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (char c : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789_.$"
                                 "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    table[c] = true;
  return table;
}();

static bool isWordCharacter(char c) { return kWordCharacters[uint8_t(c)]; }

template <typename Predicate>
static size_t skipWhile(StringRef text, size_t offset, Predicate predicate) {
  while (offset < text.size() && predicate(text[offset]))
    ++offset;
  return offset;
}

/// The name after `%`, `#`, `!` or `^` is all digits, or may hold dashes.
static size_t skipSuffixName(StringRef text, size_t offset) {
  if (offset < text.size() && llvm::isDigit(text[offset]))
    return skipWhile(text, offset, [](char c) { return llvm::isDigit(c); });
  return skipWhile(text, offset,
                   [](char c) { return isWordCharacter(c) || c == '-'; });
}

/// An unclosed string ends with its line.
static size_t skipString(StringRef text, size_t offset) {
  // A blob of hex digits can have many megabytes.
  constexpr size_t kLong = 256;
  if (text.substr(offset).starts_with("\"0x") &&
      !text.substr(offset + 1, kLong).contains('"')) {
    StringRef digits = text.slice(offset + 1, text.find('"', offset + 1));
    if (!hasLineBreak(digits) && !digits.contains('\\'))
      return std::min(text.size(), offset + digits.size() + 2);
  }
  for (++offset; offset < text.size(); ++offset) {
    char c = text[offset];
    if (c == '"')
      return offset + 1;
    if (c == '\n' || c == '\r')
      return offset;
    if (c == '\\' && offset + 1 < text.size() &&
        (text[offset + 1] == '"' || text[offset + 1] == '\\'))
      ++offset;
  }
  return offset;
}

/// To MLIR, `#acme.url<http://x/%a>` holds no comment and no value. A body that
/// seems to counts as part of the name, if it closes on its line.
static size_t skipMisleadingBody(StringRef text, size_t offset) {
  constexpr size_t kLongestBody = 1024;
  StringRef body = text.substr(offset, kLongestBody);
  if (!body.starts_with("<"))
    return offset;
  int depth = 0;
  bool misleads = false;
  for (size_t at = 0; at < body.size() && body[at] != '\n' && body[at] != '\r';
       at = body[at] == '"' ? skipString(body, at) : at + 1) {
    misleads |= body[at] == '%' || body.substr(at).starts_with("//");
    depth += int(body[at] == '<') - int(body[at] == '>' && body[at - 1] != '-');
    if (depth == 0)
      return misleads ? offset + at + 1 : offset;
  }
  return offset;
}

static size_t skipWord(StringRef text, size_t begin) {
  auto inWord = [](char c) { return isWordCharacter(c); };
  size_t end = skipWhile(text, begin, inWord);
  bool signedExponent = llvm::isDigit(text[begin]) && end < text.size() &&
                        llvm::toLower(text[end - 1]) == 'e' &&
                        (text[end] == '+' || text[end] == '-') &&
                        text.slice(begin, end).contains('.');
  return signedExponent ? skipWhile(text, end + 1, inWord) : end;
}

/// The size of the `dense<...>` that opens `text` if it is huge, or else 0.
static size_t hugeLiteralSize(StringRef text) {
  if (!text.starts_with("dense<"))
    return 0;
  // Numbers and hex strings hold no `>`, which saves lexing them.
  size_t end = text.find('>');
  if (end == StringRef::npos || end < kHugeLiteralBytes)
    return 0;
  StringRef values = text.slice(strlen("dense<"), end);
  size_t quote = values.find('"');
  bool isNumeric = (quote == StringRef::npos ||
                    values.find('"', quote + 1) == values.rfind('"')) &&
                   llvm::none_of(StringRef("/<%{}"),
                                 [&](char c) { return values.contains(c); });
  return isNumeric ? end + 1 : 0;
}

Token lexAt(StringRef text, size_t offset) {
  if (offset == 0 && text.starts_with(kByteOrderMark))
    offset = kByteOrderMark.size();
  offset = skipWhile(text, offset, [](char c) { return llvm::isSpace(c); });
  if (offset >= text.size())
    return {Token::End, "", text.size()};
  auto upTo = [&](Token::Kind kind, size_t end) {
    return Token{kind, text.slice(offset, end), offset};
  };
  StringRef rest = text.drop_front(offset);
  switch (rest.front()) {
  case '/':
    if (rest.starts_with("//"))
      return upTo(Token::Comment, lineEnd(text, offset));
    break;
  case '"':
    return upTo(Token::String, skipString(text, offset));
  case '%': {
    size_t end = skipSuffixName(text, offset + 1);
    size_t hash =
        skipWhile(text, end, [](char c) { return c == ' ' || c == '\t'; });
    if (hash + 1 < text.size() && text[hash] == '#' &&
        llvm::isDigit(text[hash + 1]))
      end = skipSuffixName(text, hash + 1);
    return upTo(Token::Value, end);
  }
  case '#':
    if (rest.starts_with("#-}"))
      return upTo(Token::Punctuation, offset + 3);
    [[fallthrough]];
  case '!':
    return upTo(Token::Alias,
                skipMisleadingBody(text, skipSuffixName(text, offset + 1)));
  case '^':
    return upTo(Token::Label, skipSuffixName(text, offset + 1));
  case '@':
    return upTo(Token::Symbol,
                rest.starts_with("@\"")
                    ? skipString(text, offset + 1)
                    : skipWhile(text, offset + 1, isWordCharacter));
  case '-':
    if (rest.starts_with("->"))
      return upTo(Token::Punctuation, offset + 2);
    break;
  case '{':
    if (rest.starts_with("{-#"))
      return upTo(Token::Punctuation, offset + 3);
    break;
  case kHoleMark:
    return upTo(Token::Hole, skipSuffixName(text, offset + 1) + 1);
  default:
    if (size_t size = hugeLiteralSize(rest))
      return upTo(Token::Literal, offset + size);
    if (isWordCharacter(rest.front()))
      return upTo(Token::Word, skipWord(text, offset));
  }
  return upTo(Token::Punctuation, offset + 1);
}

Token lexCodeAt(StringRef text, size_t offset) {
  Token token = lexAt(text, offset);
  while (token.kind == Token::Comment)
    token = lexAt(text, token.end());
  return token;
}

bool Token::isName() const {
  return kind == Word && !llvm::isDigit(text.front());
}

bool Token::isOpenString() const {
  StringRef rest = text.drop_front(kind == Symbol);
  if (!rest.consume_front("\""))
    return false;
  return !rest.consume_back("\"") ||
         (rest.size() - rest.rtrim('\\').size()) % 2 == 1;
}

StringRef dialectOf(StringRef text, Token token) {
  StringRef name = token.text;
  if (token.kind == Token::Alias) {
    name = name.drop_front().split('<').first;
    if (text.substr(token.begin + 1 + name.size()).starts_with("<"))
      return name.split('.').first;
  } else if (token.kind == Token::String) {
    name = text.substr(token.end()).ltrim(' ').starts_with("(") ? name.trim('"')
                                                                : "";
  } else if (!token.isName()) {
    return "";
  }
  return name.contains('.') ? name.split('.').first : "";
}

std::string unescaped(StringRef name) {
  std::string bytes;
  while (!name.empty()) {
    bool isEscape = name.size() > 1 && name.consume_front("\\");
    if (std::string byte; isEscape && name.size() > 1 &&
                          llvm::tryGetFromHex(name.take_front(2), byte)) {
      bytes += byte;
      name = name.drop_front(2);
      continue;
    }
    char letter = name.front();
    bytes += !isEscape       ? letter
             : letter == 'n' ? '\n'
             : letter == 't' ? '\t'
                             : letter;
    name = name.drop_front();
  }
  return bytes;
}

SmallVector<StringRef> commentsIn(StringRef text) {
  SmallVector<StringRef> comments;
  if (!text.contains("//"))
    return comments;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end()))
    if (token.kind == Token::Comment)
      comments.push_back(token.text);
  return comments;
}

} // namespace mlir::assist
