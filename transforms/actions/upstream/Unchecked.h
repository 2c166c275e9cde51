// Runs upstream code that we do not vouch for, and that tells us nothing of
// what it changes.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_UNCHECKED_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_UNCHECKED_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// Ends the titles and summaries of such actions.
constexpr llvm::StringLiteral kUnchecked = "upstream's semantics, not checked";

bool isFunction(Operation *op);

/// Runs `work`, which may change `function` in place and nothing around it.
/// MLIR's error, or invalid IR, is a refusal.
llvm::Error runUnchecked(Rewriter &rewriter, Operation *function,
                         function_ref<LogicalResult()> work);

} // namespace mlir::assist

#endif
