// MlirLspServerMain on a thread, behind blocking calls.

#ifndef MLIR_ASSIST_SERVER_BASE_STOCKSERVER_H
#define MLIR_ASSIST_SERVER_BASE_STOCKSERVER_H

#include "server/base/Backend.h"
#include "server/protocol/Channel.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::assist {

/// It owns stdin and stdout and never stops, so a process can have one.
class StockServer : public Backend {
public:
  explicit StockServer(DialectRegistry &registry);

  Json parse(const std::string &uri, std::string text) override;
  void close(const std::string &uri) override;
  Reply call(llvm::StringRef method, Json params) override;

private:
  /// The stock server sends one message for each of ours.
  Json exchange(const Json &message);

  Channel channel;
};

} // namespace mlir::assist

#endif
