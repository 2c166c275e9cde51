// The text of a command on its way to bash.

#ifndef MLIR_ASSIST_TRANSFORMS_LIT_SHELLTEXT_H
#define MLIR_ASSIST_TRANSFORMS_LIT_SHELLTEXT_H

#include "transforms/lit/Substitutions.h"

namespace mlir::assist {

/// One word for a POSIX shell, whatever `text` holds.
std::string shellQuoted(StringRef text);

/// Puts `watcher` before each FileCheck that is meant to pass, and escapes what
/// lit's own shell takes as text: `-pass-pipeline=any(cse)` and `grep #map`.
std::string adaptToBash(StringRef command, StringRef watcher);

struct UnknownSubstitution {
  std::string name;
  /// False where it may be meant as it is: `grep %arg0`, or `%tout` for a file
  /// beside `%t`.
  bool isCertain;
};
std::vector<UnknownSubstitution>
unknownSubstitutionsIn(StringRef command, const Substitutions &known);

} // namespace mlir::assist

#endif
