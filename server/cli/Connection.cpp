#include "server/cli/Connection.h"
#include "server/router/Router.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

llvm::Expected<Connection> Connection::start(const Setup &setup) {
  auto server = Process::start("assist-router", [&](Channel &client) {
    return runRouter(client, setup);
  });
  if (!server)
    return server.takeError();
  Connection connection(std::move(*server));

  Json params = {{"processId", nullptr}, {"rootUri", nullptr}};
  params["capabilities"]["general"]["positionEncodings"].push_back("utf-8");
  params["initializationOptions"]["diagnostics"] = false;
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

Json Connection::open(const SourceFile &file) {
  Json item = {{"uri", file.uri},
               {"languageId", "mlir"},
               {"version", 1},
               {"text", file.text}};
  server->channel().send(makeNotification("textDocument/didOpen",
                                          {{"textDocument", std::move(item)}}));
  return {{"uri", file.uri}};
}

llvm::Expected<Json> Connection::call(llvm::StringRef method, Json params) {
  server->channel().send(makeRequest(++lastId, method, std::move(params)));
  while (std::optional<Frame> frame = server->channel().receive()) {
    if (frame->error)
      return internalError("cannot read the server's answer: {0}",
                           *frame->error);
    if (!frame->message.contains("method"))
      return Reply::fromResponse(std::move(frame->message)).take();
  }
  return internalError("the server died");
}

} // namespace mlir::assist
