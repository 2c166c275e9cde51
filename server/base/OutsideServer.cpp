#include "server/base/OutsideServer.h"
#include "server/protocol/Types.h"
#include "server/protocol/Uri.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LSP/Logging.h"

using llvm::StringRef;
using llvm::lsp::Logger;

namespace mlir::assist {

void OutsideServer::lose(const std::string &what) {
  program.reset();
  openUris.clear();
  std::string message = "the base server " + path + " " + what;
  Logger::error("{0}", message);
  throw Lost(message);
}

Json OutsideServer::waitFor(llvm::function_ref<bool(const Json &)> matches) {
  Channel &channel = program->channel();
  Clock::time_point deadline = Clock::now() + timeLimit;
  while (std::optional<Frame> frame = channel.receive(deadline)) {
    if (frame->error)
      lose("wrote what is not LSP (" + *frame->error + ")");
    Json &message = frame->message;
    if (matches(message))
      return std::move(message);
    if (message.contains("method") && message.contains("id"))
      channel.send(
          makeResponse(message["id"], Reply::failure(ErrorCode::MethodNotFound,
                                                     "not supported")));
  }
  if (channel.inputEnded())
    lose("stopped (" + program->stop() + ")");
  lose(llvm::formatv("gave no answer within the time limit of {0} ms",
                     timeLimit.count()));
}

Reply OutsideServer::request(StringRef method, Json params) {
  program->channel().send(makeRequest(++lastId, method, std::move(params)));
  return Reply::fromResponse(waitFor([&](const Json &message) {
    return !message.contains("method") && lookup(message, "id") == lastId;
  }));
}

void OutsideServer::start() {
  auto started = Program::start(path);
  if (!started)
    lose("cannot be run (" + llvm::toString(started.takeError()) + ")");
  program = std::move(*started);
  lastId = 0;

  Json params = {{"processId", nullptr}, {"rootUri", nullptr}};
  // MLIR's server counts bytes whatever it is told.
  params["capabilities"]["general"]["positionEncodings"].push_back("utf-8");
  if (Reply reply = request("initialize", std::move(params)); reply.error)
    lose("refused to initialize (" + reply.error->message + ")");
  program->channel().send(makeNotification("initialized", Json::object()));
}

void OutsideServer::ensureStarted() {
  try {
    if (!program && !startFailure)
      start();
  } catch (const Lost &lost) {
    startFailure = lost.what();
  }
  if (startFailure)
    throw Unavailable(*startFailure);
}

Json OutsideServer::parse(const std::string &uri, std::string text) {
  ensureStarted();
  ++lastVersion;
  program->channel().send(
      openUris.insert(uri).second
          ? makeNotification("textDocument/didOpen",
                             DidOpenParams{{uri, lastVersion, text}})
          : makeNotification(
                "textDocument/didChange",
                DidChangeParams{{uri, lastVersion}, {{std::nullopt, text}}}));

  Json published = waitFor([&](const Json &message) {
    const Json &about = lookup(message, "params/uri");
    const Json &version = lookup(message, "params/version");
    return lookup(message, "method") == "textDocument/publishDiagnostics" &&
           about.is_string() &&
           filePath(about.get<std::string>()) == filePath(uri) &&
           (version.is_null() || version == lastVersion);
  });
  Json &diagnostics = published["params"]["diagnostics"];
  if (!diagnostics.is_array())
    lose("wrote what is not LSP (its diagnostics are no list)");
  return std::move(diagnostics);
}

void OutsideServer::close(const std::string &uri) {
  if (openUris.erase(uri))
    program->channel().send(
        makeNotification("textDocument/didClose", DocumentParams{{uri}}));
}

Reply OutsideServer::call(StringRef method, Json params) {
  ensureStarted();
  Reply reply = request(method, std::move(params));
  // We announce these features before we know what the server has.
  if (reply.error && reply.error->code == ErrorCode::MethodNotFound &&
      method.starts_with("textDocument/"))
    return Reply();
  return reply;
}

} // namespace mlir::assist
