// Completion of the passes that a RUN line gives to an `opt` tool.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_PASSNAMES_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_PASSNAMES_H

#include "server/texts/OpenText.h"

namespace mlir::assist {

/// Null unless the name of a pass may be typed at `offset`.
Json completePassName(const OpenText &file, size_t offset);

} // namespace mlir::assist

#endif
