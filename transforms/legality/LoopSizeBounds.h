// Limits on the loops of a linalg op whose shapes are dynamic.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_LOOPSIZEBOUNDS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_LOOPSIZEBOUNDS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::assist {

/// How many times a loop can run.
struct SizeRange {
  int64_t least = 0;
  /// Dynamic where no limit is known.
  int64_t most = ShapedType::kDynamic;
};

SmallVector<SizeRange> loopSizeBounds(linalg::LinalgOp op);

/// The same for a dimension of a tensor or memref.
SizeRange sizeBounds(Value shaped, int64_t dim);

} // namespace mlir::assist

#endif
