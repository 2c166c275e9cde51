#include "server/base/StockServer.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "server/protocol/Types.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/thread.h"
#include <sys/socket.h>
#include <unistd.h>

namespace mlir::assist {

/// Returns our end of the new thread's stdin and stdout.
static int startThread(DialectRegistry &registry) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
    llvm::reportFatalInternalError("cannot connect to MLIR's language server");
  dup2(sockets[1], STDIN_FILENO);
  dup2(sockets[1], STDOUT_FILENO);

  // It parses a command line of its own, with a --log as ours has.
  llvm::cl::ResetCommandLineParser();
  // Enough for kMaxBracketDepth, whatever `ulimit -s` says.
  constexpr unsigned kStackBytes = 16 << 20;
  llvm::thread(std::optional(kStackBytes), [&registry] {
    char name[] = "mlir-assist", log[] = "--log=error";
    char *argv[] = {name, log, nullptr};
    _exit(llvm::failed(MlirLspServerMain(2, argv, registry)));
  }).detach();
  return sockets[0];
}

StockServer::StockServer(DialectRegistry &registry)
    : channel(startThread(registry)) {
  call("initialize", {{"capabilities", Json::object()}});
}

Json StockServer::exchange(const Json &message) {
  channel.send(message);
  std::optional<Frame> frame = channel.receive();
  if (!frame || frame->error)
    llvm::reportFatalInternalError("cannot read from MLIR's language server");
  return std::move(frame->message);
}

Json StockServer::parse(const std::string &uri, std::string text) {
  Json published = exchange(
      makeNotification("textDocument/didOpen", DidOpenParams{{uri, 0, text}}));
  return std::move(published["params"]["diagnostics"]);
}

void StockServer::close(const std::string &uri) {
  exchange(makeNotification("textDocument/didClose", DocumentParams{{uri}}));
}

Reply StockServer::call(llvm::StringRef method, Json params) {
  return Reply::fromResponse(
      exchange(makeRequest(0, method, std::move(params))));
}

} // namespace mlir::assist
