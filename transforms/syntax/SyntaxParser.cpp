#include "transforms/syntax/SyntaxParser.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::assist {

SyntaxParser::SyntaxParser(const SyntaxSource &source, const SyntaxNode &owner,
                           size_t offset, size_t horizon)
    : source(source), text(source.text), furthest(horizon) {
  for (const SyntaxNode *around = owner.parent; around; around = around->parent)
    ++depth;
  token = tokenAt(offset, depth > 0);
}

//===----------------------------------------------------------------------===//
// Tokens and lines
//===----------------------------------------------------------------------===//

/// A marker, or a banner of --mlir-print-ir-after-all, has its line to itself.
/// Indented within brackets, it only rules off some code.
bool SyntaxParser::isMarker(Token comment, bool inBrackets) const {
  if (inFunctionBody || (comment.text.rtrim(" \t") != "// -----" &&
                         !comment.text.starts_with("// -----// IR Dump")))
    return false;
  StringRef before = text.take_front(comment.begin);
  if (!inBrackets)
    before = before.rtrim(" \t");
  return before.empty() || before == kByteOrderMark ||
         hasLineBreak(before.take_back());
}

/// A marker reads as the end of the text.
Token SyntaxParser::tokenAt(size_t offset, bool inBrackets) const {
  Token next = lexAt(text, offset);
  while (next.kind == Token::Comment && !isMarker(next, inBrackets))
    next = lexAt(text, next.end());
  furthest = std::max(furthest, next.end());
  return next.kind == Token::Comment ? Token{Token::End, "", next.begin} : next;
}

void SyntaxParser::advance(bool inBrackets) {
  previous = token;
  if (token)
    token = tokenAt(token.end(), inBrackets || depth > 0);
}

bool SyntaxParser::startsLine() const {
  for (size_t at = previous.end(); at < token.begin; ++at)
    if (text[at] == '\n' || text[at] == '\r')
      return true;
  return false;
}

bool SyntaxParser::isLastOnLine(Token last) const {
  Token next = after(last);
  return !next || hasLineBreak(text.slice(last.end(), next.begin));
}

/// Whether the token starts a line that is indented no further than `node`.
bool SyntaxParser::isOutdentedTo(const SyntaxNode &node) const {
  return startsLine() && indentAt(text, token.begin).size() <=
                             indentAt(text, node.range.begin).size();
}

bool SyntaxParser::knows(Token name) const {
  return !source.knows || source.knows(name.unquoted().split('.').first);
}

//===----------------------------------------------------------------------===//
// What starts here
//===----------------------------------------------------------------------===//

static bool hasDialect(Token name) {
  size_t dot = name.unquoted().find('.');
  return dot != 0 && dot != StringRef::npos;
}

bool SyntaxParser::isDottedOpName(Token name) const {
  if (name.kind == Token::String)
    return hasDialect(name) && after(name).is("(");
  if (!name.isName() || !hasDialect(name))
    return false;
  Token next = after(name);
  return !next.is("=") || text.substr(next.begin).starts_with("=>");
}

/// The token after `%a, %b:2 =`, if that may be the name of an op.
Token SyntaxParser::opNameAfterResults(Token first) const {
  if (first.kind != Token::Value || noResults.contains(first.begin))
    return {};
  Token next;
  for (Token value = first; value.kind == Token::Value;) {
    next = after(value);
    unsigned count;
    if (next.is(":") && !after(next).text.getAsInteger(10, count))
      next = after(after(next));
    Token name = after(next);
    if (next.is("=") && (name.isName() || name.kind == Token::String))
      return name;
    value = next.is(",") ? name : Token();
  }
  noResults = {first.begin, next.begin};
  return {};
}

bool SyntaxParser::startsAlias() const {
  return token.kind == Token::Alias && depth == 0 && after(token).is("=");
}

bool SyntaxParser::startsFunction() const {
  if (inFunctionBody || (!isDottedOpName(token) && !token.is("module")))
    return false;
  Token next = after(token);
  if (token.unquoted().ends_with(".func"))
    return !next.is(",") && !next.is("}");
  if (token.is("util.initializer"))
    return next.is("{") || next.is("attributes");
  if (token.text.contains("call"))
    return false;
  // Whatever its dialect: `acme.kernel public @name(%argument: ...`.
  if (next.kind == Token::Word && !hasDialect(next) && !next.is("module"))
    next = after(next);
  if (next.kind != Token::Symbol || !after(next).is("("))
    return false;
  Token argument = after(after(next)), following = after(argument);
  // A module holds functions, unless it has ports: `(in %clock : i1)`.
  if (argument.kind == Token::Word)
    return following.kind == Token::Value && after(following).is(":");
  if (token.text.contains("module"))
    return false;
  if (argument.is(")"))
    return following.is("{") || following.is("->") ||
           following.is("attributes");
  return argument.kind == Token::Value && following.is(":");
}

/// Tells the op `module` from a keyword, where it does not start a line.
bool SyntaxParser::startsModule(Token name) const {
  if (!name.is("module"))
    return false;
  Token next = after(name);
  return next.is("{") || next.is("attributes") || next.kind == Token::Symbol;
}

/// Tells `^name(arguments):` from a successor.
bool SyntaxParser::startsLabel() const {
  Token next = after(token);
  if (next.is("(")) {
    Brackets open;
    do {
      open.take(text, next);
      next = after(next);
    } while (next && next.kind != Token::Label && !open.empty());
  }
  return next.is(":");
}

/// An op may let the ops in it leave out its dialect.
bool SyntaxParser::startsBareOp(const SyntaxNode &before) const {
  if (llvm::is_contained({"return", "call", "call_indirect", "module"},
                         token.text))
    return true;
  if (!before.parent->isUnknown)
    return false;
  if (token.is("yield"))
    return true;
  // A known op is complete after its region or its types.
  Token next = after(token);
  return !before.isUnknown && token.isName() && !token.is("into") &&
         (next.kind == Token::Value || next.is("}")) &&
         !opNameAfterResults(next) && !previous.is("to") &&
         indentAt(text, token.begin) == indentAt(text, before.range.begin) &&
         (previous.is("}") || before.hasTypes);
}

/// Braces also hold attributes, and sizes as in `tensor<?xf32>{%n}`.
bool SyntaxParser::opensRegion(const SyntaxNode &op, bool inBrackets) const {
  if (op.isModule && op.nameKind == Token::Word && !inBrackets)
    return !previous.is("attributes");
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
  // The first op is half typed.
  if (first.kind == Token::Value)
    return ownLine && (op.isFunction || !op.isUnknown) && !second.is("}") &&
           !second.is(",");
  if ((!first.isName() && first.kind != Token::String) || second.is("=") ||
      second.is(","))
    return false;
  if (second.is("}"))
    return ownLine && (isDottedOpName(first) || first.is("return") ||
                       first.is("yield") || (first.isName() && endsOp(second)));
  return ownLine || isDottedOpName(first) || startsModule(first) ||
         second.kind == Token::Value;
}

/// Whether a `<` opens nothing, as in `a < b` and `%a<%b`.
bool SyntaxParser::isComparison() const {
  if (!token.is("<") || previous.end() != token.begin)
    return token.is("<");
  if (previous.kind != Token::Value)
    return false;
  constexpr size_t kLongestSuffix = 1024;
  StringRef line = text.substr(token.begin, kLongestSuffix);
  line = line.take_front(lineEnd(line, 0));
  Brackets open;
  for (Token next = lexAt(line, 0); next; next = lexAt(line, next.end())) {
    open.take(line, next);
    if (open.empty())
      return !next.is(">");
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Where a node ends
//===----------------------------------------------------------------------===//

/// Whether the token starts a node although `node` is not complete, as is the
/// case in half-typed code.
bool SyntaxParser::interrupts(const SyntaxNode &node) const {
  if (token.kind == Token::Punctuation ||
      (token.kind == Token::Value && node.isFunction) || !startsLine())
    return false;
  if (token.kind == Token::Alias)
    return indentAt(text, token.begin).empty() && startsAlias();
  bool isOutdented = isOutdentedTo(node);
  if ((isOutdented || !node.isFunction) && startsFunction()) {
    // `acme.launch @k(%a : f32)` passes a value, and `(%a: f32)` declares one.
    return token.unquoted().ends_with(".func") || token.is(node.name().text) ||
           !text.slice(token.end(), lineEnd(text, token.end())).contains(" : ");
  }
  // A function's brackets hold its body.
  if (!isOutdented || node.isFunction)
    return false;
  if (token.kind == Token::Value) {
    Token name = opNameAfterResults(token);
    return isDottedOpName(name) || name.is("call") ||
           name.is("call_indirect") ||
           (name.kind == Token::String && after(name).is("("));
  }
  // Anything else may be a part of an unknown op or attribute.
  if (node.isUnknown || node.nameKind == Token::String ||
      node.kind == SyntaxNode::Alias)
    return false;
  if (token.kind == Token::Label)
    return startsLabel();
  return token.is("return") ||
         (isDottedOpName(token) && !after(token).is(",") &&
          !after(token).closes());
}

// Two unknown ops that are taken for one do no harm, whereas code could be put
// between the halves of one that is taken for two.
bool SyntaxParser::ends(const SyntaxNode &node) const {
  auto doubt = [&] { return node.doubt = token.begin - node.range.begin; };
  if (token.is("}") || token.is("{-#"))
    return true;
  if (node.kind == SyntaxNode::Label)
    return previous.is(":") || interrupts(node);
  if (llvm::is_contained({",", "=", ":", "->", "<"}, previous.text))
    return interrupts(node) && doubt();
  // What is typed between the functions must not spoil one of them.
  bool isDeclaration =
      node.isFunction || node.isModule || node.kind == SyntaxNode::Alias;
  switch (token.kind) {
  case Token::Alias:
    return startsAlias();
  case Token::Label:
    return (isDeclaration && isOutdentedTo(node)) ||
           (startsLine() && startsLabel());
  case Token::Value: {
    Token name = opNameAfterResults(token);
    if (startsLine())
      return name || (isDeclaration && isOutdentedTo(node));
    // A line that breaks off at `%a,` does not add a result to the next.
    return isDottedOpName(name) &&
           !(after(token).is(",") &&
             hasLineBreak(text.slice(token.end(), name.begin)));
  }
  default:
    break;
  }
  // Such as the path that starts a tool's message in a dump.
  if (isDeclaration && token.text.starts_with(".") && isOutdentedTo(node))
    return true;

  if (!isDottedOpName(token))
    return startsLine() ? startsBareOp(node)
                        : !node.isUnknown && startsModule(token);
  if (!node.isUnknown)
    return true;
  if (!knows(token))
    return isOutdentedTo(node);
  return startsLine() || doubt();
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

void SyntaxParser::readName(SyntaxNode &node) {
  node.hasValues = token.kind == Token::Value;
  node.isFunction = startsFunction();
  if (Token name = opNameAfterResults(token))
    while (token.begin < name.begin)
      advance(/*inBrackets=*/true);
  node.nameKind = token.kind;
  node.nameRange = token.range();

  if (token.isName() || token.kind == Token::String)
    node.kind = SyntaxNode::Op;
  else if (token.kind == Token::Label)
    node.kind = SyntaxNode::Label;
  else if (startsAlias())
    node.kind = SyntaxNode::Alias;
  else
    node.kind = token.is("{-#") ? SyntaxNode::Resources : SyntaxNode::Stray;
  node.isModule = node.kind == SyntaxNode::Op && !node.isFunction &&
                  llvm::is_contained({"module", "builtin.module", "gpu.module",
                                      "spirv.module"},
                                     token.unquoted());
  node.isUnknown =
      token.isName() &&
      (hasDialect(token) ? !knows(token)
                         : node.parent->isUnknown && !token.is("module"));
  advance();
}

/// Returns whether the head has an SSA name. A function's head is read twice:
/// first for its extent, with its regions as mere brackets, and then for those.
bool SyntaxParser::readHead(const SyntaxNode &node) {
  bool isExtentOnly = node.isFunction && !inFunctionBody;
  bool hasExtent = node.isFunction && inFunctionBody;
  bool mayHaveRegions =
      (node.kind == SyntaxNode::Op || node.kind == SyntaxNode::Stray) &&
      !isExtentOnly && depth < kMaxBracketDepth;
  auto doubt = [&](Token at) {
    if (!isExtentOnly)
      node.doubt = at.begin - node.range.begin;
  };
  bool hasValues = false;
  Brackets open;
  for (; token; advance(!open.empty())) {
    // Most of a file passes through here, and most of that is not a bracket.
    if (isExtentOnly && !open.empty() && token.kind != Token::Punctuation &&
        !startsLine())
      continue;
    if (!hasExtent && open.empty() && ends(node))
      break;
    if (!hasExtent && !open.empty() &&
        ((token.is("}") && !open.inBraces()) || interrupts(node))) {
      doubt(token);
      return hasValues;
    }
    hasValues |= token.kind == Token::Value;
    if (token.kind != Token::Punctuation)
      continue;
    node.hasTypes |= token.is(":");
    if (token.is("{") && mayHaveRegions &&
        (!open.inAngles() || opNameAfterResults(after(token))) &&
        opensRegion(node, !open.empty())) {
      SyntaxRegion &region = node.parsedRegions.emplace_back();
      region.range.begin = token.begin;
      ++depth;
      advance();
      readRegion(node, region);
      --depth;
    } else if (!isComparison() && !open.take(text, token)) {
      doubt(token);
    }
  }
  if (!open.empty() && !node.doubt)
    doubt(previous);
  return hasValues;
}

void SyntaxParser::readRegion(const SyntaxNode &owner, SyntaxRegion &region) {
  while (!isAtEndOf(owner))
    region.children.push_back(readNode(owner));
  region.innerEnd = token.begin;
  region.range.end = token.end();
}

std::unique_ptr<SyntaxNode> SyntaxParser::readNode(const SyntaxNode &parent) {
  assert(!isAtEndOf(parent) && "a node has at least one token");
  auto node = std::make_unique<SyntaxNode>();
  node->source = &source;
  node->parent = &parent;
  node->horizon = furthest;
  node->range.begin = token.begin;
  readName(*node);
  if (node->kind != SyntaxNode::Resources)
    node->hasValues |= readHead(*node);
  else
    while (token && !previous.is("#-}"))
      advance();
  node->range.end = previous.end();
  return node;
}

size_t SyntaxParser::readChunk(const SyntaxSource &source, size_t begin,
                               size_t horizon, SyntaxNode &chunk) {
  chunk.horizon = std::max(horizon, begin);
  chunk.source = &source;
  chunk.nameRange = {begin, begin};
  SyntaxRegion &region = chunk.parsedRegions.emplace_back();
  region.range.begin = begin;
  SyntaxParser parser(source, chunk, begin, chunk.horizon);
  parser.readRegion(chunk, region);
  chunk.range = region.range;
  return parser.horizon();
}

void SyntaxParser::readFunctionBody(const SyntaxNode &function) {
  SyntaxParser parser(*function.source, *function.parent, function.range.begin,
                      0);
  parser.text = parser.text.take_front(function.range.end);
  parser.inFunctionBody = true;
  parser.advance();
  parser.readHead(function);
}

} // namespace mlir::assist
