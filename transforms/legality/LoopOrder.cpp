#include "transforms/legality/LoopOrder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Dependences.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"
#include "transforms/legality/TripCount.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using Loop = LoopLikeOpInterface;

Thread Thread::follow(BlockArgument argument,
                      function_ref<bool(Operation *)> enters) {
  while (true) {
    Block *body = argument.getOwner();
    OpOperand &yielded =
        body->getTerminator()->getOpOperand(argument.getArgNumber() - 1);
    auto result = dyn_cast<OpResult>(yielded.get());
    if (!result || !argument.hasOneUse() || !result.hasOneUse() ||
        result.getOwner()->getBlock() != body || !enters(result.getOwner()))
      return {argument, &yielded};
    auto inner = cast<Loop>(result.getOwner());
    if (inner.getInits()[result.getResultNumber()] != argument)
      return {argument, &yielded};
    argument = inner.getRegionIterArgs()[result.getResultNumber()];
  }
}

bool hasBoundsFixedIn(Operation *loop, Operation *outer) {
  return llvm::all_of(
      loop->getOperands().drop_back(loop->getNumResults()), [&](Value bound) {
        return cast<Loop>(outer).isDefinedOutsideOfLoop(bound) ||
               matchPattern(bound, m_Constant());
      });
}

bool isJammedIn(Operation *op, Operation *outer) {
  return isCountedLoop(op) && hasBoundsFixedIn(op, outer) &&
         (op->getParentOp() == outer || isJammedIn(op->getParentOp(), outer));
}

Operation *segmentOf(Operation *op, Operation *outer) {
  while (op->getParentOp() != outer && !isJammedIn(op->getParentOp(), outer))
    op = op->getParentOp();
  while (!isJammedIn(op, outer) && op->getPrevNode() &&
         !isJammedIn(op->getPrevNode(), outer))
    op = op->getPrevNode();
  return op;
}

/// Adds the accesses by which a value is carried through reordered iterations.
static llvm::Error addCarried(Thread thread,
                              SmallVectorImpl<Access> &accesses) {
  if (thread.yielded->get() == thread.argument ||
      isOrderFreeUpdate(thread.argument, thread.yielded->get()) ||
      succeeded(
          collectTensorAccesses(thread.argument, *thread.yielded, accesses)))
    return llvm::Error::success();
  return refuse("{0} is carried from one iteration to the next, and its value "
                "depends on their order",
                describe(thread.argument));
}

/// Whether both get at a buffer by way of tensors that `loop` carries. Those
/// have values, whose order `addCarried` sees to.
static bool areCarried(const Access &a, const Access &b, Loop loop) {
  return llvm::all_of(ArrayRef{a.tensor, b.tensor}, [&](OpOperand *tensor) {
    return tensor &&
           (derivesFrom(tensor->get(), ValueRange(loop.getRegionIterArgs())));
  });
}

llvm::Expected<bool> proveInterchangeable(Loop outer, Loop inner,
                                          bool assumeNoAlias) {
  SmallVector<Access> accesses;
  if (llvm::Error error = collectMemoryAccesses(inner, accesses))
    return error;
  for (BlockArgument argument : outer.getRegionIterArgs())
    if (llvm::Error error = addCarried(
            Thread::follow(argument,
                           [&](Operation *op) { return op == inner; }),
            accesses))
      return error;
  Dependences dependences(outer, std::move(accesses),
                          trustedOverlap(assumeNoAlias));
  return dependences.proveNoneReversed(
      [&](const Access &first, const Access &second) {
        if (areCarried(first, second, outer))
          return Disjunction();
        return Disjunction{
            {dependences.advance(outer) - 1, -dependences.advance(inner) - 1}};
      });
}

/// The jammed loops around `op`, outermost first, and then its segment.
static SmallVector<Operation *> pathTo(Operation *op, Operation *outer) {
  SmallVector<Operation *> path{segmentOf(op, outer)};
  while (path.front()->getParentOp() != outer)
    path.insert(path.begin(), path.front()->getParentOp());
  return path;
}

llvm::Expected<bool> proveJammable(Loop outer, uint64_t factor,
                                   bool assumeNoAlias) {
  SmallVector<Access> accesses;
  if (llvm::Error error = collectMemoryAccesses(outer, accesses))
    return error;
  for (BlockArgument argument : outer.getRegionIterArgs()) {
    Thread thread = Thread::follow(
        argument, [&](Operation *op) { return isJammedIn(op, outer); });
    // The copies of one segment run in turn, so they can hand the value on.
    Operation *yield = thread.yielded->getOwner();
    Operation *segment = segmentOf(yield, outer);
    auto isInSegment = [&](Operation *op) {
      return segmentOf(op, outer) == segment;
    };
    if (thread.yielded->get() != thread.argument &&
        !llvm::all_of(thread.argument.getUsers(), isInSegment))
      return refuse("{0} is needed before the iteration before it has finished "
                    "its inner loop",
                    describe(thread.argument));
    if (thread.argument != argument)
      if (llvm::Error error = addCarried(thread, accesses))
        return error;
  }

  Dependences dependences(outer, std::move(accesses),
                          trustedOverlap(assumeNoAlias));
  // After jamming, the order is by path, and only then by the outer iteration.
  return dependences.proveNoneReversed(
      [&](const Access &first, const Access &second) {
        if (first.op == outer || second.op == outer ||
            areCarried(first, second, outer))
          return Disjunction();
        AffineExpr distance = dependences.advance(outer);
        Conjunction sameSoFar{distance - 1};
        if (staticStep(outer) && dependences.countsIterations(outer))
          sameSoFar.push_back(int64_t(factor) - 1 - distance);
        Disjunction reversed;
        for (auto [a, b] :
             llvm::zip(pathTo(first.op, outer), pathTo(second.op, outer))) {
          if (a != b && b->isBeforeInBlock(a))
            reversed.push_back(sameSoFar);
          if (a != b || !isJammedIn(a, outer))
            break;
          AffineExpr advance = dependences.advance(a);
          reversed.emplace_back(sameSoFar).push_back(-advance - 1);
          llvm::append_values(sameSoFar, advance, -advance);
        }
        return reversed;
      });
}

} // namespace mlir::assist
