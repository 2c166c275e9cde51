// What MLIR's .td files say of each upstream op.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_OPREFERENCE_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_OPREFERENCE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::assist {

struct OpReference {
  llvm::StringRef name, summary;
  /// Its assembly format. An op with a parser of its own has the first example
  /// of its description instead, if there is one.
  llvm::StringRef syntax, example;
};

/// Sorted by name.
std::vector<OpReference> upstreamOps(llvm::StringRef prefix);
std::optional<OpReference> findUpstreamOp(llvm::StringRef name);

} // namespace mlir::assist

#endif
