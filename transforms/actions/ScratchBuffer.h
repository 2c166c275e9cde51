// Memory for what an action computes on the way.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_SCRATCHBUFFER_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_SCRATCHBUFFER_H

#include "mlir/IR/Builders.h"

namespace mlir::assist {

/// A buffer that lasts from the insertion point to `lastUser`. A small one is
/// on the stack, made once for all the sequential loops around it. Any other
/// is allocated here, and freed after `lastUser`.
Value buildScratchBuffer(OpBuilder &builder, ArrayRef<OpFoldResult> sizes,
                         Type element, Operation *lastUser);

} // namespace mlir::assist

#endif
