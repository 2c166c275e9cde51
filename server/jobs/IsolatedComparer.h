// A `Comparer` in a throwaway process, since it runs the user's code.

#ifndef MLIR_ASSIST_SERVER_JOBS_ISOLATEDCOMPARER_H
#define MLIR_ASSIST_SERVER_JOBS_ISOLATEDCOMPARER_H

#include "server/process/Process.h"
#include "transforms/execution/Compare.h"

namespace mlir::assist {

/// The process serves one original, which it compiles and runs only once for
/// all the candidates that follow each other with the same options.
class IsolatedComparer {
public:
  /// A baseline can hold gigabytes, so one that is idle for `keepTime` goes.
  explicit IsolatedComparer(const DialectRegistry &registry,
                            Clock::duration keepTime = std::chrono::minutes(1))
      : registry(registry), keepTime(keepTime) {}

  /// As `describeFindings` gives it. A crash or a hang is a finding.
  llvm::Expected<Json> compare(const FunctionPair &pair,
                               const CompareOptions &options);

  /// `subject` is the experiment's original, or that of the others around it.
  llvm::Expected<Measurement> measure(const FunctionSource &subject,
                                      const Experiment &experiment,
                                      const CompareOptions &options);

private:
  /// A crash or a hang is a refusal.
  llvm::Expected<Json> ask(const Json &request, const CompareOptions &options);
  llvm::Error prepare(const FunctionSource &before,
                      const CompareOptions &options);

  const DialectRegistry &registry;
  Clock::duration keepTime;
  std::unique_ptr<Process> process;
  /// All that the process was started with.
  Json purpose;
  Clock::time_point lastUse;
};

} // namespace mlir::assist

#endif
