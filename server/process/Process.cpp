#include "server/process/Process.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::assist {

/// Leaves the child only its socket and stderr, so that nothing that MLIR
/// prints reaches the client and no peer's channel is held open. Returns the
/// socket's new number.
static int isolate(int socket) {
  constexpr int kSocket = 3;
  dup2(socket, kSocket);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  closefrom(kSocket + 1);
  return kSocket;
}

llvm::Expected<std::unique_ptr<Process>>
Process::start(const char *name, llvm::function_ref<int(Channel &)> body) {
  auto failure = [&] {
    return internalError("cannot start {0}: {1}", name, llvm::sys::StrError());
  };
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
    return failure();

  pid_t parent = getpid(), pid = fork();
  if (pid < 0) {
    llvm::Error error = failure();
    close(sockets[0]);
    close(sockets[1]);
    return error;
  }
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(1);
    prctl(PR_SET_NAME, name);
    // The child must never return or unwind into its copy of the caller.
    [&]() noexcept {
      Channel channel(isolate(sockets[1]));
      _exit(body(channel));
    }();
  }
  close(sockets[1]);
  return std::unique_ptr<Process>(new Process(pid, sockets[0]));
}

Process::~Process() {
  if (link)
    stop();
}

std::string Process::stop() {
  std::string ending = killAndReap(pid);
  link.reset();
  close(socket);
  return ending;
}

std::string killAndReap(pid_t pid) {
  int status = 0;
  kill(pid, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, pid, &status, 0);
  if (WIFSIGNALED(status))
    return strsignal(WTERMSIG(status));
  return "exit status " + std::to_string(WEXITSTATUS(status));
}

} // namespace mlir::assist
