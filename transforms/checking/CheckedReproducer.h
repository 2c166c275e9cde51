// A reproducer whose types come from MLIR, and which MLIR has checked.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_CHECKEDREPRODUCER_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_CHECKEDREPRODUCER_H

#include "transforms/checking/Inspector.h"
#include "transforms/reducing/Reproducer.h"

namespace mlir::assist {

class DocumentChecker;

/// `checker` is that of `source`. An error that `source` has may stay, since it
/// may be the very thing to reproduce.
llvm::Expected<Reproducer>
extractCheckedReproducer(ContextPool &pool, Inspector &inspector,
                         DocumentChecker &checker, const SourceText &source,
                         size_t offset, size_t depth);

} // namespace mlir::assist

#endif
