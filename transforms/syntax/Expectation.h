// The `expected-error@+1 {{...}}` comments of --verify-diagnostics, and the
// lines that they point at.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_EXPECTATION_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_EXPECTATION_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/LineIndex.h"
#include <optional>

namespace mlir::assist {

struct Expectation {
  TextRange comment;
  /// `expected-error` or `expected-note-re`.
  TextRange tag;
  /// `@+1` or `@above`. If it means its own line, where one would go.
  TextRange designator;
  /// What is between the outer braces.
  TextRange message;
  /// Where the indentation of the line that it points at ends, if there is one.
  std::optional<size_t> target;

  /// `error`, `warning`, `remark` or `note`. `text` holds the comment.
  StringRef severity(StringRef text) const;
  bool isRegex(StringRef text) const { return tag.in(text).ends_with("-re"); }
  /// The `{{...}}` within the message of an `-re`.
  std::vector<TextRange> regexes(StringRef text) const;
  bool matches(StringRef text, StringRef diagnostic) const;
};

/// That on the line that starts at `lineBegin`, without its target.
std::optional<Expectation> expectationOn(StringRef text, size_t lineBegin);

/// Sets the targets. `expectations` are all those of `text`, in order.
void findTargets(StringRef text, const LineIndex &lines,
                 MutableArrayRef<Expectation> expectations);

std::vector<Expectation> expectationsIn(StringRef text);

} // namespace mlir::assist

#endif
