// What the client said in `initialize`.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_CLIENTOPTIONS_H
#define MLIR_ASSIST_SERVER_PROTOCOL_CLIENTOPTIONS_H

#include "server/protocol/Limits.h"
#include "server/protocol/Types.h"
#include <chrono>

namespace mlir::assist {

struct ClientOptions {
  /// Reads InitializeParams.
  static llvm::Expected<ClientOptions> parse(const Json &params);

  /// In the form that the client supports.
  WorkspaceEdit makeEdit(DocumentId document, const PositionMap &positions,
                         llvm::ArrayRef<TextEdit> edits) const;

  // Capabilities.
  Encoding encoding = Encoding::Utf16;
  bool applyEdit = false;
  bool documentChanges = false;
  bool codeActionLiterals = false;
  bool resolvesEdits = false;
  bool disabledActions = false;
  bool fadesUnused = false;
  bool markdownHover = false;
  bool markdownCompletion = false;
  bool hierarchicalSymbols = false;
  /// Who carries out the command of a test's code lens.
  enum class TestCommand { Nobody, Client, Server };
  TestCommand testCommand = TestCommand::Nobody;
  size_t mostFolds = SIZE_MAX;
  /// The URIs of the workspace's folders at the start.
  std::vector<std::string> folders;

  // Initialization options.
  bool diagnostics = true;
  bool hoverPreviews = true;
  bool hoverCommands = false;
  /// The initialization options as they came.
  Json settings;
  std::chrono::milliseconds timeLimit = std::chrono::seconds(30);
  size_t maxFileBytes = kDefaultMaxFileBytes;
};

} // namespace mlir::assist

#endif
