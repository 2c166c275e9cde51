// Puts a new constant where a person would: with the others, and in order.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_CONSTANTORDER_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_CONSTANTORDER_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// Moves `constant` up its block to the nearest constants, or if none is near,
/// above the ops before it that are new.
void moveAmongConstants(Operation *constant,
                        function_ref<bool(Operation *)> isNew);

} // namespace mlir::assist

#endif
