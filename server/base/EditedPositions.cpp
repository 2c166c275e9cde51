#include "server/base/EditedPositions.h"

namespace mlir::assist {

EditedPositions::EditedPositions(llvm::StringRef original,
                                 llvm::ArrayRef<TextEdit> edits,
                                 llvm::StringRef edited)
    : map(edits) {
  if (edits.empty())
    return;
  originalLines.emplace(original);
  editedLines.emplace(edited);
}

static size_t offsetOf(const LineIndex &lines, Position position) {
  size_t line = position.line;
  size_t offset = lines.startOf(line) + position.character;
  return line + 1 < lines.size() ? std::min(offset, lines.startOf(line + 1) - 1)
                                 : offset;
}

static Position positionOf(const LineIndex &lines, size_t offset) {
  size_t line = lines.lineAt(offset);
  return {line, offset - lines.startOf(line)};
}

Position EditedPositions::toEdited(Position position) const {
  if (!originalLines)
    return position;
  if (position.line >= originalLines->size())
    return {editedLines->size(), 0};
  return positionOf(*editedLines,
                    map.forward(offsetOf(*originalLines, position)));
}

Position EditedPositions::toOriginal(Position position) const {
  if (!editedLines)
    return position;
  if (position.line >= editedLines->size())
    return {originalLines->size(), 0};
  return positionOf(*originalLines,
                    map.backward(offsetOf(*editedLines, position)));
}

} // namespace mlir::assist
