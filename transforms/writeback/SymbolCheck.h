// A unit lacks most of its file's symbols and their users, so no verifier sees
// whether a rewrite of functions leaves the rest valid.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_SYMBOLCHECK_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_SYMBOLCHECK_H

#include "transforms/writeback/Correspondence.h"

namespace mlir::assist {

/// Refuses a rewrite that changes or removes a function but not all its uses,
/// or that gives a function a name that is taken.
llvm::Error checkSymbols(const Correspondence &matches);

} // namespace mlir::assist

#endif
