#include "transforms/syntax/Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static bool isName(Token token) {
  return token.kind == Token::Word && !llvm::isDigit(token.text.front());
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
  } else if (!isName(token)) {
    return "";
  }
  return name.contains('.') ? name.split('.').first : "";
}

namespace {

class Splitter {
public:
  Splitter(StringRef text, KnowsDialect knows) : text(text), knows(knows) {}
  std::deque<Statement> run();

private:
  Token after(Token token) const { return lexCodeAt(text, token.end()); }
  void advance() { previous = std::exchange(token, after(token)); }
  bool startsLine() const {
    return hasLineBreak(text.slice(previous.end(), token.begin));
  }
  bool isLastOnLine(Token last) const {
    Token next = after(last);
    return !next || hasLineBreak(text.slice(last.end(), next.begin));
  }
  bool isDottedOpName(Token name) const {
    return name.kind != Token::Alias && !dialectOf(text, name).empty() &&
           !after(name).is("=");
  }
  Token opNameAfterResults(Token first, Statement *statement = nullptr) const;
  bool startsLabel() const;
  bool opensRegion(bool inBrackets) const;
  bool opensAngle() const;
  bool startsBareOp(const Statement &before) const;
  bool ends(Statement &statement) const;
  void readBody(Statement &parent, Statement::Body &body);
  void readName(Statement &statement);
  void readHead(Statement &statement);

  StringRef text;
  KnowsDialect knows;
  Token token, previous;
  std::deque<Statement> statements;
};

/// The token after `%a, %b:2 =`, if that may be the name of an op.
Token Splitter::opNameAfterResults(Token first, Statement *statement) const {
  for (Token value = first; value.kind == Token::Value;) {
    Token next = after(value);
    unsigned count = 1;
    if (next.is(":")) {
      if (after(next).text.getAsInteger(10, count))
        break;
      next = after(after(next));
    }
    if (statement)
      statement->results.push_back({value, count});
    Token name = after(next);
    if (next.is("=") && (isName(name) || name.kind == Token::String))
      return name;
    value = next.is(",") ? name : Token();
  }
  return {};
}

bool Splitter::startsLabel() const {
  Token next = after(token);
  if (next.is("("))
    next = lexCodeAt(text, skipBrackets(text, next));
  return next.is(":");
}

/// Braces also hold attributes, and sizes as in `tensor<?xf32>{%n}`.
bool Splitter::opensRegion(bool inBrackets) const {
  Token first = after(token), second = after(first);
  if (first.kind == Token::Label || opNameAfterResults(first))
    return true;
  if (previous.is("attributes"))
    return false;
  bool ownLine = isLastOnLine(token);
  auto endsOp = [&](Token brace) { return !inBrackets && isLastOnLine(brace); };
  if (first.is("}"))
    return !previous.is("=") &&
           (ownLine || (endsOp(first) && second.kind != Token::Label));
  if ((!isName(first) && first.kind != Token::String) || second.is("=") ||
      second.is(","))
    return false;
  if (second.is("}"))
    return ownLine && (isDottedOpName(first) || first.is("return") ||
                       first.is("yield") || (isName(first) && endsOp(second)));
  return ownLine || isDottedOpName(first) || second.kind == Token::Value;
}

/// Whether `<` is no comparison, as it is in `a < b` and `%a<%b`.
bool Splitter::opensAngle() const {
  if (!token.is("<") || previous.end() != token.begin)
    return false;
  if (previous.kind != Token::Value)
    return true;
  StringRef upToBreak = text.take_front(lineEnd(text, token.begin) + 1);
  return text[skipBrackets(upToBreak, token) - 1] == '>';
}

/// An op may let the ops in it leave out its dialect.
bool Splitter::startsBareOp(const Statement &before) const {
  if (llvm::is_contained({"return", "call", "call_indirect", "module"},
                         token.text))
    return true;
  if (!before.parent->isUnknown)
    return false;
  if (token.is("yield"))
    return true;
  // A known op is complete after its region or its types.
  Token next = after(token);
  return !before.isUnknown && isName(token) && !token.is("into") &&
         (next.kind == Token::Value || next.is("}")) &&
         !opNameAfterResults(next) && !previous.is("to") &&
         indentAt(text, token.begin) == indentAt(text, before.range.begin) &&
         (previous.is("}") ||
          llvm::any_of(before.head, [](Token part) { return part.is(":"); }));
}

// Two unknown ops that are taken for one do no harm, whereas code could be put
// between the halves of one that is taken for two.
bool Splitter::ends(Statement &statement) const {
  if (token.is("}") || token.is("{-#"))
    return true;
  if (statement.kind == Statement::Label)
    return previous.is(":");
  if (llvm::is_contained({",", "=", ":", "->"}, previous.text))
    return false;
  switch (token.kind) {
  case Token::Alias:
    return !statement.parent->parent && after(token).is("=");
  case Token::Label:
    return startsLine() && startsLabel();
  case Token::Value: {
    Token name = opNameAfterResults(token);
    return name && (startsLine() || isDottedOpName(name));
  }
  default:
    break;
  }

  if (!isDottedOpName(token))
    return startsLine() && startsBareOp(statement);
  if (!statement.isUnknown)
    return true;
  if (!knows(dialectOf(text, token)))
    return startsLine() && indentAt(text, token.begin).size() <=
                               indentAt(text, statement.range.begin).size();
  if (!startsLine())
    statement.doubtfulEnd = token;
  return true;
}

void Splitter::readName(Statement &statement) {
  if (Token name = opNameAfterResults(token, &statement))
    token = name;
  else
    statement.results.clear();
  statement.name = token;
  if (token.kind == Token::Label)
    statement.kind = Statement::Label;
  else if (token.kind == Token::Alias)
    statement.kind = Statement::Alias;
  else if (StringRef dialect = dialectOf(text, token); !dialect.empty())
    statement.isUnknown = isName(token) && !knows(dialect);
  else
    statement.isUnknown =
        isName(token) && statement.parent->isUnknown && !token.is("module");
  advance();
}

void Splitter::readHead(Statement &statement) {
  std::string open;
  for (; token && (!open.empty() || !ends(statement)); advance()) {
    if (token.closes()) {
      // A `<` that is still open was a comparison. Outside of brackets, it hid
      // where the op ends.
      bool wasOpen = !open.empty();
      open.resize(StringRef(open).rtrim('<').size());
      if (wasOpen && open.empty())
        statement.doubtfulEnd = token;
      if (open.empty() && token.is("}"))
        break;
      if (open.empty())
        statement.doubtfulEnd = token;
      else
        open.pop_back();
    }
    statement.head.push_back(token);
    if (token.is("{") && !StringRef(open).contains('<') &&
        opensRegion(!open.empty())) {
      Statement::Body &body = statement.regions.emplace_back();
      body.range.begin = token.begin;
      advance();
      readBody(statement, body);
      body.range.end = token.end();
    } else if (token.opens() || opensAngle()) {
      open += token.text.front();
    } else if (token.is(">") && open.ends_with('<')) {
      open.pop_back();
    }
  }
  if (!open.empty() && !statement.doubtfulEnd)
    statement.doubtfulEnd = statement.head.back();
}

void Splitter::readBody(Statement &parent, Statement::Body &body) {
  while (token && !(token.is("}") && parent.parent)) {
    if (token.is("{-#")) {
      while (token && !previous.is("#-}"))
        advance();
      previous = {Token::End, "", previous.end()};
      continue;
    }
    Statement &statement = statements.emplace_back();
    body.statements.push_back(&statement);
    statement.parent = &parent;
    statement.range.begin = token.begin;
    readName(statement);
    readHead(statement);
    statement.range.end = previous.end();
  }
  body.innerEnd = token.begin;
}

std::deque<Statement> Splitter::run() {
  Statement &top = statements.emplace_back();
  top.range = {0, text.size()};
  token = lexCodeAt(text, 0);
  readBody(top, top.regions.emplace_back(Statement::Body{top.range, {}}));
  return std::move(statements);
}

} // namespace

std::deque<Statement> splitStatements(StringRef text, KnowsDialect knows) {
  return Splitter(text, knows).run();
}

} // namespace mlir::assist
