#include "transforms/syntax/CompletionSite.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

/// The tokens before an offset, last first. No token spans lines.
class Backwards {
public:
  Backwards(StringRef text, size_t offset) : text(text), unread(offset) {}

  Token peek() {
    while (line.empty() && unread > 0) {
      StringRef before = text.take_front(unread);
      unread = lineStart(text, unread - 1);
      for (Token token = lexCodeAt(before, unread); token;
           token = lexCodeAt(before, token.end()))
        line.push_back(token);
    }
    return line.empty() ? Token() : line.back();
  }
  Token take() { return peek() ? line.pop_back_val() : Token(); }
  bool consume(StringRef spelling) { return peek().is(spelling) && take(); }

  /// Whether a statement may start at `offset`, after the tokens that are left.
  bool startsStatement(size_t offset) {
    Token last = peek();
    StringRef gap = text.slice(last.end(), offset);
    // Attribute dictionaries are written without a blank after the brace.
    if (last.is("{"))
      return !gap.empty();
    if (!last || !hasLineBreak(gap))
      return !last;
    // A colon ends a block's header too.
    return last.kind != Token::Punctuation || last.closes() || last.is(">") ||
           last.is(":");
  }

private:
  StringRef text;
  size_t unread;
  SmallVector<Token> line;
};

/// Where the statement starts, if `tokens` end in its results, such as
/// `%a, %b:2`.
std::optional<size_t> startOfResults(Backwards tokens) {
  while (true) {
    if (tokens.peek().kind == Token::Word && tokens.take() &&
        !tokens.consume(":"))
      return std::nullopt;
    Token value = tokens.take();
    if (value.kind != Token::Value)
      return std::nullopt;
    if (tokens.startsStatement(value.begin))
      return value.begin;
    if (!tokens.consume(","))
      return std::nullopt;
  }
}

/// Whether `tokens` end within parentheses that list a region's arguments.
bool isInArgumentList(Backwards tokens) {
  Token token;
  for (unsigned depth = 1; depth > 0;) {
    token = tokens.take();
    if (!token || token.is("{") || token.is("}") ||
        (token.is("[") && depth == 1))
      return false;
    depth += int(token.closes()) - int(token.opens());
  }
  Token owner = tokens.take();
  if (owner.kind == Token::Label)
    return tokens.startsStatement(owner.begin);
  static constexpr StringRef kOwners[] = {
      "iter_args",  "shared_outs",  "scf.while",
      "scf.forall", "scf.parallel", "affine.parallel",
      "blocks",     "threads",      "clusters"};
  // The bodies of linalg.map and linalg.reduce.
  if (owner.is(")") || owner.is("]"))
    return owner.end() < token.begin;
  return llvm::is_contained(kOwners, owner.text);
}

bool namesValue(Backwards tokens, Token value) {
  Token last = tokens.peek();
  if (tokens.startsStatement(value.begin) || last.text.ends_with(".for") ||
      last.is("unsigned"))
    return true;
  if ((last.is("(") || last.is(",")) && isInArgumentList(tokens))
    return true;
  return tokens.consume(",") && startOfResults(tokens);
}

/// Whether `tokens` end in the start of an op that defines a symbol.
bool namesSymbol(Backwards tokens) {
  Token last = tokens.take();
  if (last.kind == Token::String ||
      llvm::is_contained(
          {"private", "public", "nested", "internal", "external", "constant"},
          last.text))
    return !tokens.peek().is("=");
  StringRef name = last.text.rsplit('.').second;
  return last.is("module") || name == "func" || name == "global" ||
         name == "module" || name == "named_sequence";
}

/// The token that ends at the cursor if the rest of the text is left out, or an
/// empty word.
Token typedToken(StringRef text, size_t cursor) {
  StringRef before = text.take_front(cursor);
  Token token = lexAt(before, lineStart(text, cursor));
  while (token && token.end() < cursor)
    token = lexAt(before, token.end());
  return token && token.kind != Token::Punctuation
             ? token
             : Token{Token::Word, "", cursor};
}

/// Narrows `site` to what follows the dialect in `name`, if there is one.
StringRef takeDialect(CompletionSite &site, StringRef name) {
  StringRef prefix = name.take_front(name.find('.') + 1);
  site.typed.begin = site.typed.end - name.size() + prefix.size();
  return prefix;
}

} // namespace

std::optional<CompletionSite> findCompletionSite(StringRef text,
                                                 size_t cursor) {
  Token token = typedToken(text, cursor);
  Backwards tokens(text, token.begin);
  CompletionSite site{token.range(), token.begin};
  site.endsLine = text.slice(cursor, lineEnd(text, cursor)).trim().empty();
  bool startsStatement = tokens.startsStatement(token.begin);

  switch (token.kind) {
  case Token::Value:
  case Token::Label:
    if (token.kind == Token::Label
            ? startsStatement
            : token.text.contains('#') || namesValue(tokens, token))
      return std::nullopt;
    site.sigil = token.text.take_front();
    site.parserOffset = token.begin + 1;
    return site;
  case Token::Alias:
    // `%pair#` goes on with a number.
    if (startsStatement || (tokens.peek().kind == Token::Value &&
                            tokens.peek().end() == token.begin))
      return std::nullopt;
    site.sigil = token.text.take_front();
    site.dialectPrefix = takeDialect(site, token.text.drop_front());
    site.parserOffset = site.typed.begin;
    // An alias is offered with its sigil.
    site.typed.begin -= site.dialectPrefix.empty();
    return site;
  case Token::Symbol:
    if (namesSymbol(tokens))
      return std::nullopt;
    site.sigil = token.text.take_front();
    return site;
  case Token::Word:
  case Token::String:
    break;
  default:
    return std::nullopt;
  }

  StringRef name = token.text;
  bool isQuoted = name.consume_front("\"");
  if (name.contains('"') || (!name.empty() && llvm::isDigit(name.front())))
    return std::nullopt;
  // The parser offers no ops after results, so it is asked before them.
  std::optional<size_t> results;
  if (tokens.consume("="))
    results = startOfResults(tokens);
  site.parserOffset = results.value_or(token.begin);
  site.mayBeOp = startsStatement || results;
  site.mustBeOp = isQuoted || results;
  site.dialectPrefix = takeDialect(site, name);
  if (!site.mayBeOp && (isQuoted || !site.dialectPrefix.empty()))
    return std::nullopt;
  // A quoted name has its dialect, which is all that the parser offers there.
  if (isQuoted)
    site.parserOffset = site.typed.begin;
  return site;
}

OpAtHand opAtHand(const SyntaxTree &tree, size_t offset) {
  StringRef text = tree.text();
  const SyntaxNode *op = &tree.nodeAt(Backwards(text, offset).take().begin);
  const SyntaxNode *around = op->parent;
  for (const SyntaxRegion &region : op->regions())
    if (!op->parent ||
        (region.range.begin < offset && offset <= region.innerEnd)) {
      around = std::exchange(op, nullptr);
      break;
    }

  OpAtHand hand;
  if (around->parent && !around->isUnknown &&
      around->name().kind == Token::Word)
    hand.opening = text.slice(around->name().begin,
                              around->regions().front().range.begin + 1);
  if (!op)
    return hand;
  size_t done = op->range.begin;
  for (const SyntaxRegion &region : op->regions()) {
    if (region.range.end > offset)
      break;
    hand.text += text.slice(done, region.range.begin + 1);
    done = region.innerEnd;
  }
  hand.text += text.slice(done, offset);
  return hand;
}

} // namespace mlir::assist
