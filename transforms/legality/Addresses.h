// Where an access lies in the buffer behind its view, and when two accesses are
// to the same element.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_ADDRESSES_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_ADDRESSES_H

#include "transforms/legality/Iterations.h"

namespace mlir::assist {

struct Address {
  /// Stands for the memref or tensor that the coordinates index. Those of
  /// different frames, or of a null one, say nothing of each other.
  const void *frame = nullptr;
  SmallVector<IndexModel::Cases> coordinates;
  /// Whether the frame's strides are only trusted to keep its elements apart.
  bool isAssumed = false;
};

/// Follows the element at `indices` back through views, as far as they can be
/// modelled. There is no frame if it changes within the model's scope, or if
/// different coordinates may be one element with an overlap worse than
/// `trusted`.
Address addressOf(IndexModel &model, Value shaped,
                  SmallVector<IndexModel::Cases> indices, Overlap trusted);

/// The part of `context` where `a` may equal `b`. It knows that `row * n + col`
/// gives the row and the column away if `context` has `0 <= col < n`.
Disjunction whereEqual(Iterations &iterations, const IndexModel::Cases &a,
                       const IndexModel::Cases &b, const Disjunction &context);

} // namespace mlir::assist

#endif
