// Another executable, with a channel to its stdin and stdout.

#ifndef MLIR_ASSIST_SERVER_PROCESS_PROGRAM_H
#define MLIR_ASSIST_SERVER_PROCESS_PROGRAM_H

#include "server/process/ProcessGroup.h"

namespace mlir::assist {

/// Neither it nor its children outlive this process, however that ends.
class Program {
public:
  /// A name without a slash is looked up on PATH. The caller must be
  /// single-threaded.
  static llvm::Expected<std::unique_ptr<Program>> start(std::string path);

  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;
  ~Program();

  /// Kills what still runs, and says how the program ended.
  std::string stop();

  Channel &channel() { return *link; }

private:
  Program(std::unique_ptr<ProcessGroup> group, pid_t pid, int socket)
      : group(std::move(group)), pid(pid), socket(socket),
        link(std::in_place, socket) {}

  std::unique_ptr<ProcessGroup> group;
  pid_t pid;
  int socket;
  std::optional<Channel> link;
};

} // namespace mlir::assist

#endif
