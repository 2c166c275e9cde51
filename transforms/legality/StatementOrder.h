// Proves that the statements of a nest can become linalg ops, one after
// another.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_STATEMENTORDER_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_STATEMENTORDER_H

#include "transforms/legality/NestForm.h"

namespace mlir::assist {

/// Says whether the form or the proof needed `assumeNoAlias`.
llvm::Expected<bool> proveStatementsSeparable(Operation *nest,
                                              const NestForm &form,
                                              bool assumeNoAlias);

} // namespace mlir::assist

#endif
