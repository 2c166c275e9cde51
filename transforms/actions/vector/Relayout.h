// Vector code for linalg.pack and linalg.unpack: a read, a transpose between
// two shape casts, and a write. The transfers themselves pad and cut.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_RELAYOUT_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_RELAYOUT_H

#include "transforms/actions/Action.h"
#include "transforms/legality/LoopSizeBounds.h"

namespace mlir::assist {

class Relayout {
public:
  /// Proves that vectors can hold the elements and the inner tiles.
  static llvm::Expected<Relayout> of(Operation *op);

  /// For the outer dimensions of the packed tensor.
  ArrayRef<SizeRange> outerBounds() const {
    return ArrayRef(packedBounds).take_front(plainBounds.size());
  }
  uint64_t tileElements() const;

  /// The result of `op`, from vectors whose outer dimensions are this long.
  Value build(Rewriter &rewriter, Operation *op,
              ArrayRef<int64_t> outerSizes) const;

private:
  SmallVector<SizeRange> plainBounds, packedBounds;
  SmallVector<int64_t> tiles;
  /// For each dimension of the packed tensor, the plain one that it is part of.
  SmallVector<int64_t> origins;
};

} // namespace mlir::assist

#endif
