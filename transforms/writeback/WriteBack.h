// Turns any rewrite of a unit into small, checked text edits. See
// docs/write-back.md.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_WRITEBACK_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_WRITEBACK_H

#include "transforms/reading/Unit.h"
#include "transforms/writeback/Expectations.h"

namespace mlir::assist {

struct WrittenBack {
  /// In the document.
  std::vector<TextEdit> edits;
  /// Where each op that was asked for stands once these edits are made. An op
  /// that is not written out has an empty range.
  std::vector<TextRange> ranges;
  /// For `renumberExpectations`, which is due once all units are edited.
  MovedTargets targets;
};

/// Up to this many ops, the self-check reads the whole unit back.
constexpr size_t kWholeCheckOps = 2000;

/// `expectations` are those of the whole document. Gives an internal error,
/// never edits, if the self-check fails.
llvm::Expected<WrittenBack> writeBack(const Draft &draft,
                                      ArrayRef<Expectation> expectations,
                                      ArrayRef<Operation *> locate = {},
                                      size_t wholeCheckOps = kWholeCheckOps);

} // namespace mlir::assist

#endif
