// Quick fixes that the text alone suffices for.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_FIXES_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_FIXES_H

#include "transforms/editing/SourceText.h"

namespace mlir::assist {

struct Fix {
  std::string title;
  /// Sorted and disjoint.
  std::vector<TextEdit> edits;
  /// Whether an editor may apply it without asking which.
  bool isPreferred = false;
};

/// For an error at `offset`: the nearest name in place of each that the op
/// there has and that is not defined, and today's spelling of an old op.
std::vector<Fix> fixesAt(const SourceText &source, size_t offset);

/// The known name that is most like the undefined value, label, symbol or alias
/// `token`. Empty if none has half of its letters.
std::string nearestName(const SourceText &source, Token token);

} // namespace mlir::assist

#endif
