#include "transforms/legality/LoopOrder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Dependences.h"
#include "transforms/legality/Effects.h"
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

/// Holds where the second run is in the same iteration of `loop`.
static void addSameIteration(Conjunction &set, const Dependences &dependences,
                             Operation *loop) {
  llvm::append_values(set, dependences.advance(loop),
                      -dependences.advance(loop));
}

llvm::Expected<bool> proveNestTileable(ArrayRef<Loop> nest,
                                       ArrayRef<int64_t> sizes,
                                       bool assumeNoAlias) {
  auto isCut = [&](size_t depth) {
    return sizes[depth] != 0 &&
           uint64_t(sizes[depth]) <
               staticTripCount(nest[depth]).value_or(UINT64_MAX);
  };
  // Cutting the outermost loop alone keeps the order.
  if (llvm::none_of(llvm::seq<size_t>(1, nest.size()), isCut))
    return false;
  Loop outer = nest.front();
  SmallVector<Access> accesses;
  if (llvm::Error error = collectMemoryAccesses(nest.back(), accesses))
    return error;
  for (BlockArgument argument : outer.getRegionIterArgs())
    if (llvm::Error error =
            addCarried(Thread::follow(argument, isCountedLoop), accesses))
      return error;
  Dependences dependences(outer, std::move(accesses),
                          trustedOverlap(assumeNoAlias));

  // A run overtakes an earlier one if it is in an earlier tile of an inner
  // loop, and in the same tiles of the loops around that.
  Disjunction reversed;
  Conjunction sameSoFar;
  for (size_t first = 0; first < nest.size(); ++first) {
    Conjunction later = sameSoFar;
    later.push_back(dependences.advance(nest[first]) - 1);
    for (size_t depth = first; depth < nest.size(); ++depth) {
      if (!isCut(depth))
        continue;
      AffineExpr advance = dependences.advance(nest[depth]);
      if (depth > first)
        reversed.emplace_back(later).push_back(-advance - 1);
      if (sizes[depth] == 1 || dependences.countsIterations(nest[depth]))
        llvm::append_values(later, sizes[depth] - 1 - advance,
                            sizes[depth] - 1 + advance);
    }
    addSameIteration(sameSoFar, dependences, nest[first]);
  }
  return dependences.proveNoneReversed(
      [&](const Access &first, const Access &second) {
        return areCarried(first, second, outer) ? Disjunction() : reversed;
      });
}

llvm::Error proveNoWriteInPlace(Operation *loop) {
  if (!writesInPlace(loop))
    return llvm::Error::success();
  return refuse("{0} writes a buffer by way of a tensor, and this could change "
                "whether it works on a copy",
                describe(loop));
}

llvm::Expected<bool> proveParallel(ArrayRef<Loop> nest, bool assumeNoAlias) {
  Loop outer = nest.front(), inner = nest.back();
  SmallVector<Access> accesses;
  if (llvm::Error error = collectMemoryAccesses(inner, accesses))
    return error;
  if (llvm::Error error = proveNoWriteInPlace(outer))
    return error;
  for (auto [argument, yielded] :
       llvm::zip(inner.getRegionIterArgs(), *inner.getYieldedValuesMutable()))
    if (isa<TensorType>(argument.getType()))
      if (llvm::Error error = addCarried({argument, &yielded}, accesses))
        return error;
  Dependences dependences(outer, std::move(accesses),
                          trustedOverlap(assumeNoAlias));
  Disjunction later;
  for (Loop loop : nest)
    later.push_back({dependences.advance(loop) - 1});
  return dependences.proveNoneReversed(
      [&](const Access &, const Access &) { return later; });
}

llvm::Expected<bool> proveHalvesIndependent(Loop loop, Operation *secondHalf,
                                            ArrayRef<Operation *> repeated,
                                            bool assumeNoAlias) {
  SmallVector<Operation *> loops{loop};
  if (!loop->isAncestor(secondHalf))
    loops.push_back(secondHalf);
  SmallVector<Access> accesses;
  for (Operation *part : loops) {
    if (llvm::Error error = collectMemoryAccesses(part, accesses))
      return error;
    if (llvm::Error error = proveNoWriteInPlace(part))
      return error;
    if (mayNotReturn(part))
      return refuse("an iteration of {0} may never end, and keep the rest from "
                    "being reached",
                    describe(part));
  }
  auto reads = llvm::filter_to_vector(accesses, [&](const Access &access) {
    return llvm::is_contained(repeated, access.op);
  });
  Dependences dependences(loop, std::move(accesses),
                          trustedOverlap(assumeNoAlias), secondHalf);
  bool assumed = false;
  for (const Access &read : reads) {
    auto proof = dependences.proveUndisturbed(
        read, [](const Access &) { return false; },
        [&](const Access &write) {
          return refuse("both halves need {0}, and {1} may change it before "
                        "it is read again",
                        describe(read.op), describe(write.op));
        });
    if (!proof)
      return proof;
    assumed |= *proof;
  }
  auto isInSecond = [&](const Access &access) {
    Operation *op = secondHalf->getBlock()->findAncestorOpInBlock(*access.op);
    return op && !op->isBeforeInBlock(secondHalf);
  };
  auto proof = dependences.proveNoneReversed(
      [&](const Access &first, const Access &second) {
        return isInSecond(first) && !isInSecond(second)
                   ? Disjunction{{dependences.advance(loop) - 1}}
                   : Disjunction();
      });
  if (!proof)
    return proof;
  return *proof || assumed;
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
          addSameIteration(sameSoFar, dependences, a);
        }
        return reversed;
      });
}

} // namespace mlir::assist
