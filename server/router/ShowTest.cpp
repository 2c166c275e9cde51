#include "server/router/ShowTest.h"
#include "server/protocol/Uri.h"
#include "llvm/Support/Path.h"

namespace mlir::assist {

void showTest(Session &session, const TestParams &params,
              const Snapshot &tested, const TestResult &result) {
  enum MessageType { Error = 1, Warning, Info, Log };
  MessageType type = result.messages.empty()          ? Info
                     : result.status == "UNSUPPORTED" ? Warning
                                                      : Error;
  std::string message =
      result.status + ": " +
      llvm::sys::path::filename(filePath(params.textDocument.uri)).str();
  if (params.position)
    message += ":" + std::to_string(params.position->line + 1);
  if (!result.messages.empty())
    message += llvm::formatv(", at line {0}: {1}",
                             result.messages.front().range.start.line + 1,
                             result.messages.front().message);
  session.client.notify(
      "window/logMessage",
      {{"type", Log},
       {"message", result.note.value_or("") + "\n" + result.log}});
  session.client.notify("window/showMessage",
                        {{"type", type}, {"message", message}});

  std::vector<LspDiagnostic> diagnostics;
  if (type == Error)
    for (const TestMessage &failure : result.messages)
      diagnostics.push_back(
          {failure.range, LspDiagnostic::Error,
           failure.message + (failure.excerpt ? "\n" + *failure.excerpt : ""),
           "test"});
  if (tested)
    session.checker.showTestFailures(*tested, diagnostics);
}

} // namespace mlir::assist
