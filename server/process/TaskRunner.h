// A child's side of surviving a task. See router/Recovery.h.

#ifndef MLIR_ASSIST_SERVER_PROCESS_TASKRUNNER_H
#define MLIR_ASSIST_SERVER_PROCESS_TASKRUNNER_H

#include "server/process/TaskSlot.h"
#include "server/protocol/Message.h"
#include "transforms/support/Supervision.h"
#include <chrono>

namespace mlir::assist {

/// Supervises this process.
class TaskRunner : public Supervisor {
public:
  /// No pass or script is run if confining the process gave an error.
  TaskRunner(TaskSlot &slot, std::error_code confinementError);
  ~TaskRunner() override { current = nullptr; }

  /// A task that takes longer than `limit` kills the process with SIGALRM,
  /// unless it is a pass or a script.
  void startRequest(const Json &params, std::chrono::milliseconds limit);

  llvm::Error run(const Task &task, llvm::function_ref<void()> work) override;

private:
  llvm::Error checkEarlierFailures(llvm::StringRef name,
                                   const Task &task) const;

  TaskSlot &slot;
  std::error_code confinementError;
  Json failedTasks;
  std::chrono::milliseconds timeLimit{};
};

} // namespace mlir::assist

#endif
