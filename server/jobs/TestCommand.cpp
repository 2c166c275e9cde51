#include "server/jobs/TestCommand.h"
#include "server/process/ProcessGroup.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

using llvm::Expected;
using llvm::StringRef;

namespace mlir::assist {

Expected<TestCommand>
TestCommand::create(std::string command, StringRef fileName, double timeLimit) {
  Expected<ScratchFolder> folder = ScratchFolder::create();
  if (!folder)
    return folder.takeError();
  TestCommand test(std::move(*folder));
  test.path = test.folder.path / fileName.str();
  // The shell gets the path as a parameter, so it never parses it.
  test.script = llvm::Regex(R"(\$\{?[1@*])").match(command)
                    ? command
                    : StringRef(command).rtrim().str() + " \"$1\"";
  test.timeLimit = timeLimit;
  return test;
}

/// Reads `pipe` until `pid` has ended. Returns false if `deadline` comes first.
static bool awaitExit(pid_t pid, int pipe, Clock::time_point deadline,
                      std::string &output) {
  constexpr size_t kKeptBytes = 2000;
  int process = syscall(SYS_pidfd_open, pid, 0);
  llvm::scope_exit closeProcess([&] { close(process); });
  pollfd watched[] = {{process, POLLIN, 0}, {pipe, POLLIN, 0}};
  while (!watched[0].revents) {
    auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left.count() <= 0)
      return false;
    poll(watched, std::size(watched), left.count());
    if (!watched[1].revents)
      continue;
    char bytes[1 << 16];
    if (ssize_t count = read(pipe, bytes, sizeof(bytes)); count > 0)
      output.append(bytes, count);
    else
      watched[1].fd = -1;
    output = StringRef(output).take_back(kKeptBytes).str();
  }
  return true;
}

Expected<TestCommand::Outcome> TestCommand::runOn(StringRef text) const {
  if (llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
        os << text;
        return llvm::Error::success();
      }))
    return error;
  auto group = ProcessGroup::start();
  if (!group)
    return group.takeError();
  int ends[2];
  if (pipe(ends) != 0)
    return internalError("{0}", llvm::sys::StrError());
  llvm::scope_exit closePipe([&] { close(ends[0]); });
  // A child's own stdin is /dev/null.
  Expected<pid_t> pid = (*group)->spawn({"/bin/sh", "-c", script, "sh", path},
                                        {STDIN_FILENO, ends[1], ends[1]});
  close(ends[1]);
  if (!pid)
    return pid.takeError();

  Outcome outcome;
  auto limit = std::chrono::ceil<Clock::duration>(
      std::chrono::duration<double>(timeLimit));
  bool hasEnded =
      awaitExit(*pid, ends[0], Clock::now() + limit, outcome.output);
  std::string ending = killAndReap(*pid);
  if (!hasEnded)
    outcome.failure = llvm::formatv("no end within {0} s", timeLimit);
  else if (ending != "exit status 0")
    outcome.failure = ending;
  if (!llvm::json::isUTF8(outcome.output))
    outcome.output = llvm::json::fixUTF8(outcome.output);
  return outcome;
}

} // namespace mlir::assist
