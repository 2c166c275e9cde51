#include "transforms/reading/Splice.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/LineDiff.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

static size_t numberAfter(const SourceOp &op) {
  for (const SourceRegion &region : llvm::reverse(op.regions))
    for (const SourceBlock &block : llvm::reverse(region.blocks))
      if (!block.ops.empty())
        return numberAfter(*block.ops.back());
  return op.number + 1;
}

bool Splice::findRun(const SourceOp &parent, TextRange changed) {
  for (const SourceRegion &region : parent.regions) {
    // Labels, and uses above their definitions, reach across blocks.
    if (region.blocks.size() != 1 || region.blocks[0].ops.empty())
      continue;
    ArrayRef<const SourceOp *> ops = region.blocks[0].ops;
    if (changed.begin < ops.front()->lead.begin ||
        changed.end > ops.back()->trail.end)
      continue;
    auto *first = llvm::partition_point(
        ops, [&](auto *op) { return op->trail.end < changed.begin; });
    auto *end = llvm::partition_point(
        ops, [&](auto *op) { return op->lead.begin <= changed.end; });
    if (findRun(**first, changed))
      return true;

    // The new text may continue the op before it, or run into the next.
    block = &region.blocks[0];
    run = {first - (first != ops.begin()), end + (end != ops.end())};
    range = {run.front()->lead.begin, run.back()->trail.end};
    numbers = {run.front()->number, numberAfter(*run.back())};
    return hasLineBreak(edited.substr(range.begin, 1)) &&
           hasLineBreak(before.substr(range.end, 1));
  }
  return false;
}

bool Splice::isInRun(const SourceOp &op) const {
  return numbers.contains(op.number);
}

bool Splice::isVisible(const SourceOp &definer, Value value) const {
  return definer.number < numbers.begin && value.getParentRegion() &&
         value.getParentRegion()->isAncestor(block->block->getParent()) &&
         (isa<BlockArgument>(value) || definer.range.end <= range.begin);
}

bool Splice::parse(const Surroundings &surroundings) {
  StringRef text =
      edited.slice(range.begin, range.end + edited.size() - before.size());
  llvm::raw_string_ostream os(code);
  // Only directly in a function may `func.` be left out.
  os << (block->block->getParentOp()->getName().getStringRef() == "func.func"
             ? "func.func @run() {"
             : "scf.execute_region {");
  llvm::StringSet<> seen;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end())) {
    StringRef name = token.group().substr(1);
    if (token.kind != Token::Value || !seen.insert(name).second)
      continue;
    SmallVector<Value, 1> group;
    for (const SourceOp *definer : unit.definersOf(name))
      definer->forEachDefinition([&](Value value, ValueName defined) {
        if (defined.base == name && isVisible(*definer, value))
          group.push_back(value);
      });
    if (group.empty())
      continue;
    os << "\n%" << name << ":" << group.size()
       << " = builtin.unrealized_conversion_cast to ";
    llvm::interleaveComma(ValueRange(group).getTypes(), os);
    stubbed.push_back(std::move(group));
  }
  runBegin = code.size();
  os << text << "\n}";

  input.emplace(code, surroundings);
  AsmParserState state;
  if (!input->parseBeside(unit.input, state))
    return false;
  parsed = mapSource(input->root(), code, state,
                     [&](SMLoc position) { return input->offsetOf(position); });
  const SourceOp &wrapper = parsed.front();
  if (wrapper.regions[0].blocks.size() != 1)
    return false;
  newRun =
      ArrayRef(wrapper.regions[0].blocks[0].ops).drop_front(stubbed.size());
  return !newRun.empty() && newRun.front()->lead.begin == runBegin &&
         newRun.back()->trail.end == runBegin + text.size();
}

bool Splice::clashesWithLaterCode(StringRef name) const {
  size_t scopeEnd = numberAfter(*block->ops.back());
  return llvm::any_of(unit.definersOf(name), [&](const SourceOp *definer) {
    return numbers.end <= definer->number && definer->number < scopeEnd;
  });
}

/// Finds the new value for each old one that later code uses.
bool Splice::pairResults() {
  DenseMap<std::pair<StringRef, unsigned>, Value> byName;
  for (const SourceOp *op : newRun) {
    for (auto [name, result] : llvm::zip(op->results, op->op->getResults())) {
      if (name && clashesWithLaterCode(name.base))
        return false;
      byName[{name.base, name.index}] = result;
    }
  }
  auto isOutside = [&](Operation *user) {
    return !isInRun(*sourcesOf(user->getLoc()).front());
  };
  for (const SourceOp *op : run) {
    for (auto [name, result] : llvm::zip(op->results, op->op->getResults())) {
      if (llvm::none_of(result.getUsers(), isOutside))
        continue;
      Value replacement = byName.lookup({name.base, name.index});
      if (!name || !replacement || replacement.getType() != result.getType())
        return false;
      replacements.emplace_back(result, replacement);
    }
  }
  return true;
}

std::unique_ptr<Splice> Splice::plan(const Unit &unit, StringRef edited,
                                     const Surroundings &surroundings) {
  std::unique_ptr<Splice> splice(new Splice(unit, edited));
  if (!splice->findRun(unit.root(), changedRange(unit.text(), edited)) ||
      !splice->parse(surroundings) || !splice->pairResults())
    return nullptr;
  return splice;
}

void Splice::replaceOps() {
  for (auto [stub, values] :
       llvm::zip(parsed[0].regions[0].blocks[0].ops, stubbed))
    stub->op->replaceAllUsesWith(values);
  for (auto [was, now] : replacements)
    was.replaceAllUsesWith(now);
  for (const SourceOp *op : newRun)
    op->op->moveBefore(run.front()->op);
  for (const SourceOp *op : run)
    op->op->dropAllReferences();
  for (const SourceOp *op : run)
    op->op->erase();
}

/// Makes `op` describe `to`, in which `carry` finds each offset of `from`.
template <typename Carry>
static void moveToText(SourceOp &op, StringRef from, StringRef to,
                       Carry carry) {
  auto moveRanges = [&](auto &...ranges) {
    ((ranges = {carry(ranges.begin), carry(ranges.end)}), ...);
  };
  auto moveText = [&](StringRef &text) {
    text = text.empty()
               ? ""
               : to.substr(carry(text.data() - from.data()), text.size());
  };
  moveRanges(op.lead, op.trail, op.range, op.foreign);
  op.nameBegin = carry(op.nameBegin);
  moveText(op.indent);
  for (ValueName &name : op.results)
    moveText(name.base);
  for (SourceRegion &region : op.regions) {
    moveRanges(region.range, region.inner, region.opening, region.closing);
    for (SourceBlock &block : region.blocks) {
      moveRanges(block.lead, block.trail, block.header);
      moveText(block.label);
      for (SourceArgument &argument : block.arguments)
        moveText(argument.name.base);
    }
  }
}

/// The ops that a parser added share the location of the op around them.
static void relocate(Operation *op, Location from, Location to) {
  op->setLoc(to);
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (nested.getLoc() == from)
        nested.walk([&](Operation *implied) { implied->setLoc(to); });
}

/// Links the next op of `ops`, and those in it. Blocks must have the right
/// number of ops. An op's `number` says where it was.
static const SourceOp *relink(std::deque<SourceOp> &ops, unsigned &next,
                              const SourceOp *parent, TextRange fresh) {
  SourceOp &op = ops[next];
  if (op.number != next || fresh.contains(next))
    relocate(op.op, op.op->getLoc(), locationOf(op));
  op.number = next++;
  op.parent = parent;
  for (SourceRegion &region : op.regions) {
    for (SourceBlock &block : region.blocks) {
      for (SourceArgument &argument : block.arguments)
        argument.owner = &op;
      for (const SourceOp *&child : block.ops)
        child = relink(ops, next, &op, fresh);
    }
  }
  return &op;
}

void Splice::apply(std::deque<SourceOp> &ops) {
  replaceOps();
  auto &siblings = const_cast<SourceBlock *>(block)->ops;
  siblings.resize(siblings.size() - run.size() + newRun.size());

  for (SourceOp &op : ops)
    if (!isInRun(op))
      moveToText(op, before, edited, [&](size_t offset) {
        return offset < range.end ? offset
                                  : offset + edited.size() - before.size();
      });
  auto added = llvm::drop_begin(parsed, 1 + stubbed.size());
  for (SourceOp &op : added)
    moveToText(op, code, edited, [&](size_t offset) {
      return offset < runBegin ? 0 : offset - runBegin + range.begin;
    });

  // Ops keep their addresses, which locations hold, unless their number
  // changes.
  size_t oldSize = ops.size();
  TextRange fresh{numbers.begin, numbers.begin + llvm::size(added)};
  if (fresh.end > numbers.end) {
    ops.resize(oldSize + fresh.end - numbers.end);
    std::move_backward(ops.begin() + numbers.end, ops.begin() + oldSize,
                       ops.end());
  } else if (fresh.end < numbers.end) {
    std::move(ops.begin() + numbers.end, ops.end(), ops.begin() + fresh.end);
    ops.resize(oldSize + fresh.end - numbers.end);
  }
  llvm::move(added, ops.begin() + fresh.begin);
  unsigned next = 0;
  relink(ops, next, nullptr, fresh);
}

} // namespace mlir::assist
