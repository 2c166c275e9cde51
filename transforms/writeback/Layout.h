// Lays rewritten IR out as text: the ops in order, with the indentation, blank
// lines and comments of the original.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_LAYOUT_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_LAYOUT_H

#include "transforms/writeback/OpText.h"

namespace mlir::assist {

struct LaidOut {
  struct Op {
    /// Empty for an op that is not written out.
    TextRange range;
    /// Whether its own text, apart from its regions, is as it was.
    bool verbatim = false;
  };

  /// Stands in place of the unit's text.
  std::string text;
  /// In the order of `Correspondence::ops`.
  std::vector<Op> ops;
  /// The code between the functions of a group.
  std::vector<TextRange> unread;

  /// Empty for null, and for an op that is not written out.
  TextRange rangeOf(Operation *op, const Correspondence &matches) const;
};

LaidOut layOut(const Correspondence &matches, Reprint reprint);

} // namespace mlir::assist

#endif
