// A document's text with stand-ins for its unknown dialects, so that the stock
// server can check and navigate the rest.

#ifndef MLIR_ASSIST_SERVER_BASE_STANDINTEXT_H
#define MLIR_ASSIST_SERVER_BASE_STANDINTEXT_H

#include "server/protocol/Positions.h"
#include "transforms/reading/StandIns.h"
#include "transforms/reading/UnknownDialects.h"

namespace mlir::assist {

class StandInText {
public:
  StandInText(std::string text, StandIns standIns);

  /// These convert positions that count bytes.
  Position toEdited(Position position) const;
  Position toOriginal(Position position) const;

  /// As diagnostics, at such positions in the original.
  Json notes() const;

private:
  PositionMap originalPositions() const;
  PositionMap editedPositions() const;

  std::string original;
  EditedText edited;
  LineIndex originalLines, editedLines;
  std::vector<StandIns::Note> found;
};

/// Takes what the user never wrote out of the stock server's answer.
void hideStandIns(llvm::StringRef method, Json &result);

} // namespace mlir::assist

#endif
