// Asks the actions what they offer.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_MENU_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_MENU_H

#include "transforms/actions/Engine.h"
#include "transforms/document/Answers.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// The transformations of `op` alone: the enabled ones, then the near misses.
std::vector<MenuEntry> entriesFor(const Engine &engine, const Unit &unit,
                                  const SourceOp &op, size_t end = 0);

/// The refactorings of `op` alone.
std::vector<MenuEntry> refactoringsFor(const Engine &engine, const Unit &unit,
                                       const SourceOp &op);

/// The refactorings at a cursor in an alias's definition. `op` is any of its
/// chunk.
std::vector<MenuEntry> menuInAlias(const Engine &engine, const Unit &unit,
                                   const SourceOp &op, size_t offset);

/// The transformations of the op under the cursor, then those of the loops
/// around it, then the refactorings.
std::vector<MenuEntry> menuAt(const Engine &engine, const Unit &unit,
                              Cursor cursor, MenuSize size);

} // namespace mlir::assist

#endif
