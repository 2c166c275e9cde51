// Updates the commonest ops that earlier versions of MLIR spelled otherwise.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_OLDSPELLINGS_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_OLDSPELLINGS_H

#include "transforms/editing/Fixes.h"

namespace mlir::assist {

/// None unless `op` is one of them. A second fix updates all in the text.
std::vector<Fix> updatesOf(const SourceText &source, const SyntaxNode &op);

} // namespace mlir::assist

#endif
