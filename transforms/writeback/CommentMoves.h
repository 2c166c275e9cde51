// Moves comments from one line of a text to another.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_COMMENTMOVES_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_COMMENTMOVES_H

#include "transforms/reading/Unit.h"

namespace mlir::assist {

struct CommentMove {
  enum Side { Above, Beside, Below };

  TextRange comment;
  Side side;
  /// On the line that it goes to. Unless it goes above, that line must end in a
  /// line break, and to go beside it, it must have no comment.
  size_t to;
};

/// Sorted edits of `text`, which stands in place of the text of `unit`.
/// Comments that go to one place keep the order of `moves`.
std::vector<TextEdit> moveComments(const Unit &unit, StringRef text,
                                   ArrayRef<CommentMove> moves);

} // namespace mlir::assist

#endif
