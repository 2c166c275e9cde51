// Whether memory effects let an op run at another time.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_EFFECTS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_EFFECTS_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Whether `op`, or an op in it, may do more to memory than read it.
bool mayWrite(Operation *op);

/// Whether `op` may run where it did not, with any operands. MLIR says so of
/// `remsi` and `tensor.extract` too, which can trap.
bool isSafeToSpeculate(Operation *op);

/// Proves that `op` gives the same results if it runs, any number of times, as
/// part of `target`. `target` comes later, and may be nested in later ops.
llvm::Error proveCanRunAt(Operation *op, Operation *target);

} // namespace mlir::assist

#endif
