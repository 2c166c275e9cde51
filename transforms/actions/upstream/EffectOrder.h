// Upstream's affine passes, and some transform ops, overlook an op whose
// effects are unknown. This finds out afterwards.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_EFFECTORDER_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_EFFECTORDER_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Runs `work`. Refuses unless each effect in the functions of `module` then
/// happens between the same opaque ops and calls as before.
llvm::Error keepingEffectOrder(Operation *module,
                               function_ref<llvm::Error()> work);

} // namespace mlir::assist

#endif
