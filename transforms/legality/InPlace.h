// Tensors that stand for a buffer which other code can see.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_INPLACE_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_INPLACE_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Refuses an init that is a writable `bufferization.to_tensor`. Once
/// bufferized, the op writes that memref, and would no longer do so.
llvm::Error proveInitCanGo(OpOperand &init);

} // namespace mlir::assist

#endif
