// Directives that FileCheck will pass over, or stop at.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_DIRECTIVEWARNINGS_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_DIRECTIVEWARNINGS_H

#include "transforms/editing/Fixes.h"

namespace mlir::assist {

struct DirectiveWarning {
  TextRange range;
  std::string message;
  /// For a misspelling.
  std::optional<Fix> fix = {};
  bool isUndefinedUse = false;
};

std::vector<DirectiveWarning> directiveWarnings(const SourceText &source);

/// For the warnings that start at `offset`.
std::vector<Fix> directiveFixesAt(const SourceText &source, size_t offset);

} // namespace mlir::assist

#endif
