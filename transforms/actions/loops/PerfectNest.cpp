#include "transforms/actions/loops/PerfectNest.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

Loop onlyChildLoop(Loop outer) {
  auto loops = llvm::filter_to_vector(llvm::make_pointer_range(*bodyOf(outer)),
                                      isCountedLoop);
  return loops.size() == 1 ? cast<Loop>(loops.front()) : Loop();
}

llvm::Expected<Loop> perfectlyNestedChild(Loop outer) {
  Loop inner = onlyChildLoop(outer);
  if (!inner || inner->getName() != outer->getName())
    return refuse("{0} does not hold exactly one loop of its own kind",
                  describe(outer));
  auto isFixed = [&](Value value) {
    return !isa<BlockArgument>(value) || outer.isDefinedOutsideOfLoop(value);
  };
  for (Operation &op : bodyOf(outer)->without_terminator())
    if (&op != inner &&
        (!isSafeToSpeculate(&op) || !llvm::all_of(op.getOperands(), isFixed) ||
         !op.isBeforeInBlock(inner)))
      return refuse("{0} stands between the two loops", describe(&op));
  if (!llvm::all_of(inner->getOperands().drop_back(inner->getNumResults()),
                    isFixed))
    return refuse("the bounds of {0} depend on the outer loop",
                  describe(inner));
  if (!llvm::equal(inner.getInits(), outer.getRegionIterArgs()) ||
      !llvm::equal(inner->getResults(),
                   bodyOf(outer)->getTerminator()->getOperands()))
    return refuse("the two loops do not carry the same values");
  for (BlockArgument argument : outer.getRegionIterArgs())
    if (!argument.hasOneUse())
      return refuse("the inner loop reads {0}, which stays fixed while it runs",
                    describe(argument));
  return inner;
}

llvm::Expected<Loop> nextInNest(ArrayRef<Loop> nest) {
  auto inner = perfectlyNestedChild(nest.back());
  if (!inner)
    return inner;
  auto isFixed = [outer = nest.front()](Value value) mutable {
    return !isa<BlockArgument>(value) || outer.isDefinedOutsideOfLoop(value);
  };
  for (Operation &op : bodyOf(nest.back())->without_terminator()) {
    bool isInner = &op == *inner;
    if (!llvm::all_of(
            op.getOperands().drop_back(isInner ? op.getNumResults() : 0),
            isFixed))
      return refuse(isInner ? "the bounds of {0} depend on an outer loop"
                            : "{0} stands between the two loops",
                    describe(&op));
  }
  return inner;
}

void clearAroundChild(Rewriter &rewriter, Loop outer, Loop inner) {
  while (Operation *op =
             inner->getPrevNode() ? &bodyOf(outer)->front() : nullptr)
    rewriter.moveOpBefore(op, outer);
}

void keepStepPositive(Rewriter &rewriter, Loop inner, ArrayRef<Loop> outers) {
  auto loop = dyn_cast<scf::ForOp>(*inner);
  if (!loop || staticStep(loop) || llvm::all_of(outers, surelyRuns))
    return;
  rewriter.setInsertionPoint(outers.front());
  Location loc = rewriter.getUnknownLoc();
  Value step = loop.getStep(), one = counterConstant(rewriter, loop, 1);
  Value positive =
      loop.getUnsignedCmp()
          ? Value(arith::MaxUIOp::create(rewriter, loc, step, one))
          : Value(arith::MaxSIOp::create(rewriter, loc, step, one));
  suggestName(positive, loop.getInductionVar(), "step");
  rewriter.modifyOpInPlace(loop, [&] { loop.setStep(positive); });
}

} // namespace mlir::assist
