// What an index is known to be a multiple of.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_ALIGNMENT_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_ALIGNMENT_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::assist {

/// False if it is not known. `factor` must be positive.
bool isMultipleOf(OpFoldResult index, int64_t factor);

} // namespace mlir::assist

#endif
