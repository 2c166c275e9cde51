// The one assumption that a user can grant to a proof.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_NOALIAS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_NOALIAS_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

constexpr char kAssumeNoAlias[] = "assume-no-alias";
/// As a user reads it, after "assuming".
constexpr char kNoAliasAssumption[] = "that the arguments do not alias";

OptionSpec assumeNoAliasOption();

/// An entry without the assumption and one with it if `relevant`, else none.
Presets presetsWithAndWithoutAssumption(bool relevant);

/// If `assumed`, marks the plan and says so in its title and summary.
Plan assumingNoAliasIf(bool assumed, Plan plan);

} // namespace mlir::assist

#endif
