// Tensors that stand for a buffer which other code can see. Once bufferized, an
// op reads or writes that buffer when it runs, whenever the tensor was made.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_INPLACE_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_INPLACE_H

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// An op's use of a memref by way of a tensor operand.
struct BufferUse {
  OpOperand *operand;
  Value memref;
  /// The `to_tensor` or `to_buffer` that ties the two together.
  Operation *link;
  bool writes;
};

/// Those of `op` itself, not of the ops in it.
SmallVector<BufferUse, 0> bufferUsesOf(Operation *op);

/// The memref that an op with this init writes in place, or null.
Value bufferWrittenThrough(OpOperand &init);

/// Whether `op`, or an op in it, writes such a buffer.
bool writesInPlace(Operation *op);

/// Whether `tensor` is one of `ancestors`, or a part or later state of one.
bool derivesFrom(Value tensor, ValueRange ancestors);

/// Refuses if the op would no longer write a buffer without this init.
llvm::Error proveInitCanGo(OpOperand &init);

/// Refuses if the op writes a buffer through an init, and a collapsed view of
/// that might be a copy.
llvm::Error proveInitsCanCollapse(DestinationStyleOpInterface op);

} // namespace mlir::assist

#endif
