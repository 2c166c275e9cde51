#include "server/router/Client.h"
#include "llvm/Support/LSP/Logging.h"

using llvm::lsp::Logger;

namespace mlir::assist {

void Request::reply(Reply reply) {
  if (std::exchange(answered, true))
    return;
  std::chrono::duration<double, std::milli> time = Clock::now() - received;
  Logger::info("{0} took {1:f1} ms{2}", method, time.count(),
               reply.error ? ": " + reply.error->message : "");
  if (onReply)
    onReply();
  try {
    channel.send(makeResponse(id, std::move(reply)));
  } catch (const std::bad_alloc &) {
    channel.send(makeResponse(
        id, Reply::failure(ErrorCode::RequestFailed, kOutOfMemory)));
  }
  for (auto [child, job] : jobs)
    child->cancel(job);
  timerDue = Clock::time_point::max();
  onTimer = nullptr;
}

void Request::submit(Child &child, Child::Job job) {
  if (!job.done)
    job.done = [self = shared_from_this()](Reply outcome) {
      self->reply(std::move(outcome));
    };
  jobs.emplace_back(&child, child.submit(std::move(job)));
}

void Request::setTimer(Clock::duration delay, std::function<void()> handler) {
  timerDue = Clock::now() + delay;
  onTimer = std::move(handler);
}

RequestRef Client::accept(Json id, std::string method) {
  return requests.emplace_back(
      std::make_shared<Request>(channel, std::move(id), std::move(method)));
}

static Reply cancelled() {
  return Reply::failure(ErrorCode::RequestCancelled,
                        "the request was cancelled");
}

void Client::cancel(const Json &id) {
  for (const RequestRef &request : requests)
    if (request->id == id)
      request->reply(cancelled());
}

void Client::cancelAll() {
  for (const RequestRef &request : requests)
    request->reply(cancelled());
}

bool Client::awaitsReplies() const {
  return llvm::any_of(
      requests, [](const RequestRef &request) { return !request->answered; });
}

void Client::notify(llvm::StringRef method, Json params) {
  channel.send(makeNotification(method, std::move(params)));
}

void Client::call(llvm::StringRef method, Json params, ReplyHandler done) {
  calls[++lastCallId] = std::move(done);
  channel.send(makeRequest(lastCallId, method, std::move(params)));
}

void Client::handleResponse(Json response) {
  if (auto call = calls.extract(lookup(response, "id")))
    call.mapped()(Reply::fromResponse(std::move(response)));
}

void Client::advance() {
  for (const RequestRef &request : requests) {
    if (request->timerDue <= Clock::now()) {
      request->timerDue = Clock::time_point::max();
      std::exchange(request->onTimer, nullptr)();
    }
  }
  std::erase_if(requests,
                [](const RequestRef &request) { return request->answered; });
}

Clock::time_point Client::deadline() const {
  Clock::time_point first = Clock::time_point::max();
  for (const RequestRef &request : requests)
    first = std::min(first, request->timerDue);
  return first;
}

} // namespace mlir::assist
