// The router's side of a child: its queue, its time limit and its restarts.

#ifndef MLIR_ASSIST_SERVER_ROUTER_CHILD_H
#define MLIR_ASSIST_SERVER_ROUTER_CHILD_H

#include "server/process/Process.h"
#include "server/router/Documents.h"
#include <functional>

namespace mlir::assist {

using ReplyHandler = std::function<void(Reply)>;

/// Jobs run one at a time and in order. The process starts when a job needs
/// it and is sent only the documents that jobs are about, so a crash costs
/// nothing but the job that was running.
class Child {
public:
  using JobId = uint64_t;

  struct Config {
    /// For messages: "the worker".
    const char *description;
    const char *processName;
    std::function<void(Channel &)> main;
    std::chrono::milliseconds timeLimit;
    /// How long a cancelled job may run on before the process is killed.
    /// Editors cancel on every cursor move, and the caches are worth keeping.
    std::chrono::milliseconds cancelGrace;
  };

  struct Job {
    std::string method;
    /// Null for a request about no document.
    Snapshot document;
    Json params;
    /// Called once, from `advance`, unless the job is cancelled. A crash or a
    /// time-out gives an InternalError.
    ReplyHandler done;
    /// Called whenever the job is next in line, for a job that must run
    /// before it. An error becomes its outcome.
    std::function<llvm::Expected<std::optional<Job>>()> prerequisite;
    /// Called with the progress and the output that the child sends.
    std::function<void(Note, Json)> onNote;
    /// Called if the child dies in the job, with how it ended. If it returns
    /// true, the job runs again with the parameters that it leaves.
    std::function<bool(const std::string &ending, Json &params)> recover;
    /// Further documents that the child needs.
    std::vector<Snapshot> others = {};
  };

  explicit Child(Config config) : config(std::move(config)) {}

  JobId submit(Job job);
  void cancel(JobId id);
  /// Frees the child's copy of a document, after the jobs submitted so far.
  void close(const std::string &uri);

  /// Takes replies, enforces the deadline and starts the next job.
  void advance();

  bool isIdle() const { return !running && queue.empty(); }
  /// When `advance` is due even if the channel stays quiet.
  Clock::time_point deadline() const;
  /// Null while there is no process.
  const Channel *channel() const {
    return process ? &process->channel() : nullptr;
  }

private:
  struct Waiting {
    JobId id;
    Job job;
    /// If set, this entry is no job but closes that document.
    std::optional<std::string> closes;
  };
  struct Running {
    JobId id;
    /// Its `done` is empty once it is cancelled. It keeps its document and
    /// parameters only if it may run again.
    Job job;
    Clock::time_point deadline;
    /// Set until a child that had been idle takes up the job. That child may
    /// have been dying already, which is no fault of the job.
    bool mayBeUnread;
  };

  void collect();
  void runWhenReady(Waiting next);
  void run(JobId id, Job job);
  void send(const Job &job);
  void send(const TextDocument &document);
  void takeNote(Note kind, Json value);
  void handleDeath();
  void finish(Reply reply);
  void fail(const std::string &what);
  std::string stop();

  Config config;
  std::unique_ptr<Process> process;
  /// What the process has been sent.
  std::map<std::string, Revision> revisions;
  std::deque<Waiting> queue;
  std::optional<Running> running;
  JobId lastId = 0;
};

} // namespace mlir::assist

#endif
