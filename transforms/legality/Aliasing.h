// Which memrefs, and which tensors that become buffers, may share memory.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_ALIASING_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_ALIASING_H

#include "mlir/IR/Value.h"

namespace mlir::assist {

/// In ascending order of danger.
enum class Overlap {
  None,
  /// Only the function's caller could bring it about.
  UnlessAssumed,
  /// The code does not show where the memory comes from.
  Unseen,
  /// The code shows how it can come about.
  Visible,
};

/// Whether two memrefs may have an element in common, by their origins alone.
Overlap overlapOf(Value a, Value b);

/// Whether two different indices of `memref` may be one element.
Overlap selfOverlapOf(Value memref);

/// The value that this one is a view of, or null.
Value viewSourceOf(Value shaped);

/// The memref of which this one is a view, through any number of views.
Value underlyingBuffer(Value memref);

/// The values whose memory a memref or tensor may share, one step back: the
/// source of a view, the init of a result, or what a branch passes on.
SmallVector<Value, 2> storageSourcesOf(Value shaped);

/// Whether `memref` is allocated within `op`, and reaches no other run of it.
bool isPrivateTo(Value memref, Operation *op);

} // namespace mlir::assist

#endif
