#include "transforms/recipes/Tracker.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

/// The value that `op` gives in another shape or type, or null.
static Value castSource(Operation *op) {
  SmallVector<Value> sources;
  if (auto castLike =
          dyn_cast<transform::FindPayloadReplacementOpInterface>(op))
    sources = castLike.getNextOperands();
  else if (isa<CastOpInterface>(op))
    sources = op->getOperands();
  return sources.size() == 1 ? sources.front() : Value();
}

static Operation *sourceOfKind(Value value, OperationName kind) {
  // Casts can form a cycle in a graph region.
  SmallPtrSet<Operation *, 4> seen;
  while (value) {
    Operation *op = value.getDefiningOp();
    if (!op || op->getName() == kind)
      return op;
    value = seen.insert(op).second ? castSource(op) : Value();
  }
  return nullptr;
}

Operation *findSuccessor(Operation *op, ValueRange replacements) {
  Operation *successor = nullptr;
  for (Value value : replacements) {
    // Upstream passes null for a result that has no uses.
    if (!value)
      continue;
    Operation *source = sourceOfKind(value, op->getName());
    if (!source || (successor && source != successor))
      return nullptr;
    successor = source;
  }
  return successor;
}

void Tracker::point(ArrayRef<Slot> moved, Operation *op) {
  Followed followed{op, op ? originOf(op) : nullptr};
  for (Slot slot : moved)
    slots[slot] = followed;
  if (op)
    llvm::append_range(slotsOf[op], moved);
}

Tracker::Slot Tracker::follow(Operation *op) {
  slots.emplace_back();
  point(slots.size() - 1, op);
  return slots.size() - 1;
}

bool Tracker::isFollowedFrom(Slot first, Operation *op) const {
  auto found = slotsOf.find(op);
  return found != slotsOf.end() &&
         llvm::any_of(found->second, [&](Slot slot) { return slot >= first; });
}

void Tracker::succeeded(Operation *op, Operation *successor) {
  auto found = slotsOf.find(op);
  if (found == slotsOf.end())
    return;
  SmallVector<Slot, 2> moved = std::move(found->second);
  slotsOf.erase(found);
  point(moved, successor);
}

// Without a successor, the slots stay: the action may yet name one.
void Tracker::replaced(Operation *op, ValueRange values) {
  if (slotsOf.contains(op))
    if (Operation *successor = findSuccessor(op, values))
      succeeded(op, successor);
}

void Tracker::erased(Operation *op) { succeeded(op, nullptr); }

// An address may have been reused, so only an origin identifies an op. One that
// has several copies now has no single successor.
void Tracker::lostTrack() {
  DenseMap<const SourceOp *, Operation *> survivors;
  root->walk([&](Operation *op) {
    if (const SourceOp *origin = originOf(op))
      if (auto [entry, isFirst] = survivors.try_emplace(origin, op); !isFirst)
        entry->second = nullptr;
  });
  slotsOf.clear();
  for (Slot slot = 0; slot < slots.size(); ++slot)
    point(slot, survivors.lookup(slots[slot].origin));
}

} // namespace mlir::assist
