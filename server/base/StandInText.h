// A document's text with stand-ins for its unknown dialects, so that the stock
// server can check and navigate the rest.

#ifndef MLIR_ASSIST_SERVER_BASE_STANDINTEXT_H
#define MLIR_ASSIST_SERVER_BASE_STANDINTEXT_H

#include "server/base/EditedPositions.h"
#include "transforms/reading/UnknownDialects.h"

namespace mlir::assist {

class StandInText {
public:
  StandInText(llvm::StringRef text, const StandIns &standIns);

  /// These convert positions that count bytes.
  Position toEdited(Position position) const {
    return positions.toEdited(position);
  }
  Position toOriginal(Position position) const {
    return positions.toOriginal(position);
  }

  /// As diagnostics, at such positions in the original.
  const Json &notes() const { return hints; }

private:
  EditedPositions positions;
  Json hints = Json::array();
};

/// Takes what the user never wrote out of the stock server's answer. Those
/// answers are prose, so only the reserved name tells what is about a stand-in.
/// In a text without any, that name is the user's, except in lists of dialects.
void hideStandIns(llvm::StringRef method, Json &result, bool hasStandIns);

} // namespace mlir::assist

#endif
