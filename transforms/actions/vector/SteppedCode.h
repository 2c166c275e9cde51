// Vector code for a linalg op with a window, a gather or an ordered reduction.
//
// Upstream takes only a few 1-D convolutions and builds their bodies anew, and
// may take a gather for a contiguous read. Here the op's own body is copied.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_STEPPEDCODE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_STEPPEDCODE_H

#include "transforms/actions/Action.h"
#include "transforms/legality/LanePlan.h"

namespace mlir::assist {

/// Builds the code at the insertion point, and returns what replaces the op's
/// results. All its reads come before its writes.
SmallVector<Value> buildSteppedCode(Rewriter &rewriter, linalg::LinalgOp op,
                                    const LanePlan &plan);

} // namespace mlir::assist

#endif
