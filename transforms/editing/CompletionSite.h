// What is being typed at a cursor. MLIR's parser completes only at the start of
// a token, and does not tell a name that is being given from one that is used.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_COMPLETIONSITE_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_COMPLETIONSITE_H

#include "transforms/support/Text.h"
#include <optional>

namespace mlir::assist {

struct CompletionSite {
  /// What a candidate replaces. It ends at the cursor.
  TextRange typed;
  /// Where MLIR's parser knows the candidates.
  size_t parserOffset = 0;
  /// `%` or `^`, if all candidates must start with it.
  llvm::StringRef sigil = {};
  /// Whether an op may start here, and whether nothing else may.
  bool mayBeOp = false, mustBeOp = false;
  /// Such as `arith.`, if `typed` is the rest of an op's name.
  llvm::StringRef dialectPrefix = {};
  /// Whether only blanks follow on the line.
  bool endsLine = false;
};

/// Nothing in a comment, a string or a number, or where the user makes up a
/// name.
std::optional<CompletionSite> findCompletionSite(llvm::StringRef text,
                                                 size_t cursor);

} // namespace mlir::assist

#endif
