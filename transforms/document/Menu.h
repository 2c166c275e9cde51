// Asks the actions what they offer.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_MENU_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_MENU_H

#include "transforms/actions/Engine.h"
#include "transforms/document/Answers.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// The entries for `op` alone: the enabled ones, then the near misses.
std::vector<MenuEntry> entriesFor(const Engine &engine, const Unit &unit,
                                  const SourceOp &op, size_t end = 0);

/// The entries for the op under the cursor, then for the loops around it. `end`
/// is that of the selection.
std::vector<MenuEntry> menuAt(const Engine &engine, const Unit &unit,
                              const SourceOp &op, size_t end, bool exhaustive);

} // namespace mlir::assist

#endif
