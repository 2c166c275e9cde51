// Builds the part of an op that computes one tile.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_TILEBUILDER_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_TILEBUILDER_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/actions/fusion/Shapes.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::assist {

/// A box in an op's iteration space.
struct IterationTile : Tile {
  explicit IterationTile(unsigned loops) : tiled(loops) {
    offsets.resize(loops);
    sizes.resize(loops);
    steps.resize(loops, 1);
  }

  /// The other loops run whole, and their offsets and sizes may be null.
  llvm::SmallBitVector tiled;
};

struct TiledOp {
  /// The op that does the computing.
  Operation *op;
  SmallVector<Value> values;
  /// Where each value belongs in its result.
  SmallVector<Tile> places;
};

/// The dimensions of `tensor` that `place` may not span.
llvm::SmallBitVector partialDimensions(Value tensor, const Tile &place);

/// The iterations of `op` that touch `place` in `tensor`, which it indexes with
/// `map`. Refuses unless they form a tile that can be built.
llvm::Expected<IterationTile> iterationTileOf(linalg::LinalgOp op, Value tensor,
                                              AffineMap map, const Tile &place);

/// The number of times that each of the op's loops runs.
SmallVector<OpFoldResult> loopSizesOf(Rewriter &rewriter, Operation *op);

/// Builds the tile at the insertion point. `destinations` has, for each result,
/// a whole tensor to take the tile's init from, or null for the op's own.
llvm::Expected<TiledOp> buildTile(Rewriter &rewriter, Operation *op,
                                  IterationTile tile, ValueRange destinations);

/// The same for an op other than a linalg op, from a box in its only result.
llvm::Expected<TiledOp> buildResultTile(Rewriter &rewriter, Operation *op,
                                        const Tile &place, Value destination);

} // namespace mlir::assist

#endif
