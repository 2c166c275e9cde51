// Makes one list of the checks of several FileCheck commands. A line on which
// they agree gets a prefix that they share, and any other one of their own.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_SHAREDPREFIXES_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_SHAREDPREFIXES_H

#include "transforms/updating/Check.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

struct RunChecks {
  std::vector<std::string> prefixes;
  std::vector<Check> checks;
  /// For a message: "the FileCheck on line 2".
  std::string name;
};

/// Under its prefixes, each run finds exactly its own checks in the result.
/// Refuses if there is no prefix that could tell two of them apart. If it can,
/// it uses each of `required`, since FileCheck rejects a prefix without checks.
llvm::Expected<std::vector<Check>>
sharePrefixes(ArrayRef<RunChecks> runs, ArrayRef<std::string> required);

} // namespace mlir::assist

#endif
