// The conditions of REQUIRES, UNSUPPORTED, XFAIL and `%if`.

#ifndef MLIR_ASSIST_TRANSFORMS_LIT_CONDITIONS_H
#define MLIR_ASSIST_TRANSFORMS_LIT_CONDITIONS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// `condition` has names of features, in which `{{...}}` is a regular
/// expression, with `true`, `!`, `&&`, `||` and parentheses.
llvm::Expected<bool> evaluateCondition(StringRef condition,
                                       ArrayRef<std::string> features);

} // namespace mlir::assist

#endif
