// A nest of scf.for and scf.forall ops that assembles tensors from tiles.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_LOOPNEST_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_LOOPNEST_H

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/actions/fusion/Shapes.h"

namespace mlir::assist {

/// Outermost first, each directly in the one before. Only the innermost may be
/// an scf.forall.
struct LoopNest {
  SmallVector<LoopLikeOpInterface> loops;

  /// Carries one more tensor through all the loops, which are rebuilt. Its
  /// values are named after `model`. Returns the innermost argument.
  BlockArgument addOutput(Rewriter &rewriter, Value init, Value model);

  /// Puts `tile` into the tensor that `argument` carries. In an scf.for, the
  /// insert goes at the insertion point.
  void writeTile(Rewriter &rewriter, BlockArgument argument, Value tile,
                 const Tile &place, Value model) const;
};

} // namespace mlir::assist

#endif
