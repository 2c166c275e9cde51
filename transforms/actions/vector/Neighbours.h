// What may be folded together with freshly vectorized code. Upstream's patterns
// take every tensor for a value, though one may stand for a buffer.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_NEIGHBOURS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_NEIGHBOURS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/actions/Action.h"

namespace mlir::assist {

/// The reads and inserts of the op's results that may merge with its writes.
SmallVector<Operation *> foldableUsers(DestinationStyleOpInterface op);

/// A vector read of what a vector write gave folds to the written vector, in
/// the stock passes too. Proves that this would be harmless for the buffers
/// behind the op's operands and results.
llvm::Error proveForwardingHarmless(DestinationStyleOpInterface op);

/// Bufferization gives an op a copy of an init that another operand shares,
/// but vector code reads first and needs none. Proves that no buffer would be
/// overwritten that the op leaves alone.
llvm::Error proveNoNewWriteInPlace(DestinationStyleOpInterface op);

/// Calls `fold`, which may change `ops` and the ops that it makes, and keeps it
/// from erasing a write to a buffer whose result is unused.
void keepingWritesInPlace(Rewriter &rewriter, ArrayRef<Operation *> ops,
                          function_ref<void()> fold);

} // namespace mlir::assist

#endif
