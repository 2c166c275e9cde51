// Upstream says what it made of an op only through locations. This turns them
// into hints for write-back.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_LINEAGE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_LINEAGE_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// The functions of the text that the code in `function` was made from.
SmallVector<Operation *> originalsOf(Operation *function);

/// Where ops of other kinds have taken an op's place in `root`, gives them its
/// comments and the names of its results.
void traceLineage(Operation *root);

} // namespace mlir::assist

#endif
