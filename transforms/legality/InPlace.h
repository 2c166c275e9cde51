// Tensors that stand for a buffer which other code can see. Once bufferized, an
// op reads or writes that buffer when it runs, whenever the tensor was made.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_INPLACE_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_INPLACE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// An op's use of a memref by way of a tensor operand.
struct BufferUse {
  OpOperand *operand;
  /// A memref, or the tensor that a `materialize_in_destination` must write.
  Value memref;
  /// That op, or the `to_tensor` or `to_buffer` that ties the two together.
  Operation *link;
  bool writes;
};

/// Those of `op` itself, not of the ops in it.
SmallVector<BufferUse, 0> bufferUsesOf(Operation *op);

/// Whether an op that read `tensor` would read a buffer.
bool isBackedByBuffer(Value tensor);

/// The memref that an op with this init writes in place, or null.
Value bufferWrittenThrough(OpOperand &init);

/// Whether different elements of `init` may be one element of that memref.
bool mayWriteElementTwice(OpOperand &init);

/// Whether `op`, or an op in it, uses such a buffer, or writes one.
bool usesBuffers(Operation *op);
bool writesInPlace(Operation *op);

/// The links of the buffers that the ops in `op` write in place.
DenseSet<Operation *> linksWrittenIn(Operation *op);

/// Whether `tensor` is a view or a state of the buffer of one of `links`.
bool isBackedBy(Value tensor, const DenseSet<Operation *> &links);

/// Whether `tensor` is one of `ancestors`, or a part or later state of one.
bool derivesFrom(Value tensor, ValueRange ancestors);

/// If a view or a loop's init is read after its buffer was overwritten in
/// place, bufferization copies either what is read or what is overwritten, and
/// any edit of the function may change which. Refuses if it has such a read.
llvm::Error proveNoCopyInDoubt(Operation *function);

/// Whether `op` could write a buffer from `to_tensor` in place, but gets a copy
/// since the old tensor is used after it.
bool isDeniedItsBuffer(Operation *op);

/// Refuses if the op would no longer write a buffer without this init.
llvm::Error proveInitCanGo(OpOperand &init);

/// Whether `input` and `init` are one tensor under identity maps in parallel
/// loops. Only then does bufferization let an op read a buffer that it writes.
bool isPlainUpdate(linalg::LinalgOp op, OpOperand &input, OpOperand &init);

/// Refuses if the op or a `to_buffer` reads a buffer that the op writes, since
/// an edit would decide whether it is copied. A plain update passes if the edit
/// `keepsItPlain`.
llvm::Error proveUpdateStaysInPlace(linalg::LinalgOp op, bool keepsItPlain);

/// Refuses if `tensor` stands for a buffer and has other uses than one reshape.
/// Which of the two is the view decides which of their users gets a copy.
llvm::Error proveCanBecomeView(Value tensor);

/// Refuses if the op writes a buffer through an init, and a collapsed view of
/// that might be a copy.
llvm::Error proveInitsCanCollapse(DestinationStyleOpInterface op);

} // namespace mlir::assist

#endif
