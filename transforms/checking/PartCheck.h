// The diagnostics of one function, or of the code between functions.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_PARTCHECK_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_PARTCHECK_H

#include "transforms/checking/Cutout.h"
#include "transforms/checking/Finding.h"

namespace mlir::assist {

struct PartCheck {
  /// `part` is the function or chunk. `tool` is the project's that the file is
  /// for, or empty. The ranges are in the cutout.
  std::vector<Finding> run();

  ContextPool &pool;
  const SourceText &source;
  const SyntaxNode &part;
  const Cutout &cutout;
  StringRef tool;
};

} // namespace mlir::assist

#endif
