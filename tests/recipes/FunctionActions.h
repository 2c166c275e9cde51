// Small actions that use a selection, and add, remove and change functions.
// They prove little, and so are for tests alone.

#ifndef MLIR_ASSIST_TESTS_RECIPES_FUNCTIONACTIONS_H
#define MLIR_ASSIST_TESTS_RECIPES_FUNCTIONACTIONS_H

#include "transforms/actions/Engine.h"

namespace mlir::assist {

/// With `outline`, `inline` and `drop-argument`, and a `careless-` form of each
/// that lacks a reach or a check.
Engine &functionEngine();

} // namespace mlir::assist

#endif
