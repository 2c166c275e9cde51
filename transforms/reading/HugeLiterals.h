// Text that the parser is given in place of what it should not read.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_HUGELITERALS_H
#define MLIR_ASSIST_TRANSFORMS_READING_HUGELITERALS_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"
#include <vector>

namespace mlir::assist {

/// Opens the resource name of every stand-in.
constexpr llvm::StringLiteral kLiteralStandInPrefix = "mlir_assist_literal_";

/// Edits that turn each huge `dense<...>` into a `dense_resource` named after
/// its contents. Write-back reuses the text, so the values are never needed.
std::vector<TextEdit> literalStandIns(StringRef code);

} // namespace mlir::assist

#endif
