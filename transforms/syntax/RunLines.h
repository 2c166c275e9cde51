// The `// RUN:` lines of a lit test, as far as they can be read without
// running anything.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_RUNLINES_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_RUNLINES_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mlir::assist {

/// One program of a RUN line, with its arguments.
struct RunCommand {
  /// Without their quotes, and without a leading `not`, `env` or `NAME=VALUE`.
  /// Substitutions and redirections stay as they are written. Never empty.
  std::vector<std::string> words;
  /// From its `RUN:` to the end of the last line that continues it.
  TextRange line;
  /// Whether it reads what the command before it prints.
  bool isPiped = false;

  /// Without its folder, and without the version that Debian appends.
  StringRef program() const;
  /// Whether it has `-name` or `--name`, with or without a value.
  bool hasFlag(StringRef name) const;
  /// Each value of a flag that takes one, after `=` or as the next word.
  std::vector<StringRef> valuesOf(StringRef name) const;
};

std::vector<RunCommand> runCommandsIn(StringRef text);

/// The first program that they run and that is neither LLVM's nor a common
/// shell command. Such a tool has its own version of MLIR. Only the first
/// 64 KiB are searched, so that this costs the same in any file.
std::string projectToolOf(StringRef text);

} // namespace mlir::assist

#endif
