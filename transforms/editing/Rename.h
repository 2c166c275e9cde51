// Renaming that cannot change what any name stands for.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_RENAME_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_RENAME_H

#include "transforms/editing/Entity.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// The name at `offset`, or why no new name for it would be safe.
llvm::Expected<Entity> prepareRename(const SourceText &source, size_t offset);

/// `newName` may come with or without its sigil.
llvm::Expected<std::vector<TextEdit>> rename(const SourceText &source,
                                             size_t offset, StringRef newName);

} // namespace mlir::assist

#endif
