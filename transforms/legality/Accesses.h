// The parts of memrefs, and of tensors updated in place, that ops touch.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_ACCESSES_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_ACCESSES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

struct Access {
  Operation *op;
  /// A memref, or the first value of a chain of tensor updates.
  Value buffer;
  bool writes;
  /// The box starts at `map` of `indices`. A null map means anywhere.
  AffineMap map = {};
  SmallVector<OpFoldResult> indices = {}, sizes = {};
};

/// The box that a load, store, slice or transfer touches, or none for other
/// ops.
std::optional<Access> boxAccessOf(Operation *op);

/// Those to memory that outlives an iteration of `loop`. Refuses an effect that
/// is unknown or not on a memref.
llvm::Error collectMemoryAccesses(Operation *loop,
                                  SmallVectorImpl<Access> &accesses);

/// Fails unless `yielded` is `argument` with some boxes replaced, and nothing
/// reads more of it than a box.
LogicalResult collectTensorAccesses(BlockArgument argument, OpOperand &yielded,
                                    SmallVectorImpl<Access> &accesses);

/// The memref of which this one is a view.
Value underlyingBuffer(Value memref);

enum class Overlap { None, Possible, UnlessAssumed };

/// For two different values. `UnlessAssumed` is for memrefs that only the
/// caller could make overlap.
Overlap overlapOf(Value a, Value b);

} // namespace mlir::assist

#endif
