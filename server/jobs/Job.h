// Long work. It runs in a child of its own, the runner, so it holds up no other
// request, and cancelling it kills that child and all that it has started.

#ifndef MLIR_ASSIST_SERVER_JOBS_JOB_H
#define MLIR_ASSIST_SERVER_JOBS_JOB_H

#include "server/process/Setup.h"
#include "server/protocol/Channel.h"
#include "server/protocol/ClientOptions.h"

namespace mlir::assist {

/// Tells the client how a job is doing, if it gave a token for that.
class Reporter {
public:
  explicit Reporter(Channel &router) : router(router) {}

  void progress(const std::string &message, size_t percentage);
  /// A part of the result, as soon as it is known.
  void output(Json part);

private:
  Channel &router;
};

/// The document that a job is about. Its URI is empty if there is none.
struct JobDocument {
  DocumentId id;
  std::string text;
};

/// Answers one method. It lives from its first request until the runner ends,
/// so it may keep what makes the next request faster.
class Job {
public:
  virtual ~Job() = default;
  virtual llvm::Expected<Json>
  run(const Json &params, const JobDocument &document, Reporter &reporter) = 0;
};

std::unique_ptr<Job> makeCompareJob(const Setup &, const ClientOptions &);
std::unique_ptr<Job> makeOptimizeJob(const Setup &, const ClientOptions &);
std::unique_ptr<Job> makeUpdateChecksJob(const Setup &, const ClientOptions &);
std::unique_ptr<Job> makeReduceJob(const Setup &, const ClientOptions &);
std::unique_ptr<Job> makeTestJob(const Setup &, const ClientOptions &);

/// A bad request unless it is from 1 to the number of this machine's CPUs.
llvm::Expected<int64_t> checkThreads(std::optional<int64_t> threads);

} // namespace mlir::assist

#endif
