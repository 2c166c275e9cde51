// The parts of comments that mean something to lit, FileCheck or
// --verify-diagnostics. A misspelt directive stays a plain comment.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_TESTCOLOURS_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_TESTCOLOURS_H

#include "transforms/editing/SourceText.h"

namespace mlir::assist {

struct Colour {
  enum Kind { Tag, Program, Definition, Variable, Regex, Message, Bracket };

  TextRange range;
  Kind kind;
};

/// Those of the lines that touch `range`: sorted, disjoint, and each within one
/// line.
std::vector<Colour> testColoursIn(const SourceText &source, TextRange range);

} // namespace mlir::assist

#endif
