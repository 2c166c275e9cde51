// Vector code from upstream's vectorizer, for the forms that it gets right.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_UPSTREAMCODE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_UPSTREAMCODE_H

#include "transforms/actions/Action.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

/// Builds the code before `op`, and returns what replaces its results.
/// `maskedSizes` has one for each loop, or none if no mask is needed.
FailureOr<SmallVector<Value>> buildUpstreamCode(Rewriter &rewriter,
                                                linalg::LinalgOp op,
                                                VectorForm form,
                                                ArrayRef<int64_t> maskedSizes);

/// Whether that code's sums of products may become a vector.contract.
bool canFormContractions(linalg::LinalgOp op, ArrayRef<int64_t> sizes);

} // namespace mlir::assist

#endif
