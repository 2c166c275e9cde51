#include "transforms/reading/SourceMap.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "transforms/reading/Origin.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

bool ValueName::isNumbered() const {
  return !base.empty() && llvm::isDigit(base.front());
}

std::string ValueName::str() const {
  std::string spelled = ("%" + base).str();
  return groupSize > 1 ? spelled + "#" + std::to_string(index) : spelled;
}

void SourceOp::forEachDefinition(
    function_ref<void(Value, ValueName)> visit) const {
  for (auto [index, name] : llvm::enumerate(results))
    if (name)
      visit(op->getResult(index), name);
  for (const SourceRegion &region : regions)
    for (const SourceBlock &block : region.blocks)
      for (const SourceArgument &argument : block.arguments)
        if (argument.name)
          visit(argument.argument, argument.name);
}

namespace {

/// The ranges come from MLIR's parser, which knows each op's syntax, and not
/// from the syntax tree, which goes by looks: an edit must never rest on a
/// guess.
class Mapper {
public:
  Mapper(StringRef text, const AsmParserState &state,
         function_ref<size_t(SMLoc)> offsetOf, bool isRootWritten)
      : text(text), state(state), offsetOf(offsetOf),
        isRootWritten(isRootWritten) {}

  void mapRoot(Operation *root);

  std::deque<SourceOp> ops;

private:
  SourceOp &describe(Operation *op, const SourceOp *parent,
                     const AsmParserState::OperationDefinition *definition);
  void mapRegions(SourceOp &op);
  void mapRegion(SourceOp &op, Region &region, SourceRegion &source);
  void mapBlock(SourceOp &op, Block &block, SourceBlock &source, size_t &done,
                bool atTop);
  std::optional<size_t> findInnerBegin(const SourceOp &op, Region &region);
  TextRange trailAt(size_t offset) const;
  size_t endOfForeign(TextRange gap) const;
  size_t endOfOp(size_t end) const;
  StringRef nameAt(SMLoc loc) const {
    return lexAt(text, offsetOf(loc)).text.drop_front();
  }

  StringRef text;
  const AsmParserState &state;
  function_ref<size_t(SMLoc)> offsetOf;
  bool isRootWritten;
  StringRef lineIndent;
};

/// Ops that the parser added count as helpers of the op that they are in.
void inherit(Operation *implied, Location location) {
  implied->walk([&](Operation *op) { op->setLoc(location); });
}

TextRange Mapper::trailAt(size_t offset) const {
  StringRef rest = text.drop_front(offset).ltrim(" \t");
  bool endsLine =
      rest.empty() || rest.starts_with("//") || hasLineBreak(rest.take_front());
  return {offset, endsLine ? lineEnd(text, offset) : offset};
}

size_t Mapper::endOfForeign(TextRange gap) const {
  StringRef upToEnd = text.take_front(gap.end);
  size_t end = gap.begin;
  while (Token token = lexCodeAt(upToEnd, end))
    end = token.end();
  // RUN lines, and the paragraphs that open a chunk, are not about its first
  // op.
  for (Token token = lexAt(upToEnd, end); gap.begin == 0 && token;
       token = lexAt(upToEnd, token.end())) {
    StringRef rest = upToEnd.substr(token.end());
    StringRef blanks = rest.drop_back(rest.ltrim().size());
    if (token.text.contains("RUN:") || blanks.count('\n') > 1 ||
        blanks.count('\r') > 1)
      end = token.end();
  }
  return end == gap.begin ? end : trailAt(end).end;
}

/// The parser's `end` leaves out what it skipped to read a dialect's type or
/// attribute, such as the `<4>` of `!acme.t<4>`. No op starts with these
/// tokens.
size_t Mapper::endOfOp(size_t end) const {
  while (true) {
    Token next = lexCodeAt(text, end);
    if (next.is("<") || next.is("(")) {
      end = skipBrackets(text, next);
    } else if (next.is(":") || next.is("->")) {
      Token type = lexCodeAt(text, next.end());
      end = type.opens() ? next.end() : type.end();
    } else if (next.is(">")) {
      end = next.end();
    } else {
      return end;
    }
  }
}

SourceOp &
Mapper::describe(Operation *op, const SourceOp *parent,
                 const AsmParserState::OperationDefinition *definition) {
  SourceOp &source = ops.emplace_back();
  source.op = op;
  source.parent = parent;
  source.number = ops.size() - 1;
  source.results.resize(op->getNumResults());
  source.regions.resize(op->getNumRegions());
  op->setLoc(locationOf(source));

  if (!definition) {
    source.range = {0, text.size()};
    return source;
  }
  source.nameBegin = offsetOf(definition->scopeLoc.Start);
  source.range = {source.nameBegin,
                  endOfOp(offsetOf(definition->scopeLoc.End))};
  unsigned end = op->getNumResults();
  for (const auto &group : llvm::reverse(definition->resultGroups)) {
    source.range.begin = offsetOf(group.definition.loc.Start);
    for (unsigned i = group.startIndex; i < end; ++i)
      source.results[i] = {nameAt(group.definition.loc.Start),
                           i - group.startIndex, end - group.startIndex};
    end = group.startIndex;
  }
  return source;
}

/// The offset after the region's `{`, if the region is written out.
std::optional<size_t> Mapper::findInnerBegin(const SourceOp &op,
                                             Region &region) {
  const auto *entry =
      region.empty() ? nullptr : state.getBlockDef(&region.front());
  if (!entry || !entry->definition.loc.isValid())
    return std::nullopt;
  size_t start = offsetOf(entry->definition.loc.Start);
  if (text[start] == '{')
    return start + 1;
  // The parser gave the label. Comments may stand between it and the brace.
  size_t from = op.nameBegin;
  for (const SourceRegion &earlier : op.regions)
    if (earlier.written && earlier.range.end <= start)
      from = std::max(from, earlier.range.end);
  while (Token token = lexCodeAt(text.take_front(start), from))
    from = token.end();
  return from;
}

void Mapper::mapBlock(SourceOp &op, Block &block, SourceBlock &source,
                      size_t &done, bool atTop) {
  auto takeLead = [&](size_t begin) {
    TextRange lead{done, begin};
    if (hasLineBreak(lead.in(text)))
      lineIndent = indentAt(text, begin);
    return lead;
  };
  source.block = &block;
  const auto *definition = atTop ? nullptr : state.getBlockDef(&block);
  if (definition) {
    Token label = lexAt(text, offsetOf(definition->definition.loc.Start));
    if (label.kind == Token::Label) {
      Token colon = lexCodeAt(text, label.end());
      if (colon.is("("))
        colon = lexCodeAt(text, skipBrackets(text, colon));
      source.label = label.text;
      source.header = {label.begin, colon.end()};
      source.lead = takeLead(label.begin);
      source.trail = trailAt(colon.end());
      done = source.trail.end;
    }
    for (auto [argument, written] :
         llvm::zip(block.getArguments(), definition->arguments))
      source.arguments.push_back(
          {argument,
           &op,
           {written.loc.isValid() ? nameAt(written.loc.Start) : ""}});
    for (SourceArgument &argument : source.arguments)
      argument.argument.setLoc(locationOf(argument));
  }
  for (Operation &nested : block) {
    const auto *written = state.getOpDef(&nested);
    if (!written) {
      inherit(&nested, op.op->getLoc());
      continue;
    }
    SourceOp &child = describe(&nested, &op, written);
    child.foreign = {done,
                     atTop ? endOfForeign({done, child.range.begin}) : done};
    done = child.foreign.end;
    child.lead = takeLead(child.range.begin);
    child.indent = lineIndent;
    child.trail = trailAt(child.range.end);
    done = child.trail.end;
    source.ops.push_back(&child);
    mapRegions(child);
  }
}

void Mapper::mapRegion(SourceOp &op, Region &region, SourceRegion &source) {
  bool atTop = !op.parent && !isRootWritten;
  std::optional<size_t> begin = atTop ? 0 : findInnerBegin(op, region);
  if (!begin) {
    for (Block &block : region)
      for (Operation &nested : block)
        inherit(&nested, op.op->getLoc());
    return;
  }
  source.written = true;
  source.opening = atTop ? TextRange() : trailAt(*begin);
  size_t done = source.opening.end;
  source.blocks.resize(region.getBlocks().size());
  for (auto [block, sourceBlock] : llvm::zip(region, source.blocks))
    mapBlock(op, block, sourceBlock, done, atTop);
  size_t end = atTop ? text.size() : lexCodeAt(text, done).begin;
  source.closing = {done, end};
  source.inner = {*begin, end};
  source.range = atTop ? source.inner : TextRange{*begin - 1, end + 1};
}

void Mapper::mapRegions(SourceOp &op) {
  for (auto [region, source] : llvm::zip(op.op->getRegions(), op.regions))
    mapRegion(op, region, source);
}

void Mapper::mapRoot(Operation *root) {
  SourceOp &source =
      describe(root, nullptr, isRootWritten ? state.getOpDef(root) : nullptr);
  lineIndent = source.indent = indentAt(text, source.range.begin);
  mapRegions(source);
}

} // namespace

std::deque<SourceOp> mapSource(Operation *root, StringRef text,
                               const AsmParserState &state,
                               function_ref<size_t(SMLoc)> offsetOf,
                               bool isRootWritten) {
  Mapper mapper(text, state, offsetOf, isRootWritten);
  mapper.mapRoot(root);
  return std::move(mapper.ops);
}

} // namespace mlir::assist
