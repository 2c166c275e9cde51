#include "server/process/TaskRunner.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/ScopeExit.h"
#include <csignal>
#include <sys/time.h>

using std::chrono::milliseconds;

namespace mlir::assist {

/// Zero turns it off.
static void setAlarm(milliseconds delay) {
  itimerval timer{{}, {delay.count() / 1000, delay.count() % 1000 * 1000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

TaskRunner::TaskRunner(TaskSlot &slot, std::error_code confinementError)
    : slot(slot), confinementError(confinementError) {
  slot = {};
  std::signal(SIGALRM, SIG_DFL);
  current = this;
}

void TaskRunner::startRequest(const Json &params, milliseconds limit) {
  failedTasks = lookup(params, kFailedTasks);
  timeLimit = limit;
}

llvm::Error TaskRunner::checkEarlierFailures(llvm::StringRef name,
                                             const Task &task) const {
  unsigned failures = 0;
  for (const Json &failed : failedTasks) {
    if (failed.at("name") != name.str())
      continue;
    if (failed.at("key") == task.key)
      return refuse("{0} {1}", name, failed.at("reason").get<std::string>());
    ++failures;
  }
  if (failures >= task.mostFailures)
    return refuse("{0} was not tried, having failed {1} times in this file",
                  name, failures);
  return llvm::Error::success();
}

llvm::Error TaskRunner::run(const Task &task, llvm::function_ref<void()> work) {
  if (task.isUpstream && confinementError)
    return refuse("{0} was not run: this system cannot keep it from writing "
                  "files (seccomp: {1})",
                  task.name, confinementError.message());
  llvm::StringRef name = task.name.take_front(sizeof(slot.name) - 1);
  if (llvm::Error error = checkEarlierFailures(name, task))
    return error;

  slot = {.isUnderway = true, .isUpstream = task.isUpstream, .key = task.key};
  llvm::copy(name, slot.name);
  // The user waits for a pass, so it has all of the request's time.
  if (!task.isUpstream)
    setAlarm(timeLimit);
  llvm::scope_exit finish([&] {
    setAlarm({});
    slot.isUnderway = false;
    // What a pass has printed would otherwise wait for an exit that is a kill.
    if (task.isUpstream)
      llvm::outs().flush();
  });
  try {
    work();
  } catch (const std::exception &exception) {
    return internalError("{0} failed: {1}", task.name, exception.what());
  }
  return llvm::Error::success();
}

} // namespace mlir::assist
