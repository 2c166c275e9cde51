// What is being typed at a cursor. It is read backwards from there, since the
// tree needs what follows: until its `=` is typed, `%new` is an operand of the
// op above, and an op's arguments are uses until it has a region.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_COMPLETIONSITE_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_COMPLETIONSITE_H

#include "transforms/syntax/SyntaxTree.h"
#include <optional>

namespace mlir::assist {

struct CompletionSite {
  /// What a candidate replaces. It ends at the cursor.
  TextRange typed;
  /// Where MLIR's parser knows the candidates.
  size_t parserOffset = 0;
  /// One of `%^@#!`, if the token at the cursor starts with it.
  llvm::StringRef sigil = {};
  /// Whether an op may start here, and whether nothing else may.
  bool mayBeOp = false, mustBeOp = false;
  /// Such as `arith.`, if `typed` is the rest of a dialect's name.
  llvm::StringRef dialectPrefix = {};
  /// Whether only blanks follow on the line.
  bool endsLine = false;
};

/// Nothing in a comment, a string or a number, or where the user makes up a
/// name.
std::optional<CompletionSite> findCompletionSite(llvm::StringRef text,
                                                 size_t cursor);

/// As little as MLIR's parser needs to know what may come at an offset.
struct OpAtHand {
  /// The op around it up to its `{`, which may let ops leave out their dialect.
  std::string opening;
  /// The op that may go on at the offset, up to there and with empty regions.
  std::string text;
};

OpAtHand opAtHand(const SyntaxTree &tree, size_t offset);

} // namespace mlir::assist

#endif
