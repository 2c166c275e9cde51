// Names the values of vector code for their roles.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_VECTORNAMES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_VECTORNAMES_H

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

/// Asks for `%a_role`, whether `from` is `%a`, `%a_tile` or `%a_vec`.
void nameInRole(Value value, ValueName from, const Twine &role);

/// The name of the op's result at `index`, or of the memref that it writes.
ValueName outputName(Operation *op, unsigned index);

/// Names those of `ops` that have no name. They must be in order, and compute
/// `result`.
void nameVectorCode(ArrayRef<Operation *> ops, ValueName result);

} // namespace mlir::assist

#endif
