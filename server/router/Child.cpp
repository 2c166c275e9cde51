#include "server/router/Child.h"
#include "llvm/Support/LSP/Logging.h"

using llvm::lsp::Logger;

namespace mlir::assist {

Child::JobId Child::submit(Job job) {
  queue.push_back({++lastId, std::move(job)});
  return lastId;
}

void Child::close(const std::string &uri) {
  queue.push_back({++lastId, {}, uri});
}

void Child::cancel(JobId id) {
  std::erase_if(queue, [&](const Waiting &entry) { return entry.id == id; });
  if (running && running->id == id) {
    running->job.done = nullptr;
    running->job.document = nullptr;
    running->deadline =
        std::min(running->deadline, Clock::now() + config.cancelGrace);
  }
}

Clock::time_point Child::deadline() const {
  if (running)
    return running->deadline;
  return queue.empty() ? Clock::time_point::max() : Clock::now();
}

void Child::advance() {
  if (process)
    collect();
  while (!running && !queue.empty()) {
    Waiting next = std::move(queue.front());
    queue.pop_front();
    if (!next.closes)
      runWhenReady(std::move(next));
    else if (revisions.erase(*next.closes))
      process->channel().send(makeCloseMessage(*next.closes));
  }
}

void Child::collect() {
  Channel &link = process->channel();
  link.transfer();
  std::optional<Frame> frame = link.next();
  for (; frame && frame->message.contains("note"); frame = link.next())
    takeNote(frame->message["note"], std::move(frame->message["value"]));
  if (frame)
    finish(frame->error
               ? Reply::failure(ErrorCode::RequestFailed,
                                "cannot read the answer: " + *frame->error)
               : Reply::fromResponse(std::move(frame->message)));
  if (link.inputEnded()) {
    handleDeath();
  } else if (running && Clock::now() >= running->deadline) {
    stop();
    if (running->job.done)
      fail(llvm::formatv("ran past the time limit of {0} ms",
                         config.timeLimit.count()));
    else
      running.reset();
  }
}

void Child::takeNote(Note kind, Json value) {
  Job &job = running->job;
  if (kind != Note::Started) {
    if (job.done && job.onNote)
      job.onNote(kind, std::move(value));
    return;
  }
  running->mayBeUnread = false;
  if (!job.recover) {
    job.document = nullptr;
    job.others.clear();
    job.params = nullptr;
  }
}

void Child::runWhenReady(Waiting next) {
  if (next.job.prerequisite) {
    llvm::Expected<std::optional<Job>> first = next.job.prerequisite();
    if (!first)
      return next.job.done(Reply::failure(first.takeError()));
    if (*first) {
      queue.push_front(std::move(next));
      return run(++lastId, std::move(**first));
    }
  }
  run(next.id, std::move(next.job));
}

void Child::run(JobId id, Job job) {
  bool wasIdle = bool(process);
  if (!process) {
    auto started = Process::start(config.processName, [&](Channel &router) {
      config.main(router);
      return 0;
    });
    if (!started)
      return job.done(Reply::failure(started.takeError()));
    process = std::move(*started);
    Logger::info("started {0}", config.description);
  }

  try {
    send(job);
  } catch (const std::bad_alloc &) {
    stop();
    return job.done(Reply::failure(ErrorCode::RequestFailed, kOutOfMemory));
  }
  running = {id, std::move(job), Clock::now() + config.timeLimit, wasIdle};
}

void Child::send(const TextDocument &document) {
  Revision known = std::exchange(revisions[document.uri], document.revision);
  if (known != document.revision)
    process->channel().send(
        makeUpdateMessage(document.uri, document.updateSince(known)));
}

void Child::send(const Job &job) {
  for (const Snapshot &document : job.others)
    send(*document);
  if (job.document)
    send(*job.document);
  process->channel().send(makeServiceRequest(
      job.method, job.document ? job.document->uri : "", job.params));
}

void Child::handleDeath() {
  std::string ending = stop();
  bool runsAgain =
      running && (running->mayBeUnread ||
                  (running->job.recover &&
                   running->job.recover(ending, running->job.params)));
  if (!runsAgain)
    return fail("crashed (" + ending + ")");
  if (running->job.done)
    queue.push_front({running->id, std::move(running->job)});
  running.reset();
}

void Child::finish(Reply reply) {
  std::optional<Running> ended = std::exchange(running, std::nullopt);
  if (ended && ended->job.done)
    ended->job.done(std::move(reply));
}

void Child::fail(const std::string &what) {
  std::string message = config.description + (" " + what);
  Logger::error("{0}{1}", message, running ? " in " + running->job.method : "");
  finish(Reply::failure(ErrorCode::InternalError, message));
}

std::string Child::stop() {
  revisions.clear();
  return std::exchange(process, nullptr)->stop();
}

} // namespace mlir::assist
