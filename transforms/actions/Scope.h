// The option of the actions that work on a function or on all of its chunk.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_SCOPE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_SCOPE_H

#include "transforms/actions/Options.h"

namespace mlir::assist {

constexpr char kScope[] = "scope";
constexpr char kFunctionScope[] = "function", kModuleScope[] = "module";

inline OptionSpec scopeOption() {
  return {.name = kScope,
          .type = OptionSpec::Choice,
          .description = "What to work on; auto takes the module if needed",
          .fallback = "auto",
          .choices = {"auto", kFunctionScope, kModuleScope}};
}

} // namespace mlir::assist

#endif
