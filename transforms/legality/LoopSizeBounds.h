// Limits on the loops of a linalg op whose shapes are dynamic.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_LOOPSIZEBOUNDS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_LOOPSIZEBOUNDS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::assist {

/// The most times that each loop can run; dynamic where that is not known.
SmallVector<int64_t> loopSizeBounds(linalg::LinalgOp op);

} // namespace mlir::assist

#endif
