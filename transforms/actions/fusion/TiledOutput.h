// A tensor that a nest of loops builds from tiles.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_TILEDOUTPUT_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_TILEDOUTPUT_H

#include "transforms/actions/fusion/LoopNest.h"

namespace mlir::assist {

/// Each iteration inserts one tile, and each element is in exactly one tile.
struct TiledOutput {
  /// Proves that of `whole`, a result of an scf.for or scf.forall.
  static llvm::Expected<TiledOutput> of(OpResult whole);

  /// The loops and the outermost one's result, which change when they are
  /// rebuilt.
  LoopNest nest() const;
  OpResult whole() const;

  Value tile() const { return insert->getOperand(0); }

  /// Stops carrying the tensor if nothing needs it, and says whether it did.
  bool dropIfUnused(Rewriter &rewriter) const;

  /// The tensor in each loop, outermost first.
  SmallVector<BlockArgument> arguments;
  Operation *insert = nullptr;
  Tile place;

private:
  bool isNeeded() const;
};

} // namespace mlir::assist

#endif
