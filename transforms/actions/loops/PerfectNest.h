// Two loops of one kind with nothing between them.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_PERFECTNEST_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_PERFECTNEST_H

#include "transforms/actions/loops/LoopEditing.h"

namespace mlir::assist {

/// The only loop directly in `outer`, or null.
Loop onlyChildLoop(Loop outer);

/// The child loop, if its bounds are fixed, it carries just what `outer`
/// carries, and the ops beside it can all go before `outer`.
llvm::Expected<Loop> perfectlyNestedChild(Loop outer);

/// The same for the last loop of `nest`, with regard to all its loops.
llvm::Expected<Loop> nextInNest(ArrayRef<Loop> nest);

/// Moves those ops out.
void clearAroundChild(Rewriter &rewriter, Loop outer, Loop inner);

/// Raises the step of `inner` to 1 before the nest. It may be anything if one
/// of the `outers` is empty, and would then no longer go unused.
void keepStepPositive(Rewriter &rewriter, Loop inner, ArrayRef<Loop> outers);

} // namespace mlir::assist

#endif
