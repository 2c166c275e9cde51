#include "server/router/Router.h"
#include "server/process/Parent.h"
#include "server/router/Routes.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/LSP/Logging.h"

using namespace std::chrono_literals;
using llvm::lsp::Logger;

namespace mlir::assist {
namespace {

/// How long requests may still take once the client wants to stop.
constexpr auto kDrainTime = 2s;
constexpr auto kParentPollInterval = 1s;
constexpr auto kNever = Clock::time_point::max();

bool isValidId(const Json &id) { return id.is_number() || id.is_string(); }

class Router {
public:
  Router(Channel &channel, const Setup &setup)
      : channel(channel), setup(setup), client(channel) {
    channel.framing().reportOversizedTwice();
  }

  int run();

private:
  void wait();
  /// Returns false if it has left messages for later.
  bool readClient();
  /// A script's next message waits until the last has had all its effects.
  bool holdsInput() const {
    return setup.isScripted && (shutdownId || (session && !session->isIdle()));
  }
  void handle(Frame frame);
  void handleRequest(const Json &id, const std::string &method,
                     const Json &params);
  void handleNotification(const std::string &method, const Json &params,
                          bool lossy);
  Reply initialize(const Json &params);
  void drop(const Json &message, const std::string &reason);
  void rejectUnread(const Frame &frame);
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
  Parent parent;

  bool shutDown = false;
  /// The shutdown request, which is answered after all others.
  std::optional<Json> shutdownId;
  bool exiting = false;
  Clock::time_point drainUntil = kNever;
};

int Router::run() {
  while (!parent.hasEnded()) {
    bool hasReadAll = readClient();
    if (session)
      session->advance();
    client.advance();
    if (drainUntil != kNever && drain() && exiting &&
        (channel.isFlushed() || Clock::now() >= drainUntil))
      break;
    if (hasReadAll || holdsInput())
      wait();
  }
  return shutDown ? 0 : 1;
}

void Router::wait() {
  llvm::SmallVector<const Channel *> channels = {&channel};
  Clock::time_point deadline = std::min(client.deadline(), drainUntil);
  if (parent.isWatched())
    deadline = std::min(deadline, Clock::now() + kParentPollInterval);
  if (session) {
    for (const Child *child :
         {&session->base, &session->navigator, &session->worker,
          &session->runner, &session->tracer}) {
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
bool Router::readClient() {
  channel.transfer();
  while (!holdsInput()) {
    std::optional<Frame> frame = channel.next();
    if (!frame) {
      if (channel.inputEnded()) {
        exiting = true;
        startDraining();
      }
      return true;
    }
    if (!exiting)
      handle(std::move(*frame));
  }
  return false;
}

void Router::reject(Json id, ErrorCode code, std::string reason) {
  Logger::error("{0}", reason);
  channel.send(
      makeResponse(std::move(id), Reply::failure(code, std::move(reason))));
}

void Router::drop(const Json &message, const std::string &reason) {
  // It was read whole, so without a URI it is about no document.
  Envelope envelope = Envelope::of(message);
  if (session && !shutDown && envelope.uri.is_string())
    session->dropped(envelope, reason);
}

void Router::rejectUnread(const Frame &frame) {
  const Envelope &envelope = frame.envelope;
  if (session && !shutDown)
    session->dropped(envelope, *frame.error);
  // JSON-RPC has an id of null for a message that is not JSON.
  if (frame.pastLimit && envelope.method.is_string() && isValidId(envelope.id))
    reject(envelope.id, ErrorCode::RequestFailed, *frame.error);
  else if (!frame.repeated)
    reject(nullptr, ErrorCode::ParseError, *frame.error);
}

void Router::handle(Frame frame) {
  if (frame.error)
    return rejectUnread(frame);
  const Json &message = frame.message;
  const Json &id = lookup(message, "id"), &method = lookup(message, "method"),
             &params = lookup(message, "params");
  bool hasValidId = isValidId(id);

  if (method.is_null() &&
      (message.contains("result") || message.contains("error")))
    return client.handleResponse(std::move(frame.message));
  if (!method.is_string() || lookup(message, "jsonrpc") != "2.0" ||
      message.contains("id") != hasValidId) {
    std::string reason =
        "the message is not a JSON-RPC 2.0 request or notification";
    drop(message, reason);
    return reject(hasValidId ? id : nullptr, ErrorCode::InvalidRequest, reason);
  }

  std::string name = method;
  Logger::debug("received {0}", name);
  if (hasValidId)
    return handleRequest(id, name, params);
  if (std::optional<Reply> bad = catchBadParams(
          [&] { handleNotification(name, params, frame.lossy); })) {
    Logger::error("{0}: {1}", name, bad->error->message);
    drop(message, bad->error->message);
  }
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
    client.cancel(lookup(params, "id"));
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
  parent.watch(lookup(params, "processId"));
  // A smaller text is kept even if it is past the limit, so that a change can
  // bring it back under.
  channel.framing().limitStrings(
      std::max(options->maxFileBytes, kDefaultMaxFileBytes));
  session.emplace(setup, *options, client);
  return Reply::success(describeServer(*options));
}

} // namespace

int runRouter(Channel &client, const Setup &setup) {
  return Router(client, setup).run();
}

} // namespace mlir::assist
