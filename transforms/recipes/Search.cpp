#include "transforms/recipes/Search.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

//===----------------------------------------------------------------------===//
// Which units to parse, judging by their text
//===----------------------------------------------------------------------===//

static bool anyToken(StringRef code, function_ref<bool(Token)> test) {
  for (Token token = lexCodeAt(code, 0); token;
       token = lexCodeAt(code, token.end()))
    if (test(token))
      return true;
  return false;
}

static bool maySpell(Token token, StringRef symbol) {
  return token.unquoted() == symbol || token.text.contains('\\');
}

bool Search::hasAnchorIn(TextRange range) const {
  auto next = llvm::lower_bound(*anchors, range.begin);
  return next != anchors->end() && *next < range.end;
}

bool Search::mayMatchIn(TextRange range) const {
  if (anchors)
    return hasAnchorIn(range);
  if (selector.name)
    return range.in(text).contains(StringRef(*selector.name).split('#').first);
  // The dialect may be left out, as in `module` and `return`.
  return selector.ops.empty() || anyToken(range.in(text), [&](Token token) {
           return llvm::any_of(selector.ops, [&](StringRef op) {
             return token.unquoted() == op || token.is(op.split('.').second);
           });
         });
}

bool Search::mayMatchOutsideFunctions(const SyntaxChunk &chunk) const {
  if (!anchors && selector.symbol &&
      llvm::any_of(chunk.functions, [&](const SyntaxNode *function) {
        return function->symbol().unquoted() == *selector.symbol;
      }))
    return false;
  if (!anchors && !chunk.hasLooseCode && selector.ops.empty())
    return false;
  size_t begin = chunk.range.begin;
  for (const SyntaxNode *function : chunk.functions)
    if (mayMatchIn(
            {std::exchange(begin, function->range.end), function->range.begin}))
      return true;
  return mayMatchIn({begin, chunk.range.end});
}

bool Search::isInScope(const SyntaxNode &function) {
  if (!selector.symbol)
    return true;
  for (const SyntaxNode *op = function.parent; op; op = op->parent)
    if (op->isModule && maySpell(op->symbol(), *selector.symbol))
      return true;
  Token symbol = function.symbol();
  if (symbol.kind != Token::Symbol)
    return anyToken(function.text(), [&](Token token) {
      return (token.kind == Token::Symbol || token.kind == Token::String) &&
             maySpell(token, *selector.symbol);
    });
  seenSymbols.push_back(symbol.text);
  return maySpell(symbol, *selector.symbol);
}

const Unit *Search::parse(SyntaxTree::Place place) {
  TextRange range = place.range();
  if (anchors && !hasAnchorIn(range))
    return nullptr;
  if (only) {
    auto next = llvm::partition_point(
        *only, [&](TextRange other) { return other.end <= range.begin; });
    if (next == only->end() || next->begin >= range.end)
      return nullptr;
  }
  if (parsed && parsed->place().function == place.function &&
      parsed->place().chunk == place.chunk)
    return parsed;
  current.reset();
  llvm::Error error = Unit::parse(pool, text, place).moveInto(current);
  if (!error)
    return current.get();
  unreadable.push_back({range.begin, toString(std::move(error)),
                        place.function
                            ? mayMatchIn(range)
                            : mayMatchOutsideFunctions(*place.chunk)});
  return nullptr;
}

llvm::Error Search::run(Visitor visit) {
  anchors = among ? among : within;
  if (selector.line && !among) {
    const LineIndex &lines = tree.lines();
    if (*selector.line > lines.size())
      return llvm::Error::success();
    size_t begin = std::max(lines.startOf(*selector.line - 1),
                            tree.chunks()[0].range.begin);
    line = {begin, lineEnd(text, begin)};
    anchors.emplace();
    for (Token token = lexCodeAt(text, begin); token && token.begin < line->end;
         token = lexCodeAt(text, token.end()))
      anchors->push_back(token.begin);
  }
  auto visitUnit = [&](const Unit &unit) {
    std::vector<const SourceOp *> found = matchesIn(unit);
    return found.empty() ? llvm::Error::success() : visit(unit, found);
  };
  for (auto [index, chunk] : llvm::enumerate(tree.chunks())) {
    if (selector.chunk && *selector.chunk != index + 1)
      continue;
    if (chunk.functions.empty() || mayMatchOutsideFunctions(chunk)) {
      if (const Unit *unit = parse({&tree, &chunk, nullptr})) {
        if (llvm::Error error = visitUnit(*unit))
          return error;
        continue;
      }
    }
    for (const SyntaxNode *function : chunk.functions)
      if (isInScope(*function))
        if (const Unit *unit = parse({&tree, &chunk, function}))
          if (llvm::Error error = visitUnit(*unit))
            return error;
  }
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Which ops match
//===----------------------------------------------------------------------===//

static StringAttr symbolOf(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// A loop also goes by its counter, since it may have no result.
static bool isCalled(const SourceOp &op, StringRef name) {
  auto isName = [&](ValueName value) {
    return value && (value.base == name.drop_front() || value.str() == name);
  };
  if (llvm::any_of(op.results, isName))
    return true;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op.op))
    if (auto counters = loop.getLoopInductionVars())
      return llvm::any_of(llvm::map_range(*counters, nameOf), isName);
  return false;
}

bool Search::isInScope(const Unit &unit, const SourceOp &op) const {
  if (within) {
    for (const SourceOp *around = op.parent; around; around = around->parent)
      if (unit.isWritten(*around) &&
          llvm::binary_search(*within, offsetOf(unit, *around)))
        return true;
    return false;
  }
  if (!selector.symbol)
    return true;
  for (Operation *around = op.op; around; around = around->getParentOp())
    if (StringAttr name = symbolOf(around); name && name == *selector.symbol)
      return true;
  return false;
}

bool Search::matches(const Unit &unit, const SourceOp &op) const {
  size_t offset = offsetOf(unit, op);
  if (among ? !llvm::binary_search(*among, offset)
            : (line && !line->contains(offset) &&
               !line->contains(unit.offset() + op.nameBegin)) ||
                  (selector.name && !isCalled(op, *selector.name)))
    return false;
  if (selector.ops.empty()
          ? !selector.handle && action && !action->worksOn(op.op)
          : !llvm::is_contained(selector.ops, writtenName(op.op)))
    return false;
  return isInScope(unit, op);
}

std::vector<const SourceOp *> Search::matchesIn(const Unit &unit) {
  std::vector<const SourceOp *> found;
  DenseSet<OperationName> kinds;
  for (const SourceOp &op : unit.ops()) {
    if (!unit.isWritten(op))
      continue;
    if (OperationName kind = op.op->getName(); kinds.insert(kind).second)
      seenOps.emplace(kind.getStringRef());
    if (!matches(unit, op))
      continue;
    if (selector.innermost && !found.empty() &&
        found.back()->op->isAncestor(op.op))
      found.pop_back();
    found.push_back(&op);
  }
  if (selector.nth) {
    size_t earlier = std::exchange(matchCount, matchCount + found.size());
    if (*selector.nth <= earlier || *selector.nth > matchCount)
      return {};
    return {found[*selector.nth - earlier - 1]};
  }
  llvm::sort(found, [](const SourceOp *a, const SourceOp *b) {
    return std::pair(a->range.end, b->number) <
           std::pair(b->range.end, a->number);
  });
  return found;
}

std::string Search::suggestion() const {
  auto nearest = [](StringRef word, std::vector<std::string> valid) {
    constexpr unsigned kSlip = 2;
    llvm::erase_if(valid, [&](StringRef other) {
      return word.edit_distance_insensitive(other, true, kSlip) > kSlip;
    });
    return valid.empty() || llvm::is_contained(valid, word)
               ? ""
               : suggestSpelling(word, valid);
  };
  std::string hint;
  if (selector.symbol)
    hint = nearest("@" + *selector.symbol,
                   {seenSymbols.begin(), seenSymbols.end()});
  for (const std::string &op : selector.ops)
    if (hint.empty())
      hint = nearest(op, {seenOps.begin(), seenOps.end()});
  return hint;
}

nlohmann::json selectorFor(const SyntaxTree &tree, const Unit &unit,
                           const SourceOp &op) {
  Selector selector{.ops = {writtenName(op.op).str()}};
  nlohmann::json spelling = {{"op", selector.ops.front()}};
  for (Operation *around = op.op; around && !selector.symbol;
       around = around->getParentOp()) {
    if (StringAttr name = symbolOf(around)) {
      selector.symbol = name.str();
      spelling["in"] = "@" + name.str();
    }
  }
  if (tree.chunks().size() > 1)
    spelling["chunk"] = selector.chunk.emplace(unit.place().chunk->index + 1);

  Search search(unit.contexts(), unit.document(), tree, selector, nullptr);
  search.parsed = &unit;
  size_t count = 0, nth = 0;
  llvm::cantFail(search.run([&](const Unit &other, auto matches) {
    count += matches.size();
    for (const SourceOp *match : matches)
      nth += offsetOf(other, *match) <= offsetOf(unit, op);
    return llvm::Error::success();
  }));
  if (count > 1)
    spelling["nth"] = nth;
  return spelling;
}

} // namespace mlir::assist
