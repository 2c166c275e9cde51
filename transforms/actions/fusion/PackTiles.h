// Packs or unpacks one tile of a tensor. Upstream infers a tile's alignment
// from its size alone.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_PACKTILES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_PACKTILES_H

#include "transforms/actions/fusion/TileBuilder.h"

namespace mlir::assist {

/// Proves that the part of its source at `place` becomes a box in the result of
/// `op`, a pack or unpack. The places that `at` meets must partition the
/// source.
llvm::Error provePackTileable(Operation *op, const Tile &place, Operation *at);

/// Applies `op` to `tile`, which is at `place` in its source, and to a slice of
/// `destination`.
TiledOp buildPackTile(Rewriter &rewriter, Operation *op, Value tile,
                      const Tile &place, const llvm::SmallBitVector &partial,
                      Value destination);

} // namespace mlir::assist

#endif
