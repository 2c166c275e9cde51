// A server process, and the client's side of LSP.

#ifndef MLIR_ASSIST_SERVER_CLI_CONNECTION_H
#define MLIR_ASSIST_SERVER_CLI_CONNECTION_H

#include "server/Setup.h"
#include "server/cli/SourceFile.h"
#include "server/protocol/Process.h"

namespace mlir::assist {

/// Positions count UTF-8 bytes, and the server never starts its base child.
class Connection {
public:
  /// `settings` are further initializationOptions.
  static llvm::Expected<Connection> start(const Setup &setup,
                                          Json settings = nullptr);
  Connection(Connection &&) = default;
  ~Connection();

  /// Returns the TextDocumentIdentifier.
  Json open(const SourceFile &file);
  void close(const SourceFile &file);
  /// Waits for the reply.
  llvm::Expected<Json> call(llvm::StringRef method, Json params);

  /// `call` in two halves, for a caller that waits on several channels. One
  /// request may be open at a time.
  void send(llvm::StringRef method, Json params);
  std::optional<Reply> takeReply();

  const Channel &channel() const { return server->channel(); }

private:
  explicit Connection(std::unique_ptr<Process> server)
      : server(std::move(server)) {}

  std::unique_ptr<Process> server;
  int64_t lastId = 0;
};

} // namespace mlir::assist

#endif
