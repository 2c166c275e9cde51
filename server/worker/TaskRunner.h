// The worker's side of surviving a task. See router/Recovery.h.

#ifndef MLIR_ASSIST_SERVER_WORKER_TASKRUNNER_H
#define MLIR_ASSIST_SERVER_WORKER_TASKRUNNER_H

#include "server/process/TaskSlot.h"
#include "server/protocol/Message.h"
#include "transforms/support/Supervision.h"
#include <chrono>

namespace mlir::assist {

/// Supervises this process, which it confines.
class TaskRunner : public Supervisor {
public:
  explicit TaskRunner(TaskSlot &slot);
  ~TaskRunner() override { current = nullptr; }

  /// A part of a menu that takes longer than `limit` kills the process with
  /// SIGALRM.
  void startRequest(const Json &params, std::chrono::milliseconds limit);

  llvm::Error run(const Task &task, llvm::function_ref<void()> work) override;

private:
  llvm::Error checkEarlierFailures(llvm::StringRef name, uint64_t key) const;

  TaskSlot &slot;
  std::error_code confinementError;
  Json failedTasks;
  std::chrono::milliseconds timeLimit{};
};

} // namespace mlir::assist

#endif
