#include "server/router/Session.h"
#include "server/base/Base.h"
#include "server/jobs/Runner.h"
#include "server/jobs/trace/Tracer.h"
#include "server/navigator/Navigator.h"
#include "server/worker/Worker.h"

using namespace std::chrono_literals;

namespace mlir::assist {

Session::Session(const Setup &setup, const ClientOptions &clientOptions,
                 Client &client)
    : options(clientOptions), isScripted(setup.isScripted),
      hasBaseServer(!setup.baseServer.empty()), client(client),
      documents(options),
      base({.description = "MLIR's language server",
            .processName = "assist-base",
            .main =
                [&](Channel &router) {
                  runBase(router, setup, options, baseRecovery.slot());
                },
            .timeLimit = baseJobLimit(setup, options),
            // A new base child has to parse each document again.
            .cancelGrace = 5s}),
      navigator(
          {.description = "the navigator",
           .processName = "assist-navigate",
           .main =
               [&](Channel &router) { runNavigator(router, setup, options); },
           .timeLimit = options.timeLimit,
           .cancelGrace = 5s}),
      worker({.description = "the worker",
              .processName = "assist-worker",
              .main =
                  [&](Channel &router) {
                    runWorker(router, setup, options, workerRecovery.slot());
                  },
              .timeLimit = options.timeLimit,
              .cancelGrace = 1s}),
      runner(
          {.description = "the runner",
           .processName = "assist-runner",
           .main = [&](Channel &router) { runRunner(router, setup, options); },
           // It limits the time for each function itself.
           .timeLimit = 24h,
           .cancelGrace = 0s}),
      tracer(
          {.description = "the tracer",
           .processName = "assist-tracer",
           .main = [&](Channel &router) { runTracer(router, setup, options); },
           .timeLimit = 24h,
           .cancelGrace = 0s}),
      checker(options, documents, client, base, baseRecovery, hasBaseServer) {}

void Session::notify(llvm::StringRef method, const Json &params, bool lossy) {
  auto uri = [&] { return params.get<DocumentParams>().textDocument.uri; };
  if (method == "textDocument/didOpen") {
    close(uri());
    documents.open(params.get<DidOpenParams>().textDocument, lossy);
    checker.changed(*documents.find(uri()));
  } else if (method == "textDocument/didChange") {
    documents.change(params, lossy);
    checker.changed(*documents.find(uri()));
  } else if (method == "textDocument/didClose") {
    close(uri());
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    FolderChange change = lookup(params, "event");
    for (const WorkspaceFolder &folder : change.removed)
      std::erase(folders, folder.uri);
    for (const WorkspaceFolder &folder : change.added)
      folders.push_back(folder.uri);
  } else if (method == "workspace/didChangeConfiguration") {
    const Json &previews = lookup(params, "settings/mlir-assist/hoverPreviews");
    if (previews.is_boolean())
      hoverPreviews = previews;
    toolSettings.update(lookup(params, "settings/mlir-assist"));
  }
}

void Session::dropped(const Envelope &envelope, const std::string &reason) {
  auto loseText = [&](const std::string &uri, const Json &version) {
    documents.loseText(uri, version, reason);
    checker.changed(*documents.find(uri));
  };
  bool changes = envelope.method == "textDocument/didChange";
  if (!changes && envelope.method != "textDocument/didOpen")
    return;
  if (!envelope.uri.is_string()) {
    // The change may have been for any of them.
    if (changes)
      for (const std::string &uri : documents.uris())
        loseText(uri, nullptr);
  } else if (changes ? bool(documents.find(envelope.uri))
                     : envelope.uri != "") {
    loseText(envelope.uri, envelope.version);
  }
}

void Session::close(const std::string &uri) {
  Snapshot document = documents.find(uri);
  if (!document)
    return;
  documents.close(uri);
  checker.closed(*document);
  base.close(uri);
  navigator.close(uri);
  worker.close(uri);
  runner.close(uri);
  tracer.close(uri);
}

void Session::advance() {
  navigator.advance();
  worker.advance();
  runner.advance();
  tracer.advance();
  base.advance();
  checker.advance();
}

} // namespace mlir::assist
