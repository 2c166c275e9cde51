// Makes the types of slices static once their sizes are constants.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_STATICSIZES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_STATICSIZES_H

#include "transforms/actions/Rewriter.h"

namespace mlir::assist {

/// `ops` come in the order of the text. They change in place, and so keep their
/// text and handles. A user that needs the old type gets a cast.
void makeSizesStatic(Rewriter &rewriter, ArrayRef<Operation *> ops);

} // namespace mlir::assist

#endif
