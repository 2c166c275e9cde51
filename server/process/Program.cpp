#include "server/process/Program.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>
#include <unistd.h>

namespace mlir::assist {

llvm::Expected<std::unique_ptr<Program>> Program::start(std::string path) {
  auto group = ProcessGroup::start();
  if (!group)
    return group.takeError();
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
    return internalError("{0}", llvm::sys::StrError());
  llvm::Expected<pid_t> pid = (*group)->spawn(
      {std::move(path)}, {sockets[1], sockets[1], STDERR_FILENO});
  close(sockets[1]);
  if (!pid) {
    close(sockets[0]);
    return pid.takeError();
  }
  return std::unique_ptr<Program>(
      new Program(std::move(*group), *pid, sockets[0]));
}

Program::~Program() {
  if (link)
    stop();
}

std::string Program::stop() {
  group->kill();
  std::string ending = killAndReap(pid);
  link.reset();
  close(socket);
  return ending;
}

} // namespace mlir::assist
