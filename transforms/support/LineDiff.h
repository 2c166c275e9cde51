// Differences between two texts, line by line.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_LINEDIFF_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_LINEDIFF_H

#include "transforms/support/Text.h"
#include <vector>

namespace mlir::assist {

/// Lines [oldBegin, oldEnd) became lines [newBegin, newEnd).
struct LineHunk {
  size_t oldBegin, oldEnd, newBegin, newEnd;
};

/// What is left of `before` without the start and end that `after` shares.
TextRange changedRange(llvm::StringRef before, llvm::StringRef after);

/// The longest run of `pairs` whose second members increase.
std::vector<std::pair<size_t, size_t>>
longestIncreasing(llvm::ArrayRef<std::pair<size_t, size_t>> pairs);

/// Splits after each LF, as diff and git do. Lines keep their line break.
std::vector<llvm::StringRef> splitLines(llvm::StringRef text);

/// The hunks in order. Takes about linear time, also for many changes.
std::vector<LineHunk> diffLines(llvm::ArrayRef<llvm::StringRef> before,
                                llvm::ArrayRef<llvm::StringRef> after);

/// Small, sorted edits that turn `before` into `after`. None splits a
/// character or a CRLF.
std::vector<TextEdit> diffAsEdits(llvm::StringRef before,
                                  llvm::StringRef after);

} // namespace mlir::assist

#endif
