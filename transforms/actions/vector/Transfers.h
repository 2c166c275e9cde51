// Repairs the transfers of upstream's vectorizer that would lower wrongly, or
// not at all.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_TRANSFERS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_TRANSFERS_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// If `op` transfers a tensor of integers that a vector packs more tightly than
/// memory does, makes it transfer a copy with whole bytes instead. It must
/// start at the tensor's origin, and write all that its map can reach.
void transferWholeBytes(Rewriter &rewriter, Operation *op);

/// Turns a transfer of a vector of rank 0 into a scalar access. The stock
/// passes lower it only if the tensor or memref has rank 0 too.
void populateScalarTransferPatterns(RewritePatternSet &patterns);

} // namespace mlir::assist

#endif
