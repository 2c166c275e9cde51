#include "transforms/syntax/Outline.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/syntax/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

/// Splits text into statements. It looks into the braces of every statement
/// but a function or an alias, since they may hold functions.
class Scanner {
public:
  explicit Scanner(StringRef text) : text(text) {}

  std::vector<Outline::Chunk> scan(size_t begin);

private:
  struct Statement {
    enum Kind { Other, Module, Function, Alias, Resources } kind = Other;
    Token first;
    size_t end = 0;
    /// Open brackets, and `<` outside of them.
    int depth = 0, angles = 0;
    bool strayBracket = false;
    size_t bodyBegin = 0;
    std::optional<size_t> module;
  };

  void visit(Token token);
  bool isChunkMarker(Token comment) const;
  bool startsLine(Token token) const;
  bool isOpName(Token token) const;
  bool startsFunction(Token token) const;
  bool startsAlias(Token token) const;
  bool interrupts(const Statement &statement, Token token) const;
  void start(Token token);
  void finishStatement();
  void finishChunk(size_t end);
  std::optional<size_t> enclosingModule();

  StringRef text;
  std::vector<Outline::Chunk> chunks;
  Outline::Chunk chunk;
  /// The statements whose braces we are in, outermost first.
  std::vector<Statement> enclosing;
  std::optional<Statement> current;
  Token previous;
};

StringRef unquoted(Token token) { return token.text.trim('"'); }

bool Scanner::startsLine(Token token) const {
  return !previous || hasLineBreak(text.slice(previous.end(), token.begin));
}

bool Scanner::isChunkMarker(Token comment) const {
  return comment.text.starts_with("// -") && startsLine(comment) &&
         assist::isChunkMarker(
             text.slice(text.take_front(comment.begin).rtrim(" \t").size(),
                        comment.end()),
             !enclosing.empty() || (current && current->depth > 0));
}

bool Scanner::isOpName(Token token) const {
  if (token.kind == Token::String)
    return token.text.contains('.') && lexCodeAt(text, token.end()).is("(");
  return token.kind == Token::Word && !llvm::isDigit(token.text.front()) &&
         (token.text.contains('.') || token.is("module"));
}

bool Scanner::startsFunction(Token token) const {
  if (!isOpName(token))
    return false;
  Token next = lexCodeAt(text, token.end());
  if (unquoted(token).ends_with(".func"))
    return !next.is("=") && !next.is(",") && !next.is("}");
  if (token.is("util.initializer"))
    return next.is("{") || next.is("attributes");
  if (token.text.contains("call"))
    return false;
  // Whatever its dialect: `acme.kernel public @name(%argument: ...`.
  if (next.kind == Token::Word && !isOpName(next))
    next = lexCodeAt(text, next.end());
  if (next.kind != Token::Symbol)
    return false;
  Token open = lexCodeAt(text, next.end());
  Token argument = lexCodeAt(text, open.end());
  Token after = lexCodeAt(text, argument.end());
  if (!open.is("("))
    return false;
  // A module holds functions, unless it has ports: `(in %clock : i1)`.
  if (argument.kind == Token::Word)
    return after.kind == Token::Value && lexCodeAt(text, after.end()).is(":");
  if (token.text.contains("module"))
    return false;
  if (argument.is(")"))
    return after.is("{") || after.is("->") || after.is("attributes");
  return argument.kind == Token::Value && after.is(":");
}

bool Scanner::startsAlias(Token token) const {
  return token.kind == Token::Alias && enclosing.empty() &&
         lexCodeAt(text, token.end()).is("=");
}

/// Whether `token` starts a new statement although brackets are still open, as
/// they are in half-typed code.
bool Scanner::interrupts(const Statement &statement, Token token) const {
  if (token.kind != Token::Word && token.kind != Token::String &&
      token.kind != Token::Alias)
    return false;
  if (!startsLine(token))
    return false;
  if (token.kind == Token::Alias)
    return startsAlias(token) && indentAt(text, token.begin).empty();
  // `acme.launch @k(%a : f32)` passes a value, and `(%a: f32)` declares one.
  bool isNoCall =
      unquoted(token).ends_with(".func") ||
      token.text == statement.first.text ||
      !text.slice(token.end(), lineEnd(text, token.end())).contains(" : ");
  return isNoCall && startsFunction(token) &&
         indentAt(text, token.begin).size() <=
             indentAt(text, statement.first.begin).size();
}

std::optional<size_t> Scanner::enclosingModule() {
  std::optional<size_t> parent;
  for (Statement &statement : enclosing) {
    if (statement.kind != Statement::Module)
      continue;
    if (!statement.module) {
      statement.module = chunk.modules.size();
      chunk.modules.push_back(
          {{statement.first.begin, statement.bodyBegin}, {}, parent});
    }
    parent = statement.module;
  }
  return parent;
}

void Scanner::start(Token token) {
  finishStatement();
  current = Statement{Statement::Other, token, token.end()};
  if (token.is("{-#"))
    current->kind = Statement::Resources;
  else if (startsAlias(token))
    current->kind = Statement::Alias;
  else if (startsFunction(token))
    current->kind = Statement::Function;
  else if (llvm::is_contained(
               {"module", "builtin.module", "gpu.module", "spirv.module"},
               unquoted(token)))
    current->kind = Statement::Module;
}

void Scanner::finishStatement() {
  if (!current)
    return;
  TextRange range{current->first.begin, current->end};
  if (current->kind == Statement::Function) {
    bool balanced =
        !current->depth && !current->angles && !current->strayBracket;
    chunk.functions.push_back({range, enclosingModule(), balanced});
  } else if (current->kind == Statement::Alias) {
    Token equals = lexCodeAt(text, current->first.end());
    chunk.aliasByName.try_emplace(current->first.text, chunk.aliases.size());
    chunk.aliases.push_back(
        {range, std::min(range.end, lexCodeAt(text, equals.end()).begin)});
  } else if (current->module) {
    TextRange &footer = chunk.modules[*current->module].footer;
    footer.end = range.end;
  }
  current.reset();
}

void Scanner::finishChunk(size_t end) {
  finishStatement();
  enclosing.clear();
  chunk.range.end = end;
  chunks.push_back(std::exchange(chunk, {}));
}

void Scanner::visit(Token token) {
  if (current && current->kind == Statement::Resources) {
    if (token.is("#-}"))
      current.reset();
    return;
  }
  bool inBrackets = current && (current->depth > 0 || current->angles > 0);
  if (!inBrackets && token.is("}") && !enclosing.empty()) {
    finishStatement();
    current = enclosing.back();
    enclosing.pop_back();
    current->end = token.end();
    if (current->module && chunk.modules[*current->module].footer.empty())
      chunk.modules[*current->module].footer = token.range();
    return;
  }

  bool starts = !current;
  if (inBrackets)
    starts = interrupts(*current, token);
  else if (current)
    starts = token.kind == Token::Value || token.kind == Token::Label ||
             token.is("{-#") || startsAlias(token) ||
             (isOpName(token) && !previous.is("="));
  if (starts)
    start(token);

  current->end = token.end();
  bool opaque =
      current->kind == Statement::Function || current->kind == Statement::Alias;
  chunk.hasLooseCode |= !opaque && token.kind == Token::Value;
  if (token.kind != Token::Punctuation)
    return;
  if (token.is("{") && !opaque) {
    current->bodyBegin = token.end();
    enclosing.push_back(*std::exchange(current, std::nullopt));
  } else if (token.opens()) {
    ++current->depth;
  } else if (token.closes()) {
    current->strayBracket |= current->depth == 0;
    current->depth = std::max(current->depth - 1, 0);
  } else if (current->depth == 0) {
    current->angles += int(token.is("<")) - int(token.is(">"));
    current->angles = std::max(current->angles, 0);
  }
}

std::vector<Outline::Chunk> Scanner::scan(size_t begin) {
  chunk.range.begin = begin;
  for (Token token = lexAt(text, begin); token;
       token = lexAt(text, token.end())) {
    if (token.kind != Token::Comment) {
      visit(token);
      previous = token;
    } else if (isChunkMarker(token)) {
      finishChunk(token.begin);
      chunk.range.begin = token.end();
    }
  }
  finishChunk(text.size());
  return std::move(chunks);
}

/// Whether `range` is one function with balanced brackets.
bool isWholeFunction(StringRef text, TextRange range) {
  std::vector<Outline::Chunk> chunks =
      Scanner(text.take_front(range.end)).scan(range.begin);
  return chunks.size() == 1 && chunks[0].functions.size() == 1 &&
         chunks[0].functions[0].balanced &&
         chunks[0].functions[0].range == range;
}

} // namespace

Outline::Outline(StringRef text)
    : allChunks(Scanner(text).scan(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

void Outline::update(StringRef text, TextRange replaced, size_t size) {
  auto shift = [&](size_t &offset) {
    if (offset > replaced.end)
      offset = offset - replaced.size() + size;
  };
  auto shiftRange = [&](TextRange &range) {
    shift(range.begin);
    shift(range.end);
  };
  // Typing within a balanced function only moves what follows it. Its first and
  // last lines decide where its neighbours end and begin.
  const Function *function = placeAt(text, replaced.begin).function;
  TextRange range = function ? function->range : TextRange();
  bool within = function && function->balanced &&
                range.begin < replaced.begin && replaced.end < range.end;
  shiftRange(range);
  if (!within || lineEnd(text, range.begin) > replaced.begin ||
      lineStart(text, range.end) <= replaced.begin + size ||
      !isWholeFunction(text, range)) {
    *this = Outline(text);
    return;
  }
  lines.clear();
  for (Chunk &chunk : allChunks) {
    shiftRange(chunk.range);
    for (Alias &alias : chunk.aliases) {
      shiftRange(alias.range);
      shift(alias.valueBegin);
    }
    for (Module &module : chunk.modules) {
      shiftRange(module.header);
      shiftRange(module.footer);
    }
    for (Function &other : chunk.functions)
      shiftRange(other.range);
  }
}

Outline::Place Outline::placeAt(StringRef text, size_t offset) const {
  const Chunk &chunk = *llvm::partition_point(
      ArrayRef(allChunks).drop_back(),
      [&](const Chunk &chunk) { return chunk.range.end < offset; });
  auto next = llvm::partition_point(chunk.functions, [&](const Function &f) {
    return f.range.end <= offset;
  });
  if (next != chunk.functions.end() &&
      (next->range.begin <= offset ||
       !hasLineBreak(text.slice(offset, next->range.begin))))
    return {this, &chunk, &*next};
  if (next != chunk.functions.begin() &&
      !hasLineBreak(text.slice((next - 1)->range.end, offset)))
    return {this, &chunk, &*(next - 1)};
  return {this, &chunk, nullptr};
}

size_t Outline::lineAt(StringRef text, size_t offset) const {
  if (lines.empty())
    lines = lineStarts(text);
  return llvm::upper_bound(lines, offset) - lines.begin();
}

} // namespace mlir::assist
