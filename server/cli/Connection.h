// A server process, and the client's side of LSP.

#ifndef MLIR_ASSIST_SERVER_CLI_CONNECTION_H
#define MLIR_ASSIST_SERVER_CLI_CONNECTION_H

#include "server/cli/SourceFile.h"
#include "server/process/Process.h"
#include "server/process/Setup.h"

namespace mlir::assist {

/// Positions count UTF-8 bytes, and no diagnostics come unasked.
class Connection {
public:
  /// `settings` are further initializationOptions.
  static llvm::Expected<Connection> start(const Setup &setup,
                                          Json settings = nullptr);
  Connection(Connection &&) = default;
  ~Connection();

  DocumentId open(const SourceFile &file);
  void close(const SourceFile &file);
  /// Waits for the reply.
  llvm::Expected<Json> call(llvm::StringRef method, Json params);
  /// `call` for a job. A terminal shows its progress, and `onOutput` gets each
  /// part of the result as it comes.
  llvm::Expected<Json> runJob(llvm::StringRef method, Json params,
                              llvm::function_ref<void(const Json &)> onOutput);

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
  /// Takes the token and the value of a `$/progress`.
  std::function<void(const Json &, const Json &)> onProgress;
};

} // namespace mlir::assist

#endif
