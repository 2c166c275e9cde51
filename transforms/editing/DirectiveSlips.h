// Comments that look like directives, but that FileCheck passes over:
// `CHEKC:`, `CHECK-NXT:`, `CHECK-NEXT` without its colon, or another prefix.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_DIRECTIVESLIPS_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_DIRECTIVESLIPS_H

#include "transforms/syntax/Directives.h"

namespace mlir::assist {

struct Slip {
  enum Kind { Misspelt, NoColon, OtherPrefix };

  Kind kind;
  /// What it would be. Its tag has the colon, if there is one.
  Directive directive;
  /// The tag that was meant, with its colon. Empty for `OtherPrefix`.
  std::string meant = {};
  /// False if it may as well be prose, such as `INPUT: a matrix`.
  bool isSure = true;
};

/// The line that starts at `lineBegin` must have no directive of `prefixes`.
std::optional<Slip> slipOn(StringRef text, size_t lineBegin,
                           const Prefixes &prefixes);

/// The tag of `prefixes`, with its colon, that `word` is a slip of the pen for.
/// Empty if there is none.
std::string nearestTag(StringRef word, const Prefixes &prefixes);

} // namespace mlir::assist

#endif
