#include "server/router/Recovery.h"
#include "llvm/Support/LSP/Logging.h"
#include <csignal>
#include <cstring>
#include <sys/mman.h>

namespace mlir::assist {

Recovery::Recovery() {
  void *memory = mmap(nullptr, sizeof(TaskSlot), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw std::bad_alloc();
  shared = new (memory) TaskSlot;
}

Recovery::~Recovery() { munmap(shared, sizeof(TaskSlot)); }

static std::string reasonFor(const std::string &ending) {
  if (ending == strsignal(SIGSYS))
    return "tried to write a file or start a program, which is not allowed";
  if (ending == strsignal(SIGALRM))
    return "took too long";
  return "crashed (" + ending + ")";
}

void Recovery::protect(Child::Job &job, std::shared_ptr<Json> failedTasks) {
  job.params[kFailedTasks] = *failedTasks;
  job.recover = [this, failedTasks](const std::string &ending, Json &params) {
    TaskSlot task = std::exchange(*shared, {});
    // A kill comes from outside.
    if (!task.isUnderway || ending == strsignal(SIGKILL))
      return false;
    std::string name(task.name, strnlen(task.name, sizeof(task.name))),
        reason = reasonFor(ending);
    // A menu hides its refusals, and this one is a bug.
    if (!task.isUpstream)
      llvm::lsp::Logger::error("{0} {1}", name, reason);
    failedTasks->push_back(
        {{"name", name}, {"key", task.key}, {"reason", reason}});
    params[kFailedTasks] = *failedTasks;
    return true;
  };
}

void Recovery::protect(Child::Job &job) {
  protect(job, std::make_shared<Json>());
}

void Recovery::protectRepeated(Child::Job &job) {
  History &history = histories[job.method];
  if (!history.failedTasks || history.revision != job.document->revision)
    history = {job.document->revision, std::make_shared<Json>()};
  protect(job, history.failedTasks);
}

} // namespace mlir::assist
