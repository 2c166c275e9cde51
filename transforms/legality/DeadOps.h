// Which ops have no effect but their results.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_DEADOPS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_DEADOPS_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Proves that nothing shows whether `op` ran, if its results are unused: it
/// ends, and at most reads or allocates memory. Undefined behaviour, such as a
/// division by zero, is assumed not to happen.
llvm::Error proveCanGoIfUnused(Operation *op);

inline bool hasOnlyUnusedResults(Operation *op) {
  return op->getNumResults() > 0 && op->use_empty();
}

} // namespace mlir::assist

#endif
