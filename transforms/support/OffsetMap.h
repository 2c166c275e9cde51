// Carries offsets from one side of some edits to the other.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_OFFSETMAP_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_OFFSETMAP_H

#include "transforms/support/Text.h"

namespace mlir::assist {

/// An offset goes with the byte at it. One in replaced text goes to the start
/// of the replacement.
class OffsetMap {
public:
  /// `edits` must be sorted and must not overlap.
  explicit OffsetMap(llvm::ArrayRef<TextEdit> edits = {});

  size_t forward(size_t offset) const { return carry(offset, before, after); }
  size_t backward(size_t offset) const { return carry(offset, after, before); }
  /// The result takes in nothing that was inserted at either end.
  TextRange forward(TextRange range) const;

private:
  static size_t carry(size_t offset, llvm::ArrayRef<TextRange> from,
                      llvm::ArrayRef<TextRange> to);

  /// The two sides of each edit.
  std::vector<TextRange> before, after;
};

} // namespace mlir::assist

#endif
