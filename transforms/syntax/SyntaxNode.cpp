#include "transforms/syntax/SyntaxNode.h"
#include "transforms/syntax/SyntaxParser.h"

namespace mlir::assist {

SmallVector<SyntaxBlock, 1> SyntaxRegion::blocks() const {
  SmallVector<SyntaxBlock, 1> found;
  for (const SyntaxNode &node : nodes()) {
    bool isLabel = node.kind == SyntaxNode::Label;
    if (isLabel || found.empty())
      found.push_back({isLabel ? &node : nullptr, {}, node.range});
    if (node.kind == SyntaxNode::Op)
      found.back().ops.push_back(&node);
    found.back().range.end = node.range.end;
  }
  return found;
}

SmallVector<SyntaxNode::Result, 1> SyntaxNode::results() const {
  SmallVector<Result, 1> found;
  StringRef before = source->text.take_front(nameRange.begin);
  for (Token token = lexCodeAt(before, range.begin); token;
       token = lexCodeAt(before, token.end())) {
    if (token.kind == Token::Value)
      found.push_back({token, 1});
    else if (token.kind == Token::Word)
      token.text.getAsInteger(10, found.back().count);
  }
  return found;
}

SmallVector<Token, 16> SyntaxNode::head() const {
  SmallVector<Token, 16> tokens;
  if (kind == Chunk)
    return tokens;
  StringRef upToEnd = source->text.take_front(range.end);
  ArrayRef<SyntaxRegion> ahead = regions();
  for (size_t done = nameRange.end; Token token = lexCodeAt(upToEnd, done);) {
    tokens.push_back(token);
    done = !ahead.empty() && ahead.front().range.begin == token.begin
               ? ahead.consume_front().range.end
               : token.end();
  }
  return tokens;
}

void SyntaxNode::parseBody() const {
  if (!isFunction || parsedAt == range.begin)
    return;
  if (parsedAt)
    shiftRegions({0, ptrdiff_t(range.begin - *parsedAt), 0});
  else
    SyntaxParser::readFunctionBody(*this);
  parsedAt = range.begin;
}

ArrayRef<SyntaxRegion> SyntaxNode::regions() const {
  parseBody();
  return parsedRegions;
}

std::optional<Token> SyntaxNode::doubtfulEnd() const {
  parseBody();
  if (!doubt)
    return std::nullopt;
  return lexAt(source->text, range.begin + doubt);
}

Token SyntaxNode::symbol() const {
  if (kind != Op)
    return {};
  StringRef upToEnd = source->text.take_front(range.end);
  Token token = lexCodeAt(upToEnd, nameRange.end);
  while (llvm::is_contained({Token::Word, Token::String, Token::Alias},
                            token.kind))
    token = lexCodeAt(upToEnd, token.end());
  if (token.kind == Token::Symbol)
    return token;
  SmallVector<Token, 16> tokens = head();
  for (size_t i = 0; i + 2 < tokens.size(); ++i)
    if ((tokens[i].is("sym_name") || tokens[i].is("\"sym_name\"")) &&
        tokens[i + 2].kind == Token::String)
      return tokens[i + 2];
  // As in `omp.private {type = private} @name`.
  if (tokens.size() > 5 && tokens[0].is("{") && tokens[2].is("=") &&
      tokens[4].is("}") && tokens[5].kind == Token::Symbol)
    return tokens[5];
  return {};
}

TextRange SyntaxNode::aliasValue() const {
  assert(kind == Alias && "only an alias has a value");
  StringRef upToEnd = source->text.take_front(range.end);
  Token equals = lexCodeAt(upToEnd, nameRange.end);
  return {lexCodeAt(upToEnd, equals.end()).begin, range.end};
}

void SyntaxNode::walk(function_ref<void(const SyntaxNode &)> visit) const {
  visit(*this);
  for (const SyntaxRegion &region : regions())
    for (const SyntaxNode &node : region.nodes())
      node.walk(visit);
}

void SyntaxNode::walkOutline(
    function_ref<void(const SyntaxNode &)> visit) const {
  visit(*this);
  if (!isFunction)
    for (const SyntaxRegion &region : parsedRegions)
      for (const SyntaxNode &node : region.nodes())
        node.walkOutline(visit);
}

void SyntaxNode::forEachToken(
    function_ref<void(Token, const SyntaxNode &)> visit) const {
  size_t done = range.begin;
  // Between the nodes of a region there are only blanks and comments.
  auto visitUpTo = [&](size_t end, bool withCode) {
    while (done < end) {
      Token token = lexAt(source->text.take_front(end), done);
      if (done < token.begin)
        visit({Token::Blank, source->text.slice(done, token.begin), done},
              *this);
      if (token && (withCode || token.kind == Token::Comment))
        visit(token, *this);
      done = token.end();
    }
  };
  for (const SyntaxRegion &region : regions()) {
    visitUpTo(region.range.begin + (kind != Chunk), /*withCode=*/true);
    for (const SyntaxNode &node : region.nodes()) {
      visitUpTo(node.range.begin, /*withCode=*/false);
      node.forEachToken(visit);
      done = node.range.end;
    }
    visitUpTo(region.innerEnd, /*withCode=*/false);
  }
  visitUpTo(range.end, /*withCode=*/true);
}

template <typename... Offsets>
static void shiftOffsets(size_t from, ptrdiff_t distance, Offsets &...offsets) {
  ((offsets += offsets >= from ? distance : 0), ...);
}

void SyntaxNode::shift(Shift by) {
  bool comesLater = range.begin >= by.from;
  size_t doubted = range.begin + doubt;
  shiftOffsets(by.from, by.distance, range.begin, range.end, nameRange.begin,
               nameRange.end, horizon, doubted);
  doubt = doubted - range.begin;
  if (comesLater)
    horizon = std::max(horizon, by.horizon);
  if (!isFunction)
    shiftRegions(by);
}

void SyntaxNode::shiftRegions(Shift by) const {
  for (SyntaxRegion &region : parsedRegions) {
    shiftOffsets(by.from, by.distance, region.range.begin, region.range.end,
                 region.innerEnd);
    auto moves = llvm::partition_point(region.children, [&](const auto &node) {
      return node->range.end < by.from;
    });
    for (const auto &node : llvm::make_range(moves, region.children.end()))
      node->shift(by);
  }
}

} // namespace mlir::assist
