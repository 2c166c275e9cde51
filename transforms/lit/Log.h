// Reading what a test's commands printed, as lit shows it for either of its
// shells.

#ifndef MLIR_ASSIST_TRANSFORMS_LIT_LOG_H
#define MLIR_ASSIST_TRANSFORMS_LIT_LOG_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mlir::assist {

/// The last RUN line that was started.
struct LastRun {
  /// From 1. It is 0 if the log names none.
  size_t line = 0;
  /// After substitution.
  std::string command;
  /// Without lit's frames and the shell's trace.
  std::string output;
};
LastRun lastRunIn(StringRef log);

/// `FILE:LINE:COLUMN: error: MESSAGE`.
struct PrintedError {
  size_t line, column;
  std::string message;
  /// The next line, which quotes the source, without the blanks around it.
  std::string quote;
  /// The line of FileCheck's input that its notes point to, or 0.
  size_t inputLine = 0;
};
std::vector<PrintedError> errorsAbout(StringRef file, StringRef output);

/// What a shell, `not` or `env` says it cannot find. A path may also be that of
/// a redirection.
std::vector<std::string> missingToolsIn(StringRef output);

} // namespace mlir::assist

#endif
