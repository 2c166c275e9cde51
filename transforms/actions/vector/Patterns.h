// Runs upstream's vector rewrites on a few chosen ops.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_PATTERNS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_PATTERNS_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// The most points in an iteration space that is handled as vectors. Compile
/// time grows faster than this does.
constexpr int64_t kMaxVectorPoints = 4096;

constexpr llvm::StringLiteral kRoundingNote = "; rounding may change";

/// Applies `patterns` to `ops` and to the ops that they give, and to no others.
void applyPatternsTo(Rewriter &rewriter, ArrayRef<Operation *> ops,
                     RewritePatternSet patterns);

/// Tries `rewrite` on a copy of `op` that stands alone, and says whether it
/// succeeds and gives valid IR. Upstream's preconditions do not tell.
bool succeedsOnCopy(
    Operation *op,
    function_ref<LogicalResult(Rewriter &, Operation *)> rewrite);

} // namespace mlir::assist

#endif
