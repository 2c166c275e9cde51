#include "transforms/writeback/OpText.h"
#include "mlir/IR/OpImplementation.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/TextMerge.h"
#include "transforms/writeback/Wrapping.h"

namespace mlir::assist {

static std::string originalName(Value value) { return nameOf(value).str(); }

/// The label of a block of the unit.
static StringRef originalLabel(Block *block) {
  Region *region = block->getParent();
  for (const SourceBlock &written : originOf(block->getParentOp())
                                        ->regions[region->getRegionNumber()]
                                        .blocks)
    if (written.block == block)
      return written.label;
  return "";
}

static SmallVector<StringRef, 0> commentsLost(StringRef before,
                                              StringRef after) {
  SmallVector<StringRef> kept = commentsIn(after);
  SmallVector<StringRef, 0> lost;
  for (StringRef comment : commentsIn(before)) {
    if (auto *found = llvm::find(kept, comment); found != kept.end())
      kept.erase(found);
    else
      lost.push_back(comment);
  }
  return lost;
}

/// `func.` for an op that is written as `call`, and has left the region that
/// allowed that.
static std::string missingDialect(Operation *op, StringRef written) {
  StringRef dialect = op->getName().getDialectNamespace();
  Token name = lexAt(written, 0);
  if (isUnknownOp(op) || dialect == "builtin" ||
      name.text != op->getName().stripDialect())
    return "";
  auto parent = dyn_cast_if_present<OpAsmOpInterface>(op->getParentOp());
  return parent && parent.getDefaultDialect() == dialect ? ""
                                                         : dialect.str() + ".";
}

const Spelling &OpText::spelling() {
  if (!lazySpelling)
    lazySpelling.emplace(matches.unit());
  return *lazySpelling;
}

std::string OpText::resultsOf(Operation *op) {
  if (!names.definesResults(op))
    return "";
  auto now = llvm::map_to_vector(
      op->getResults(), [&](Value result) { return names.nameOf(result); });
  const SourceOp *origin = matches.of(op).origin;
  if (origin && llvm::equal(now, origin->results))
    return source.slice(origin->range.begin, origin->nameBegin).str();
  std::string text;
  for (ValueName name : now) {
    if (name.index > 0)
      continue;
    text += (text.empty() ? "%" : ", %") + name.base.str();
    if (name.groupSize > 1)
      text += ":" + std::to_string(name.groupSize);
  }
  return text + " = ";
}

std::string OpText::writtenHead(const SourceOp &origin, Operation *op,
                                Head &head) const {
  SmallVector<unsigned> numbers;
  for (auto [number, region] : llvm::enumerate(origin.regions))
    if (region.written)
      numbers.push_back(number);
  llvm::sort(numbers, [&](unsigned a, unsigned b) {
    return origin.regions[a].range.begin < origin.regions[b].range.begin;
  });
  std::string text;
  size_t done = origin.nameBegin;
  for (unsigned number : numbers) {
    const SourceRegion &region = origin.regions[number];
    text += source.slice(done, region.range.begin);
    text += holeText(number);
    done = region.range.end;
    if (number < op->getNumRegions())
      head.holes[number] = {&op->getRegion(number),
                            !region.blocks.front().header.empty()};
  }
  return text + source.slice(done, origin.range.end).str();
}

/// The names that change in the op's text. None if two uses of one name now
/// differ, since only the op's syntax can tell them apart.
std::optional<OpText::Renames> OpText::renamesOf(Operation *op,
                                                 const SourceOp &origin) {
  SmallVector<std::pair<Value, Value>> pairs;
  for (auto [was, now] : llvm::zip(origin.op->getOperands(), op->getOperands()))
    pairs.emplace_back(was, now);
  for (auto [written, region] : llvm::zip(origin.regions, op->getRegions()))
    if (written.written && written.blocks.front().header.empty())
      for (auto [was, now] :
           llvm::zip(written.blocks.front().arguments, region.getArguments()))
        if (was.name)
          pairs.emplace_back(was.argument, now);

  Renames renames;
  for (auto [was, now] : pairs)
    if (ValueName old = nameOf(was); old != names.nameOf(now))
      renames.try_emplace({old.base, old.index}, names.nameOf(now));
  if (renames.empty())
    return renames;
  for (auto [was, now] : pairs) {
    ValueName old = nameOf(was), given = renames.lookup({old.base, old.index});
    if (given && given != names.nameOf(now))
      return std::nullopt;
  }
  return renames;
}

std::string OpText::renamed(StringRef text, const Renames &renames) {
  std::vector<TextEdit> edits;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end())) {
    if (token.kind != Token::Value)
      continue;
    StringRef base = token.group().drop_front();
    unsigned index = 0;
    token.text.split('#').second.getAsInteger(10, index);
    if (ValueName name = renames.lookup({base, index}))
      edits.push_back({token.range(), name.str()});
  }
  return applyEdits(text, edits);
}

PrintedOp OpText::printNew(Operation *op, bool generic, StringRef indent) {
  auto name = [&](Value value) { return names.nameOf(value).str(); };
  auto label = [&](Block *block) { return names.labelOf(block); };
  PrintedOp printed =
      printOp(op, {parts, name, label, generic, ("\n" + indent).str()});
  for (auto [argument, operand] : printed.shadows)
    names.shadow(argument, operand);
  // linalg.generic prints two blanks here.
  if (size_t at = printed.text.find(") attrs =  {"); at != std::string::npos)
    printed.text.erase(at + strlen(") attrs ="), 1);
  // And linalg.reduce one at its end.
  printed.text.resize(StringRef(printed.text).rtrim(' ').size());
  return printed;
}

std::string OpText::reprinted(Operation *op, StringRef written, Head &head) {
  const SourceOp &origin = *matches.of(op).origin;
  bool generic = written.starts_with("\"");
  PrintedOp after = printNew(op, generic, origin.indent);
  for (auto [number, hole] : after.holes)
    head.holes[number] = hole;
  MapStyle maps = spelling().mapStyleOf(written, suggestedLoopOrigins(op));
  auto respell = [&](StringRef text) { return spelling().respell(text, maps); };
  if (reprint == Reprint::WholeOp)
    return respell(after.text) + trailingLocation(written).str();
  std::string &before = printedOrigins[&origin];
  if (before.empty())
    before =
        printOp(origin.op, {parts, originalName, originalLabel, generic}).text;
  return mergeChange(written, before, after.text, {respell, maps.renumbered});
}

OpText::Head OpText::headOf(Operation *op) {
  const Correspondence::Match &match = matches.of(op);
  std::string results = resultsOf(op);
  Head head;
  if (!match.origin) {
    const Unit &unit = matches.unit();
    const SourceOp &first = unit.isGroup() ? unit.ops()[1] : unit.root();
    PrintedOp printed =
        printNew(op, source.substr(first.nameBegin).starts_with("\""), "");
    head.holes = std::move(printed.holes);
    head.text = results + spelling().respell(printed.text);
    // Generated files, which number their values, keep an op on one line.
    auto sources = sourcesOf(op->getLoc());
    if (sources.empty() || sources.front()->results.empty() ||
        !sources.front()->results.front().isNumbered())
      head.text = wrapLongOp(head.text, unit.indentUnit());
    return head;
  }

  const SourceOp &origin = *match.origin;
  std::string written = writtenHead(origin, op, head);
  StringRef writtenResults = source.slice(origin.range.begin, origin.nameBegin);
  std::optional<Renames> renames =
      match.sameShape ? renamesOf(op, origin) : std::nullopt;
  std::string dialect =
      renames && !match.inPlace ? missingDialect(op, written) : "";
  head.verbatim = renames && renames->empty() && results == writtenResults &&
                  dialect.empty();
  if (head.verbatim) {
    head.text = results + written;
    return head;
  }
  head.text =
      results + dialect +
      (renames ? renamed(written, *renames) : reprinted(op, written, head));
  // The lost comments must outlive `written`, so they are found in the source.
  std::string all = writtenResults.str() + written;
  for (StringRef comment : commentsLost(all, head.text))
    head.displaced.push_back(source.substr(
        source.find(comment, origin.range.begin), comment.size()));
  return head;
}

OpText::Head OpText::headerOf(Block *block) {
  auto name = [&](Value value) { return names.nameOf(value).str(); };
  auto label = [&](Block *other) { return names.labelOf(other); };
  auto respell = [&](StringRef text) { return spelling().respell(text); };
  const SourceBlock *origin = matches.originOf(block);
  StringRef written = origin ? origin->header.in(source) : "";
  Head head;
  head.verbatim =
      !written.empty() &&
      llvm::equal(origin->arguments, block->getArguments(),
                  [&](const SourceArgument &was, BlockArgument now) {
                    return was.name == names.nameOf(now) &&
                           was.argument.getType() == now.getType();
                  });
  if (head.verbatim) {
    head.text = written.str();
    return head;
  }
  std::string after = printBlockHeader(block, {parts, name, label});
  if (written.empty() || reprint == Reprint::WholeOp)
    head.text = respell(after);
  else
    head.text = mergeChange(
        written,
        printBlockHeader(origin->block, {parts, originalName, originalLabel}),
        after, {respell});
  head.displaced = commentsLost(written, head.text);
  return head;
}

} // namespace mlir::assist
