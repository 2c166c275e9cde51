#include "transforms/writeback/Correspondence.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

Correspondence::Correspondence(const Draft &draft)
    : draft(draft), source(draft.unit()), survivors(source.ops().size()),
      intactOrders(source.ops().size()) {
  const Changes &changes = draft.findChanges();
  bool withinIntact = true;
  for (Operation *op = draft.root(); (op = op->getParentOp());)
    withinIntact &= !changes.isChanged(op);
  collect(draft.root(), changes, withinIntact);

  for (auto [op, match] : llvm::zip(inOrder, matches))
    match.survivor = match.origin && survivorOf(*match.origin) == op;
  for (auto [op, match] : llvm::zip(inOrder, matches))
    if (!match.frozen)
      for (Region &region : op->getRegions())
        matchBlocks(region);
  for (auto [op, match] : llvm::zip(inOrder, matches))
    if (match.origin)
      compare(op, match);
}

const Correspondence::Match *
Correspondence::intactMatchOf(const SourceOp &op) const {
  for (const SourceOp *at = &op; at; at = at->parent)
    if (std::optional<unsigned> order = intactOrders[at->number])
      return at == &op || matches[*order].frozen ? &matches[*order] : nullptr;
  return nullptr;
}

Operation *Correspondence::survivorOf(const SourceOp &op) const {
  if (!intactOrders[op.number] && intactMatchOf(op))
    return draft.copyOf(op);
  return survivors[op.number];
}

void Correspondence::collect(Operation *op, const Changes &changes,
                             bool withinIntact) {
  const SourceOp *origin = assist::originOf(op);
  Match match{origin, unsigned(inOrder.size())};
  match.intact = origin && withinIntact && !changes.isChanged(op);
  // Results that have no names get some if they gain a use.
  match.frozen = match.intact && origin->parent && !changes.isAffected(op) &&
                 (origin->results.empty() || origin->results.front());
  if (match.intact)
    intactOrders[origin->number] = match.order;
  // The op that was cloned for the draft outranks a copy placed before it.
  if (origin && (match.intact || !survivors[origin->number] ||
                 draft.copyOf(*origin) == op))
    survivors[origin->number] = op;
  orders[op] = match.order;
  matches.push_back(match);
  inOrder.push_back(op);
  if (match.frozen)
    return;

  for (Region &region : op->getRegions()) {
    unsigned number = region.getRegionNumber();
    bool hidden = origin && number < origin->regions.size() &&
                  !origin->regions[number].written &&
                  !origin->op->getRegion(number).empty();
    if (hidden)
      continue;
    for (Block &block : region)
      for (Operation &nested : block)
        collect(&nested, changes, match.intact);
  }
}

const Correspondence::Match &Correspondence::of(Operation *op) const {
  static const Match unknown;
  auto found = orders.find(op);
  return found == orders.end() ? unknown : matches[found->second];
}

const SourceRegion *Correspondence::originOf(Region &region) const {
  const SourceOp *origin = of(region.getParentOp()).origin;
  if (!origin || region.getRegionNumber() >= origin->regions.size())
    return nullptr;
  const SourceRegion &written = origin->regions[region.getRegionNumber()];
  return written.written ? &written : nullptr;
}

void Correspondence::matchBlocks(Region &region) {
  const SourceRegion *origin = originOf(region);
  if (!origin || region.empty())
    return;
  blockOrigins[&region.front()] = &origin->blocks.front();
  if (region.hasOneBlock())
    return;
  DenseMap<Block *, const SourceBlock *> unclaimed;
  for (const SourceBlock &block : llvm::drop_begin(origin->blocks))
    unclaimed[block.block] = &block;
  for (Block &block : llvm::drop_begin(region)) {
    // Ops may have been merged in from later blocks, so the first one decides.
    for (Operation &op : block) {
      const SourceOp *from = of(&op).origin;
      auto found = unclaimed.find(from ? from->op->getBlock() : nullptr);
      if (found == unclaimed.end() ||
          (!of(&op).survivor && of(region.getParentOp()).survivor))
        continue;
      blockOrigins[&block] = found->second;
      unclaimed.erase(found);
      break;
    }
    if (blockOrigins.contains(&block))
      continue;
    // All of its ops are new, so it is known by the branches to it.
    for (BlockOperand &edge : block.getUses()) {
      const SourceOp *from = of(edge.getOwner()).origin;
      if (!from ||
          from->op->getNumSuccessors() != edge.getOwner()->getNumSuccessors())
        continue;
      if (auto found =
              unclaimed.find(from->op->getSuccessor(edge.getOperandNumber()));
          found != unclaimed.end() &&
          found->first->getArgumentTypes() == block.getArgumentTypes()) {
        blockOrigins[&block] = found->second;
        unclaimed.erase(found);
        break;
      }
    }
  }
}

const SourceArgument *Correspondence::originOf(BlockArgument argument) const {
  Block *block = argument.getOwner();
  if (const SourceArgument *tagged = assist::originOf(argument))
    return tagged;
  // A rebuilt op has new arguments. A loop gains them at the end.
  const SourceBlock *origin = originOf(block);
  if (!origin || argument.getArgNumber() >= origin->arguments.size())
    return nullptr;
  bool rebuilt = llvm::none_of(block->getArguments(), [](BlockArgument other) {
    return assist::originOf(other);
  });
  bool linedUp =
      rebuilt && (block->getNumArguments() == origin->arguments.size() ||
                  (block->getNumArguments() > origin->arguments.size() &&
                   origin->header.empty()));
  return linedUp ? &origin->arguments[argument.getArgNumber()] : nullptr;
}

bool Correspondence::isImplied(Operation *op) const {
  const SourceBlock *origin = originOf(op->getBlock());
  if (!origin || op != &op->getBlock()->back() || origin->block->empty())
    return false;
  Operation &last = origin->block->back();
  bool wasWritten = !origin->ops.empty() && origin->ops.back()->op == &last;
  return !wasWritten && last.getName() == op->getName() &&
         last.getNumOperands() == op->getNumOperands() &&
         op->getAttrs().empty();
}

static bool hasSameAttributes(Operation *op, Operation *original) {
  if (op->getPropertiesStorageSize() &&
      !op->getName().compareOpProperties(op->getPropertiesStorage(),
                                         original->getPropertiesStorage()))
    return false;
  return op->getRawDictionaryAttrs() == original->getRawDictionaryAttrs() ||
         writtenAttributes(op) == writtenAttributes(original);
}

bool hasSameHiddenBodies(Operation *op, const SourceOp &origin) {
  for (auto [now, was, source] :
       llvm::zip(op->getRegions(), origin.op->getRegions(), origin.regions))
    if (!source.written &&
        !OperationEquivalence::isRegionEquivalentTo(
            &now, &was, OperationEquivalence::IgnoreLocations))
      return false;
  return true;
}

bool Correspondence::hasSameShape(Operation *op, const SourceOp &origin) const {
  Operation *original = origin.op;
  if (!llvm::equal(op->getOperandTypes(), original->getOperandTypes()) ||
      !llvm::equal(op->getResultTypes(), original->getResultTypes()) ||
      op->getNumRegions() != original->getNumRegions() ||
      op->getNumSuccessors() != original->getNumSuccessors() ||
      !hasSameAttributes(op, original))
    return false;
  for (auto [now, was] :
       llvm::zip(op->getSuccessors(), original->getSuccessors()))
    if (!originOf(now) || originOf(now)->block != was)
      return false;
  for (auto [now, was] : llvm::zip(op->getRegions(), original->getRegions())) {
    if (now.empty() != was.empty())
      return false;
    if (now.empty())
      continue;
    if (!llvm::equal(now.getArgumentTypes(), was.getArgumentTypes()))
      return false;
  }
  return hasSameHiddenBodies(op, origin);
}

bool Correspondence::standsFor(Value value, Value original) const {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    const SourceArgument *origin = originOf(argument);
    return origin && origin->argument == original &&
           of(argument.getOwner()->getParentOp()).survivor;
  }
  auto result = cast<OpResult>(value);
  const Match &match = of(result.getOwner());
  return match.survivor &&
         match.origin->op->getNumResults() ==
             result.getOwner()->getNumResults() &&
         match.origin->op->getResult(result.getResultNumber()) == original;
}

void Correspondence::compare(Operation *op, Match &match) {
  const SourceOp &origin = *match.origin;
  match.sameShape = match.frozen || hasSameShape(op, origin);
  if (!match.survivor)
    return;
  bool inSequence = true;
  if (origin.parent) {
    const SourceBlock *block = originOf(op->getBlock());
    match.inPlace = block && block->block == origin.op->getBlock() &&
                    of(op->getParentOp()).survivor;
    if (match.inPlace) {
      unsigned &last = lastInPlace[op->getBlock()];
      inSequence = origin.number > last;
      last = std::max(last, origin.number);
    }
  } else {
    match.inPlace = true;
  }
  match.unchanged = match.inPlace && inSequence && match.sameShape;
  if (match.frozen || op->getNumOperands() != origin.op->getNumOperands())
    return;
  for (auto [now, was] :
       llvm::zip(op->getOperands(), origin.op->getOperands())) {
    if (now && standsFor(now, was))
      continue;
    match.unchanged = false;
    if (now && now.getType() == was.getType())
      replaced.try_emplace(was, now);
  }
}

} // namespace mlir::assist
