// Applies an action that changes only how the IR is written.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_RESPELL_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_RESPELL_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

struct Respelled : Respelling {
  std::string title;
};

/// The edits have passed the self-check.
llvm::Expected<Respelled> respell(const Action &action, const Site &site,
                                  const Options &options);

/// Where a recipe's `on` puts the cursor: at the first `subject` in the op's
/// own text, or else in the chunk's aliases.
std::optional<size_t> findSubject(const Unit &unit, const SourceOp &op,
                                  StringRef subject);

} // namespace mlir::assist

#endif
