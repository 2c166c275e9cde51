// Freeing large IR.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_ERASEQUICKLY_H
#define MLIR_ASSIST_TRANSFORMS_READING_ERASEQUICKLY_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// Erases what it can within `op`, last op first. MLIR's own destructors read a
/// large function from end to end once for each level of nesting.
/// Returns whether nothing is left there that has a use.
bool eraseQuickly(Operation *op);

} // namespace mlir::assist

#endif
