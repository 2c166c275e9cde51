// Runs upstream code that we do not vouch for, and that tells us nothing of
// what it changes.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_UNCHECKED_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_UNCHECKED_H

#include "transforms/actions/Action.h"
#include "transforms/actions/upstream/Pipeline.h"
#include "transforms/actions/upstream/ScratchModule.h"

namespace mlir::assist {

/// Ends the titles and summaries of such actions.
constexpr llvm::StringLiteral kUnchecked = "upstream's semantics, not checked";

bool isFunction(Operation *op);

/// Runs `work`. If it fails, MLIR's first error is the refusal.
llvm::Error refuseOnError(MLIRContext *context,
                          function_ref<LogicalResult()> work);

struct UpstreamWork {
  /// For messages: "the script".
  StringRef name;
  /// The pipeline or the script.
  StringRef text;
  /// It must `check` the module after each of its stages.
  function_ref<llvm::Error(const ScratchModule &)> run;
};

/// Runs `work`, which may change the function at `site` and nothing else.
/// Refuses the harm to in-place writes, which upstream cannot see.
llvm::Error runUnchecked(Rewriter &rewriter, const Site &site,
                         const UpstreamWork &work);

} // namespace mlir::assist

#endif
