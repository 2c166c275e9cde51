#include "server/process/Program.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace mlir::assist {

/// Leads a new process group, and kills it when the parent has gone. The signal
/// for a parent's death would miss the server behind a wrapper script.
static int keepGroup(Channel &parent) {
  prctl(PR_SET_PDEATHSIG, 0);
  if (setpgid(0, 0) != 0)
    return 1;
  parent.send({{"group", getpid()}});
  parent.receive();
  return kill(0, SIGKILL);
}

/// Returns an errno, or 0.
static int spawn(pid_t &pid, std::string &path, pid_t group, int socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  sigset_t ignoredByUs;
  sigemptyset(&ignoredByUs);
  sigaddset(&ignoredByUs, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignoredByUs);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  char *argv[] = {path.data(), nullptr};
  int error = posix_spawnp(&pid, argv[0], &files, &attributes, argv, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

llvm::Expected<std::unique_ptr<Program>> Program::start(std::string path) {
  auto keeper = Process::start("assist-keeper", keepGroup);
  if (!keeper)
    return keeper.takeError();
  std::optional<Frame> ready = (*keeper)->channel().receive();
  if (!ready)
    return internalError("cannot make a process group");
  pid_t group = ready->message["group"], pid = 0;

  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
    return internalError("{0}", llvm::sys::StrError());
  int error = spawn(pid, path, group, sockets[1]);
  close(sockets[1]);
  if (error) {
    close(sockets[0]);
    return badRequest("{0}", llvm::sys::StrError(error));
  }
  return std::unique_ptr<Program>(
      new Program(std::move(*keeper), group, pid, sockets[0]));
}

Program::~Program() {
  if (link)
    stop();
}

std::string Program::stop() {
  killpg(group, SIGKILL);
  std::string ending = killAndReap(pid);
  link.reset();
  close(socket);
  return ending;
}

} // namespace mlir::assist
