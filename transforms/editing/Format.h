// Indents a text by its regions, and trims its lines. Line breaks, and all that
// stands between the first and the last token of a line, stay as they are.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_FORMAT_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_FORMAT_H

#include "transforms/editing/SourceText.h"

namespace mlir::assist {

/// Sorted edits for the lines that `range` touches. Each replaces blanks with
/// spaces.
std::vector<TextEdit> formatLines(const SourceText &source, TextRange range);

std::string formatted(const SourceText &source);

} // namespace mlir::assist

#endif
