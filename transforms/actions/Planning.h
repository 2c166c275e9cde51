// The one way to ask an action for its plan.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_PLANNING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_PLANNING_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// Adds the proofs that every rewrite needs to the action's own.
llvm::Expected<Plan> makePlan(const Action &action, const Site &site,
                              const Options &options);

} // namespace mlir::assist

#endif
