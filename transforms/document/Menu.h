// Asks the actions what they offer.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_MENU_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_MENU_H

#include "transforms/document/Document.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// The entries for `op` alone: the enabled ones, then the near misses.
std::vector<MenuEntry> entriesFor(const Engine &engine, const Unit &unit,
                                  const SourceOp &op);

/// The entries for the op under the cursor, then for the loops around it.
std::vector<MenuEntry> menuAt(const Engine &engine, const Unit &unit,
                              const SourceOp &op, bool exhaustive);

} // namespace mlir::assist

#endif
