// In the custom form of an unknown op, `@name` may be a use or a definition.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_SYMBOLDEFINERS_H
#define MLIR_ASSIST_TRANSFORMS_READING_SYMBOLDEFINERS_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// Whether `op` has a symbol's name, or is opaque and mentions a symbol that
/// nothing at the level of the functions defines.
bool mayDefineSymbol(Operation *op);

/// The first such op in `op`, or null.
Operation *findSymbolDefiner(Operation *op);

} // namespace mlir::assist

#endif
