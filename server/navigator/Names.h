// The requests about the name at a position.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_NAMES_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_NAMES_H

#include "server/texts/OpenText.h"

namespace mlir::assist {

/// Null where MLIR's parser has a say.
Json handleCompletion(const OpenText &file, const PositionParams &params);
std::vector<FileRange> handleDefinition(const OpenText &file,
                                        const PositionParams &params);
std::vector<FileRange> handleReferences(const OpenText &file,
                                        const ReferenceParams &params);
Json handleHighlight(const OpenText &file, const PositionParams &params);
llvm::Expected<Json> handlePrepareRename(const OpenText &file,
                                         const PositionParams &params);
llvm::Expected<WorkspaceEdit> handleRename(const OpenText &file,
                                           const RenameParams &params);

} // namespace mlir::assist

#endif
