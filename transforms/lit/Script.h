// The directives that lit itself reads, with their continuations joined.

#ifndef MLIR_ASSIST_TRANSFORMS_LIT_SCRIPT_H
#define MLIR_ASSIST_TRANSFORMS_LIT_SCRIPT_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"

namespace mlir::assist {

struct LitDirective {
  enum Kind {
    Run,
    Define,
    Redefine,
    Requires,
    Unsupported,
    XFail,
    AllowRetries,
    End
  };
  Kind kind;
  /// What follows the keyword, with `%(line)` replaced. It ends in a backslash
  /// if no line continues it.
  std::string value;
  /// Of its first line, from 1.
  size_t line;
  /// Of each of its lines, from the keyword on.
  std::vector<TextRange> pieces;
};

/// As in lit, a keyword counts wherever it stands in a line, up to `END.`.
std::vector<LitDirective> litDirectivesIn(StringRef text);

} // namespace mlir::assist

#endif
