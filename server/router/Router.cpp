#include "server/router/Router.h"
#include "server/router/Routes.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/LSP/Logging.h"
#include <csignal>

using namespace std::chrono_literals;
using llvm::lsp::Logger;

namespace mlir::assist {
namespace {

/// How long requests may still take once the client wants to stop.
constexpr auto kDrainTime = 2s;
constexpr auto kParentPollInterval = 1s;
constexpr auto kNever = Clock::time_point::max();

bool isAlive(pid_t pid) { return kill(pid, 0) == 0 || errno == EPERM; }

class Router {
public:
  Router(Channel &channel, const Setup &setup)
      : channel(channel), setup(setup), client(channel) {}

  int run();

private:
  void wait();
  void readClient();
  void handle(Frame frame);
  void handleRequest(const Json &id, const std::string &method,
                     const Json &params);
  void handleNotification(const std::string &method, const Json &params,
                          bool lossy);
  Reply initialize(const Json &params);
  void reject(Json id, ErrorCode code, std::string reason);
  void startDraining() {
    drainUntil = std::min(drainUntil, Clock::now() + kDrainTime);
  }
  /// Returns whether the client has had all its replies.
  bool drain();

  Channel &channel;
  const Setup &setup;
  Client client;
  std::optional<Session> session;
  std::optional<pid_t> parent;

  bool shutDown = false;
  /// The shutdown request, which is answered after all others.
  std::optional<Json> shutdownId;
  bool exiting = false;
  Clock::time_point drainUntil = kNever;
};

int Router::run() {
  while (!parent || isAlive(*parent)) {
    readClient();
    if (session)
      session->advance();
    client.advance();
    if (drainUntil != kNever && drain() && exiting &&
        (channel.isFlushed() || Clock::now() >= drainUntil))
      break;
    wait();
  }
  return shutDown ? 0 : 1;
}

void Router::wait() {
  llvm::SmallVector<const Channel *> channels = {&channel};
  Clock::time_point deadline = std::min(client.deadline(), drainUntil);
  if (parent)
    deadline = std::min(deadline, Clock::now() + kParentPollInterval);
  if (session) {
    for (const Child *child :
         {&session->base, &session->worker, &session->runner}) {
      deadline = std::min(deadline, child->deadline());
      if (child->channel())
        channels.push_back(child->channel());
    }
  }
  Channel::wait(channels, deadline);
}

bool Router::drain() {
  if (Clock::now() >= drainUntil)
    client.cancelAll();
  if (client.awaitsReplies())
    return false;
  session.reset();
  if (shutdownId)
    channel.send(
        makeResponse(*std::exchange(shutdownId, std::nullopt), Reply()));
  if (!exiting)
    drainUntil = kNever;
  return true;
}

// All that has arrived is read before any job starts, so that changes coalesce
// and a request that is already cancelled costs nothing.
void Router::readClient() {
  channel.transfer();
  while (std::optional<Frame> frame = channel.next())
    if (!exiting)
      handle(std::move(*frame));
  if (channel.inputEnded()) {
    exiting = true;
    startDraining();
  }
}

void Router::reject(Json id, ErrorCode code, std::string reason) {
  Logger::error("{0}", reason);
  channel.send(
      makeResponse(std::move(id), Reply::failure(code, std::move(reason))));
}

void Router::handle(Frame frame) {
  if (frame.error)
    return reject(nullptr, ErrorCode::ParseError, *frame.error);
  const Json &message = frame.message;
  const Json &id = lookup(message, "id"), &method = lookup(message, "method"),
             &params = lookup(message, "params");
  bool hasValidId = id.is_number() || id.is_string();

  if (method.is_null() &&
      (message.contains("result") || message.contains("error")))
    return client.handleResponse(std::move(frame.message));
  if (!method.is_string() || lookup(message, "jsonrpc") != "2.0" ||
      message.contains("id") != hasValidId)
    return reject(hasValidId ? id : nullptr, ErrorCode::InvalidRequest,
                  "the message is not a JSON-RPC 2.0 request or notification");

  std::string name = method;
  Logger::debug("received {0}", name);
  if (hasValidId)
    return handleRequest(id, name, params);
  if (std::optional<Reply> bad = catchBadParams(
          [&] { handleNotification(name, params, frame.lossy); }))
    Logger::error("{0}: {1}", name, bad->error->message);
}

void Router::handleRequest(const Json &id, const std::string &method,
                           const Json &params) {
  if (shutDown)
    return reject(id, ErrorCode::InvalidRequest, "the server is shut down");
  if (method == "initialize")
    return channel.send(makeResponse(id, initialize(params)));
  if (!session)
    return reject(id, ErrorCode::ServerNotInitialized,
                  "the first request must be initialize");
  if (method == "shutdown") {
    shutDown = true;
    shutdownId = id;
    return startDraining();
  }

  RequestRef request = client.accept(id, method);
  if (std::optional<Reply> bad =
          catchBadParams([&] { route(*session, request, method, params); }))
    request->reply(std::move(*bad));
}

void Router::handleNotification(const std::string &method, const Json &params,
                                bool lossy) {
  if (method == "exit") {
    exiting = true;
    startDraining();
  } else if (method == "$/cancelRequest") {
    client.cancel(params.at("id"));
  } else if (session && !shutDown) {
    session->notify(method, params, lossy);
  }
}

Reply Router::initialize(const Json &params) {
  if (session)
    return Reply::failure(ErrorCode::InvalidRequest,
                          "the server is already initialized");
  llvm::Expected<ClientOptions> options = ClientOptions::parse(params);
  if (!options)
    return Reply::failure(options.takeError());
  // An editor outside our container sends an id that means nothing here.
  const Json &pid = lookup(params, "processId");
  if (pid.is_number_integer() && pid > 0 && isAlive(pid))
    parent = pid.get<pid_t>();
  session.emplace(setup, *options, client);
  return Reply::success(describeServer(*options));
}

} // namespace

int runRouter(Channel &client, const Setup &setup) {
  return Router(client, setup).run();
}

} // namespace mlir::assist
