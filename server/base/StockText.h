// A document's text in a form that the stock server gets right.

#ifndef MLIR_ASSIST_SERVER_BASE_STOCKTEXT_H
#define MLIR_ASSIST_SERVER_BASE_STOCKTEXT_H

#include "server/base/EditedPositions.h"

namespace mlir::assist {

/// The stock server crashes on CR, rejects a BOM, splits at `// -----` wherever
/// it stands, reads past a string that the text ends in, and overflows its
/// stack on deep nesting. This text has none of them, and the lines of the
/// original.
struct StockText {
  explicit StockText(llvm::StringRef original);

  /// With the `loc(...)` of ops and arguments blanked. The stock server reports
  /// an error where the location points, and crashes if that is not in the
  /// text.
  std::string withoutLocations() const;

  /// These convert positions that count bytes.
  Position toStock(Position original) const {
    return positions.toEdited(original);
  }
  Position toOriginal(Position stock) const {
    return positions.toOriginal(stock);
  }

  std::string text;
  /// In `text`.
  std::vector<TextRange> locations;
  /// The original offsets of brackets that nest too deeply. Their chunks are
  /// empty lines in `text`.
  std::vector<size_t> tooDeep;

private:
  EditedPositions positions;
};

} // namespace mlir::assist

#endif
