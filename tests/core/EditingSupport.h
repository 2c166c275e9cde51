// What the tests of the editing features share.

#ifndef MLIR_ASSIST_TESTS_CORE_EDITINGSUPPORT_H
#define MLIR_ASSIST_TESTS_CORE_EDITINGSUPPORT_H

#include "tests/core/Support.h"
#include "transforms/checking/Checker.h"
#include "transforms/reading/ContextPool.h"
#include <gmock/gmock.h>

namespace mlir::assist {

/// A text, and the offset of the `¦` that was in it.
struct Marked : SourceText {
  explicit Marked(const std::string &text)
      : SourceText(
            [](StringRef name) { return testEngine().contexts().knows(name); },
            replaceAll(text, "¦", "")),
        cursor(text.find("¦")) {}

  size_t cursor;
};

/// Each as "LINE: SEVERITY: TEXT: MESSAGE".
inline std::vector<std::string> describe(const SourceText &source,
                                         ArrayRef<Finding> findings) {
  const char *severities[] = {"error", "warning", "hint", "unused"};
  std::vector<std::string> lines;
  for (const Finding &it : findings)
    lines.push_back(llvm::formatv(
        "{0}: {1}: {2}: {3}", source.tree().lineAt(it.range.begin),
        severities[it.severity], it.range.in(source.text()), it.message));
  return lines;
}

/// The errors and warnings, which must be the same with CRLF and a BOM.
inline std::vector<std::string> problemsIn(const std::string &text) {
  auto find = [](const std::string &input) {
    Marked source(input);
    std::vector<Finding> found =
        DocumentChecker().check(testEngine().contexts(), source);
    llvm::erase_if(found,
                   [](auto &it) { return it.severity >= Finding::Hint; });
    return describe(source, found);
  };
  std::vector<std::string> problems = find(text);
  EXPECT_EQ(find(kByteOrderMark.str() + replaceAll(text, "\n", "\r\n")),
            problems);
  return problems;
}

} // namespace mlir::assist

#endif
