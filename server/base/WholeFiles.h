// Gives a language server whole documents: a project's own for all that it
// serves, and MLIR's for bytecode.

#ifndef MLIR_ASSIST_SERVER_BASE_WHOLEFILES_H
#define MLIR_ASSIST_SERVER_BASE_WHOLEFILES_H

#include "server/base/Backend.h"
#include "server/base/StockText.h"
#include "server/texts/OpenText.h"

namespace mlir::assist {

class WholeFiles {
public:
  explicit WholeFiles(Backend &server) : server(server) {}

  void close(const std::string &uri);
  /// In the client's terms. These may throw as `Backend` does.
  Json diagnostics(const OpenText &file);
  Reply call(const OpenText &file, StringRef method, Json params);
  /// After the server was lost.
  void forgetParses();
  /// After an edit.
  void forgetParse(const std::string &uri);

private:
  struct Copy {
    std::string stockUri;
    /// Set once the server has parsed this text.
    std::optional<StockText> stock;
    /// In the server's terms.
    Json diagnostics;
  };

  std::string chooseStockUri(const std::string &uri);
  const Copy &parse(const OpenText &file);

  Backend &server;
  std::map<std::string, Copy> copies;
  unsigned aliases = 0;
};

} // namespace mlir::assist

#endif
