// The output of --diff.

#ifndef MLIR_ASSIST_SERVER_CLI_UNIFIEDDIFF_H
#define MLIR_ASSIST_SERVER_CLI_UNIFIEDDIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <filesystem>

namespace mlir::assist {

/// Prints the `@@` groups of a diff, without its header.
void printHunks(llvm::StringRef before, llvm::StringRef after);

/// Prints a patch for `git apply` or `patch -p1`, in colour on a terminal.
/// Neither takes a path that leaves the folder that it runs in, so paths start
/// at the current folder, or at the nearest above it that holds all the files.
class UnifiedDiff {
public:
  explicit UnifiedDiff(llvm::ArrayRef<std::string> paths);

  /// Prints nothing if the texts are equal.
  void print(const std::string &path, llvm::StringRef before,
             llvm::StringRef after);

private:
  /// Where the patch applies: nothing, `..`, `../..` and so on.
  std::filesystem::path base;
  bool hasPrinted = false;
};

} // namespace mlir::assist

#endif
