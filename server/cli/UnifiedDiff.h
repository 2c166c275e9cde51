// The output of --diff.

#ifndef MLIR_ASSIST_SERVER_CLI_UNIFIEDDIFF_H
#define MLIR_ASSIST_SERVER_CLI_UNIFIEDDIFF_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::assist {

/// Writes a patch that `git apply` accepts in the current directory, or nothing
/// if the texts are equal. It has colours if `os` shows them.
void printUnifiedDiff(llvm::raw_ostream &os, llvm::StringRef path,
                      llvm::StringRef before, llvm::StringRef after);

} // namespace mlir::assist

#endif
