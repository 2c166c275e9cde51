// What exists from `initialize` on.

#ifndef MLIR_ASSIST_SERVER_ROUTER_SESSION_H
#define MLIR_ASSIST_SERVER_ROUTER_SESSION_H

#include "server/process/Setup.h"
#include "server/router/Checker.h"
#include "server/router/Recovery.h"
#include "server/router/ToolSettings.h"

namespace mlir::assist {

struct Session {
  Session(const Setup &setup, const ClientOptions &options, Client &client);

  /// Ignores a method that is not about documents or settings.
  void notify(llvm::StringRef method, const Json &params, bool lossy);
  /// Takes note of a notification that could not be handled. If it had text for
  /// a document, that document gets no edits until it is sent whole.
  void dropped(const Envelope &envelope, const std::string &reason);
  void advance();
  bool isIdle() const {
    return base.isIdle() && navigator.isIdle() && worker.isIdle() &&
           runner.isIdle() && tracer.isIdle() && checker.isIdle();
  }

  const ClientOptions options;
  const bool isScripted, hasBaseServer;
  Client &client;
  Documents documents;
  Recovery workerRecovery, baseRecovery;
  Child base;
  Child navigator;
  Child worker;
  Child runner;
  Child tracer;
  Checker checker;
  bool hoverPreviews = options.hoverPreviews;
  std::vector<std::string> folders = options.folders;
  ToolSettings toolSettings{options.settings};

private:
  void close(const std::string &uri);
};

} // namespace mlir::assist

#endif
