// A project's own language server, as --base-server names it.

#ifndef MLIR_ASSIST_SERVER_BASE_OUTSIDESERVER_H
#define MLIR_ASSIST_SERVER_BASE_OUTSIDESERVER_H

#include "server/base/Backend.h"
#include "server/process/Program.h"
#include <set>

namespace mlir::assist {

/// It is started when a call needs it, unless a start has failed before.
class OutsideServer : public Backend {
public:
  /// `timeLimit` holds for each answer.
  OutsideServer(std::string path, std::chrono::milliseconds timeLimit)
      : path(std::move(path)), timeLimit(timeLimit) {}

  Json parse(const std::string &uri, std::string text) override;
  void close(const std::string &uri) override;
  Reply call(llvm::StringRef method, Json params) override;

private:
  void ensureStarted();
  void start();
  Reply request(llvm::StringRef method, Json params);
  /// Passes over other notifications, and declines the server's requests.
  Json waitFor(llvm::function_ref<bool(const Json &)> matches);
  [[noreturn]] void lose(const std::string &what);

  std::string path;
  std::chrono::milliseconds timeLimit;
  std::unique_ptr<Program> program;
  std::optional<std::string> startFailure;
  std::set<std::string> openUris;
  int64_t lastId = 0;
  /// Of all documents, so that the diagnostics which follow a close are not
  /// taken for those of the next open.
  int64_t lastVersion = 0;
};

} // namespace mlir::assist

#endif
