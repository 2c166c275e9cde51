// Lines, to and from byte offsets.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_LINEINDEX_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_LINEINDEX_H

#include "transforms/support/Text.h"

namespace mlir::assist {

/// Where the lines of a text start. They count from 0, and end in LF, CRLF or
/// CR.
class LineIndex {
public:
  explicit LineIndex(llvm::StringRef text = {});

  /// Follows an edit that put `newSize` bytes in place of `replaced` and gave
  /// `text`. It scans only the new bytes.
  void update(llvm::StringRef text, TextRange replaced, size_t newSize);

  size_t size() const { return starts.size(); }
  size_t startOf(size_t line) const { return starts[line]; }
  size_t lineAt(size_t offset) const;

private:
  std::vector<size_t> starts{0};
};

} // namespace mlir::assist

#endif
