// The parts of memrefs, and of tensors updated in place, that ops touch.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_ACCESSES_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_ACCESSES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "transforms/legality/Aliasing.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

struct Access {
  Operation *op;
  /// A memref, or the first value of a chain of tensor updates.
  Value buffer;
  bool writes;
  /// The box starts at `map` of `indices`. A null map means anywhere in the
  /// underlying buffer, and a null size the whole dimension.
  AffineMap map = {};
  SmallVector<OpFoldResult> indices = {}, sizes = {};
  /// Whether a box that passes the end of a row goes on in the next one.
  bool overruns = false;
  /// If the op gets at the memref by way of a tensor (see InPlace.h): its
  /// operand, and the op that ties that to the memref.
  OpOperand *tensor = nullptr;
  Operation *link = nullptr;
};

/// The box that a load, store, slice or transfer touches, or none for other
/// ops.
std::optional<Access> boxAccessOf(Operation *op);

/// The vector.mask around `op`, or else `op`.
Operation *wrapperOf(Operation *op);

/// Whether `op` is a tensor.insert_slice that just gives its source, since that
/// has the shape of its destination.
bool insertsWhole(Operation *op);

/// Whether the two move the same box in the same layout, whatever their
/// buffers.
bool isRoundTrip(const Access &read, const Access &write);

/// Adds those of `op` and the ops in it, but for memory that is private to it.
/// Refuses an effect that is unknown or not on a memref.
llvm::Error collectMemoryAccesses(Operation *op,
                                  SmallVectorImpl<Access> &accesses);

/// Fails unless `yielded` is `argument` with some boxes replaced, and nothing
/// reads more of it than a box.
LogicalResult collectTensorAccesses(BlockArgument argument, OpOperand &yielded,
                                    SmallVectorImpl<Access> &accesses);

/// Whether the two may be to the same memory, whatever their boxes.
Overlap overlapOf(const Access &a, const Access &b);

} // namespace mlir::assist

#endif
