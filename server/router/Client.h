// The router's side of the client: requests that await a reply, either way.

#ifndef MLIR_ASSIST_SERVER_ROUTER_CLIENT_H
#define MLIR_ASSIST_SERVER_ROUTER_CLIENT_H

#include "server/router/Child.h"

namespace mlir::assist {

/// One request of the client. It is answered exactly once, whatever happens to
/// the jobs that work on it.
class Request : public std::enable_shared_from_this<Request> {
public:
  Request(Channel &channel, Json id, std::string method)
      : channel(channel), id(std::move(id)), method(std::move(method)) {}

  /// Sends the first reply and ignores later ones. Jobs that are still out are
  /// cancelled.
  void reply(Reply reply);

  /// Submits a job that this request's reply cancels. Without a handler, the
  /// job's outcome is the reply.
  void submit(Child &child, Child::Job job);

  /// Calls `handler` just before the reply is sent, whatever its cause.
  void beforeReply(std::function<void()> handler) {
    onReply = std::move(handler);
  }

  /// Calls `handler` after `delay`, unless the request is answered by then.
  void setTimer(Clock::duration delay, std::function<void()> handler);

private:
  friend class Client;

  Channel &channel;
  Json id;
  std::string method;
  Clock::time_point received = Clock::now();
  bool answered = false;
  std::vector<std::pair<Child *, Child::JobId>> jobs;
  Clock::time_point timerDue = Clock::time_point::max();
  std::function<void()> onTimer, onReply;
};

using RequestRef = std::shared_ptr<Request>;

class Client {
public:
  explicit Client(Channel &channel) : channel(channel) {}

  RequestRef accept(Json id, std::string method);
  void cancel(const Json &id);
  void cancelAll();
  bool awaitsReplies() const;

  void notify(llvm::StringRef method, Json params);
  void call(llvm::StringRef method, Json params, ReplyHandler done);
  /// Takes the client's response to a `call`.
  void handleResponse(Json response);

  /// Runs the timers that are due.
  void advance();
  Clock::time_point deadline() const;

private:
  Channel &channel;
  std::vector<RequestRef> requests;
  std::map<Json, ReplyHandler> calls;
  int64_t lastCallId = 0;
};

} // namespace mlir::assist

#endif
