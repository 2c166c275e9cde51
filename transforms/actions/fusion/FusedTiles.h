// Tidies the tiles of producers once they are in a loop nest.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_FUSEDTILES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_FUSEDTILES_H

#include "transforms/actions/fusion/LoopNest.h"

namespace mlir::assist {

/// Gives `tile` a tensor.empty of its own size for each init that is a slice of
/// a larger tensor whose elements it does not need.
void shrinkTemporaries(Rewriter &rewriter, Operation *tile);

/// Moves `tile`, and what it needs, out of the inner loops of `nest` that it
/// does not depend on.
void hoistTile(Rewriter &rewriter, const LoopNest &nest, Operation *tile);

/// How often `outermost` and the loops in it compute the same `tile`, as in
/// "171 times". Empty for once, and for a fill.
std::string describeRepeats(Operation *outermost, Operation *tile);

} // namespace mlir::assist

#endif
