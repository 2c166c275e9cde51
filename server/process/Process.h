// A forked copy of this process, and a channel to it.

#ifndef MLIR_ASSIST_SERVER_PROCESS_PROCESS_H
#define MLIR_ASSIST_SERVER_PROCESS_PROCESS_H

#include "server/protocol/Channel.h"
#include <memory>
#include <sys/types.h>

namespace mlir::assist {

class Process {
public:
  /// Runs `body` in a new process, which shows as `name` in ps and cannot
  /// outlive this one. There is no exec, since loading MLIR again would cost
  /// more than most requests do, so the caller must be single-threaded.
  static llvm::Expected<std::unique_ptr<Process>>
  start(const char *name, llvm::function_ref<int(Channel &)> body);

  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;
  ~Process();

  /// Kills the process if it still runs, and says how it ended.
  std::string stop();

  Channel &channel() { return *link; }

private:
  Process(pid_t pid, int socket)
      : pid(pid), socket(socket), link(std::in_place, socket) {}

  pid_t pid;
  int socket;
  std::optional<Channel> link;
};

/// Kills a child process if it still runs, and says how it ended.
std::string killAndReap(pid_t pid);

} // namespace mlir::assist

#endif
