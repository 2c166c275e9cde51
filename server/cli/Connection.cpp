#include "server/cli/Connection.h"
#include "server/cli/StatusLine.h"
#include "server/router/Router.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

llvm::Expected<Connection> Connection::start(const Setup &setup,
                                             Json settings) {
  auto server = Process::start("assist-router", [&](Channel &client) {
    return runRouter(client, setup);
  });
  if (!server)
    return server.takeError();
  Connection connection(std::move(*server));

  Json params = {{"processId", nullptr}, {"rootUri", nullptr}};
  params["capabilities"]["general"]["positionEncodings"].push_back("utf-8");
  settings["diagnostics"] = false;
  params["initializationOptions"] = std::move(settings);
  if (llvm::Error error =
          connection.call("initialize", std::move(params)).takeError())
    return error;
  connection.server->channel().send(
      makeNotification("initialized", Json::object()));
  return connection;
}

// After shutdown the server has no child left, and it holds nothing to save.
Connection::~Connection() {
  if (server)
    llvm::consumeError(call("shutdown", nullptr).takeError());
}

DocumentId Connection::open(const SourceFile &file) {
  server->channel().send(makeNotification(
      "textDocument/didOpen", DidOpenParams{{file.uri, 1, file.text}}));
  return {file.uri};
}

void Connection::close(const SourceFile &file) {
  server->channel().send(
      makeNotification("textDocument/didClose", DocumentParams{{file.uri}}));
}

void Connection::send(llvm::StringRef method, Json params) {
  server->channel().send(makeRequest(++lastId, method, std::move(params)));
}

std::optional<Reply> Connection::takeReply() {
  server->channel().transfer();
  while (std::optional<Frame> frame = server->channel().next()) {
    if (frame->error)
      return Reply::failure(
          internalError("cannot read the server's answer: {0}", *frame->error));
    if (onProgress && lookup(frame->message, "method") == "$/progress")
      onProgress(lookup(frame->message, "params/token"),
                 lookup(frame->message, "params/value"));
    // A message that the server could not read is answered without an id.
    if (!frame->message.contains("method") &&
        lookup(frame->message, "id") == lastId)
      return Reply::fromResponse(std::move(frame->message));
  }
  if (channel().inputEnded())
    return Reply::failure(internalError("the server died"));
  return std::nullopt;
}

llvm::Expected<Json> Connection::call(llvm::StringRef method, Json params) {
  send(method, std::move(params));
  while (true) {
    if (std::optional<Reply> reply = takeReply())
      return std::move(*reply).take();
    Channel::wait({&channel()});
  }
}

llvm::Expected<Json>
Connection::runJob(llvm::StringRef method, Json params,
                   llvm::function_ref<void(const Json &)> onOutput) {
  ProgressTokens tokens{"status", "output"};
  params.update(tokens);
  onProgress = [&](const Json &token, const Json &value) {
    clearStatus();
    if (token == tokens.partialResultToken)
      onOutput(value);
    else if (value.contains("message"))
      showStatus(value["percentage"], 100, value["message"]);
  };
  llvm::Expected<Json> result = call(method, std::move(params));
  onProgress = nullptr;
  return result;
}

} // namespace mlir::assist
