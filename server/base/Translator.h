// Converts messages between the client's terms and the stock server's.

#ifndef MLIR_ASSIST_SERVER_BASE_TRANSLATOR_H
#define MLIR_ASSIST_SERVER_BASE_TRANSLATOR_H

#include "server/base/StockText.h"

namespace mlir::assist {

/// The two sides differ in a document's URI, its columns and its line breaks.
/// Positions in other files are left alone.
struct Translator {
  void toStock(Json &value) const;
  void toClient(Json &value) const;

  PositionMap client;
  const StockText &stock;
  const std::string &clientUri;
  const std::string &stockUri;
};

} // namespace mlir::assist

#endif
