// Passes tiles out of the loops within an scf.forall. A thread inserts just one
// slice, so it first collects its tiles in a part of the tensor.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_THREADPART_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_THREADPART_H

#include "transforms/actions/fusion/LoopNest.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::assist {

class ThreadPart {
public:
  /// Finds a box in `sliced` for each thread that holds all its tiles at
  /// `place`, and proves the boxes disjoint and in bounds. The scf.forall is at
  /// `depth` in `nest`, and `at` runs once for each tile.
  static llvm::Expected<ThreadPart> find(const LoopNest &nest, unsigned depth,
                                         OpResult sliced, const Tile &place,
                                         Operation *at);

  /// Whether the threads have the same part of `result`, which is of the op
  /// that gives `sliced`.
  bool isShared(OpResult result) const;

  /// As `LoopNest::addOutput`, but the inner loops carry only the part.
  BlockArgument addOutput(Rewriter &rewriter, LoopNest &nest, Value init,
                          OpResult result) const;

  /// Where a tile of `result` is in the part.
  Tile placeWithin(Rewriter &rewriter, OpResult result, Tile place) const;

private:
  /// The dimension of `box` that limits this one of `result`, if any.
  std::optional<unsigned> limitOf(OpResult result, unsigned dim) const;

  unsigned depth = 0;
  OpResult sliced;
  /// Only its `partial` dimensions count. The part spans the others.
  Tile box;
  llvm::SmallBitVector partial;
};

} // namespace mlir::assist

#endif
