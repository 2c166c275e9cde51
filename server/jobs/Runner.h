// The child that runs jobs, one at a time.

#ifndef MLIR_ASSIST_SERVER_JOBS_RUNNER_H
#define MLIR_ASSIST_SERVER_JOBS_RUNNER_H

#include "server/jobs/Job.h"

namespace mlir::assist {

struct JobKind {
  llvm::StringRef method;
  /// Of its progress.
  const char *title;
  /// Throws on bad parameters, so that no child is started for them.
  void (*check)(const Json &params);
  std::unique_ptr<Job> (*make)(const Setup &, const ClientOptions &);
};

/// Null if `method` is no job.
const JobKind *findJob(llvm::StringRef method);

void runRunner(Channel &router, const Setup &setup,
               const ClientOptions &options);

} // namespace mlir::assist

#endif
