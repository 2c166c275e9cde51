// What the client said in `initialize`.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_CLIENTOPTIONS_H
#define MLIR_ASSIST_SERVER_PROTOCOL_CLIENTOPTIONS_H

#include "server/protocol/Limits.h"
#include "server/protocol/Positions.h"
#include <chrono>

namespace mlir::assist {

struct ClientOptions {
  /// Reads InitializeParams.
  static llvm::Expected<ClientOptions> parse(const Json &params);

  // Capabilities.
  Encoding encoding = Encoding::Utf16;
  bool applyEdit = false;
  bool documentChanges = false;
  bool codeActionLiterals = false;
  bool resolvesEdits = false;
  bool disabledActions = false;
  bool markdownHover = false;
  bool markdownCompletion = false;
  bool hierarchicalSymbols = false;

  // Initialization options.
  bool diagnostics = true;
  bool hoverPreviews = true;
  bool hoverCommands = false;
  std::chrono::milliseconds timeLimit = std::chrono::seconds(30);
  size_t maxFileBytes = kDefaultMaxFileBytes;
};

} // namespace mlir::assist

#endif
