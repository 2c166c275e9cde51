// Splits a loop into a main loop and the epilogue that finishes its work.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_LOOPSPLITTING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_LOOPSPLITTING_H

#include "transforms/actions/loops/LoopEditing.h"

namespace mlir::assist {

/// What the main loop is cut down to.
struct Split {
  /// A multiple of this many iterations.
  uint64_t factor = 1;
  /// Only iterations that have a whole step before the upper bound.
  bool wholeSteps = false;
};

/// Whether it is an affine.for whose lower bound is a maximum that depends on
/// an outer loop. No affine map can use the value of such a bound.
bool startsAtMovingMaximum(Loop loop);

/// How many iterations the main loop keeps, where that is known.
std::optional<uint64_t> mainTripCount(Loop loop, Split split);

/// Whether the main loop surely keeps all the iterations.
bool leavesNothingOver(Loop loop, Split split);

/// Shortens `loop`, and returns the copies after it that run the rest. There is
/// one, but an affine bound that is a minimum or maximum may need one for each
/// term. A narrow counter must be able to hold `split.factor` steps.
SmallVector<Loop> splitOffEpilogue(Rewriter &rewriter, Loop loop, Split split);

/// Unrolls by `factor`, where `replicate` makes the body do that many
/// iterations. Sets the handles `main` and `epilogue`, and returns a summary.
std::string unrollWithEpilogue(Rewriter &rewriter, Loop loop, uint64_t factor,
                               function_ref<void()> replicate);

} // namespace mlir::assist

#endif
