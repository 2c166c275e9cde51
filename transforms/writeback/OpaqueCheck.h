// No verifier knows what an opaque op relies on, so a rewrite must leave it
// all as it was.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPAQUECHECK_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPAQUECHECK_H

#include "transforms/writeback/Correspondence.h"

namespace mlir::assist {

/// Refuses a rewrite that changes or erases an opaque op, or that may make one
/// invalid.
llvm::Error checkOpaqueOps(const Correspondence &matches);

} // namespace mlir::assist

#endif
