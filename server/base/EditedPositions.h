// Carries positions that count bytes from one side of some edits to the other.

#ifndef MLIR_ASSIST_SERVER_BASE_EDITEDPOSITIONS_H
#define MLIR_ASSIST_SERVER_BASE_EDITEDPOSITIONS_H

#include "server/protocol/Positions.h"
#include "transforms/support/OffsetMap.h"

namespace mlir::assist {

/// It keeps neither text. A position past the end of its line means that end.
class EditedPositions {
public:
  EditedPositions() = default;
  EditedPositions(llvm::StringRef original, llvm::ArrayRef<TextEdit> edits,
                  llvm::StringRef edited);

  Position toEdited(Position position) const;
  Position toOriginal(Position position) const;

private:
  OffsetMap map;
  /// Unset if there are no edits.
  std::optional<LineIndex> originalLines, editedLines;
};

} // namespace mlir::assist

#endif
