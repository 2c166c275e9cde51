// What the core's tests share.

#ifndef MLIR_ASSIST_TESTS_CORE_SUPPORT_H
#define MLIR_ASSIST_TESTS_CORE_SUPPORT_H

#include "mlir/Support/LLVM.h"
#include "transforms/actions/Engine.h"
#include "transforms/document/Document.h"

namespace mlir::assist {

Engine &testEngine();

std::string readFile(const std::string &path);
std::string replaceAll(StringRef text, StringRef from, StringRef to);

/// Expects the file to hold `actual`; with UPDATE_GOLDENS set, makes it so.
void expectGolden(const std::string &path, const std::string &actual);

/// All the lines, each marked with a blank, `-` or `+`.
std::string fullDiff(StringRef before, StringRef after);

/// See tests/cases/README.md.
struct Case {
  /// "unroll/running-total"
  std::string name;
  std::string text;

  static std::vector<Case> all();

  /// The rest of the line that starts with `// key: `.
  StringRef header(StringRef key) const;
  StringRef action() const { return header("action").split(' ').first; }

  /// Runs the action on `input`, which is the text in some form.
  llvm::Expected<Change> change(const std::string &input) const;
  /// The same, but returns the edited text.
  llvm::Expected<std::string> apply(const std::string &input) const;
};

} // namespace mlir::assist

#endif
