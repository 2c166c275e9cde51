#include "server/process/ProcessGroup.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <spawn.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace mlir::assist {

/// Leads a new process group, and kills it when the parent has gone. The signal
/// for a parent's death would miss the program behind a wrapper script.
static int keepGroup(Channel &parent) {
  prctl(PR_SET_PDEATHSIG, 0);
  if (setpgid(0, 0) != 0)
    return 1;
  parent.send({{"group", getpid()}});
  parent.receive();
  return kill(0, SIGKILL);
}

llvm::Expected<std::unique_ptr<ProcessGroup>> ProcessGroup::start() {
  auto keeper = Process::start("assist-keeper", keepGroup);
  if (!keeper)
    return keeper.takeError();
  std::optional<Frame> ready = (*keeper)->channel().receive();
  if (!ready)
    return internalError("cannot make a process group");
  return std::unique_ptr<ProcessGroup>(
      new ProcessGroup(std::move(*keeper), ready->message["group"]));
}

llvm::Expected<pid_t> ProcessGroup::spawn(std::vector<std::string> arguments,
                                          Streams streams) const {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, streams.input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, streams.output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, streams.errors, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  sigset_t ignoredByUs;
  sigemptyset(&ignoredByUs);
  sigaddset(&ignoredByUs, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignoredByUs);
  posix_spawnattr_setpgroup(&attributes, id);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  std::vector<char *> argv;
  for (std::string &argument : arguments)
    argv.push_back(argument.data());
  argv.push_back(nullptr);
  pid_t pid = 0;
  int error =
      posix_spawnp(&pid, argv[0], &files, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error)
    return badRequest("{0}", llvm::sys::StrError(error));
  return pid;
}

void ProcessGroup::kill() const { killpg(id, SIGKILL); }

} // namespace mlir::assist
