// Other executables, which cannot outlive this process however that ends.

#ifndef MLIR_ASSIST_SERVER_PROCESS_PROCESSGROUP_H
#define MLIR_ASSIST_SERVER_PROCESS_PROCESSGROUP_H

#include "server/process/Process.h"

namespace mlir::assist {

/// Its members, and their children, are killed when it is destroyed.
class ProcessGroup {
public:
  /// The caller must be single-threaded.
  static llvm::Expected<std::unique_ptr<ProcessGroup>> start();

  ProcessGroup(const ProcessGroup &) = delete;
  ProcessGroup &operator=(const ProcessGroup &) = delete;
  ~ProcessGroup() { kill(); }

  /// The descriptors that a member gets as stdin, stdout and stderr.
  struct Streams {
    int input, output, errors;
  };
  /// A program without a slash is looked up on PATH. The caller reaps it.
  llvm::Expected<pid_t> spawn(std::vector<std::string> arguments,
                              Streams streams) const;
  void kill() const;

private:
  ProcessGroup(std::unique_ptr<Process> keeper, pid_t id)
      : keeper(std::move(keeper)), id(id) {}

  std::unique_ptr<Process> keeper;
  pid_t id;
};

} // namespace mlir::assist

#endif
