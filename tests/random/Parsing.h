// Asks MLIR about the text of a program.

#ifndef MLIR_ASSIST_TESTS_RANDOM_PARSING_H
#define MLIR_ASSIST_TESTS_RANDOM_PARSING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::assist {

const DialectRegistry &upstreamDialects();
MLIRContext &parsingContext();

/// Null if there is an error, which then goes to `error`.
OwningOpRef<ModuleOp> parseUnverified(StringRef text, std::string &error);
/// Also false for some undefined shapes and slices that the verifier lets pass.
bool isValid(StringRef text);

/// Whether some call could pass overlapping buffers, which would make the
/// user's word that they do not alias false.
bool passesSeveralBuffers(StringRef text);

/// Whether a linalg op has a memref operand that another op makes. If that op
/// were opaque, a false `parallel` iterator would rightly be trusted.
bool hasLinalgOnViews(StringRef text);

} // namespace mlir::assist

#endif
