// Where the new texts of several files go: the flags --diff, -w and --check.

#ifndef MLIR_ASSIST_SERVER_CLI_TEXTOUTPUT_H
#define MLIR_ASSIST_SERVER_CLI_TEXTOUTPUT_H

#include "server/cli/SourceFile.h"
#include "server/cli/UnifiedDiff.h"
#include "llvm/Support/CommandLine.h"

namespace mlir::assist {

class TextOutput {
public:
  TextOutput(llvm::cl::sub sub, llvm::cl::cat category,
             llvm::StringRef checkDescription);

  /// Fails if the flags exclude each other.
  llvm::Error start(llvm::ArrayRef<std::string> files);
  /// Takes each file's new text, changed or not.
  llvm::Error deliver(const SourceFile &file, const std::string &newText);

  llvm::cl::opt<bool> diff, write, check;

private:
  bool hasSeveral = false, hasPrinted = false;
  std::optional<UnifiedDiff> patch;
};

} // namespace mlir::assist

#endif
