// Rewrites the FileCheck directives of a test from what its tools printed. It
// works on text alone, and runs nothing.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_UPDATECHECKS_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_UPDATECHECKS_H

#include "transforms/syntax/RunLines.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// A FileCheck command that takes its directives from the test, and its input.
struct CheckedOutput {
  RunCommand fileCheck;
  StringRef text;
  /// For a message: "the FileCheck on line 2".
  std::string name;
};

struct CheckUpdate {
  /// The whole test.
  std::string text;
  /// "@matmul", "chunk 2" or "the file".
  std::string subject;
  /// How many directives the subject now has.
  size_t count = 0;
  /// If the subject is not all: `text` with the other directives switched off.
  std::optional<std::string> textOfSubject;
};

/// Updates the function or the chunk at `offset`, or else all. No FileCheck has
/// seen the result yet.
llvm::Expected<CheckUpdate> updateChecks(StringRef test,
                                         ArrayRef<CheckedOutput> outputs,
                                         std::optional<size_t> offset = {});

} // namespace mlir::assist

#endif
