#include "server/process/Command.h"
#include "server/process/Process.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/JSON.h"
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <poll.h>
#include <sstream>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::StringRef;

namespace mlir::assist {

static std::vector<pid_t> ownChildren() {
  std::vector<pid_t> children;
  std::error_code code;
  for (const auto &entry : std::filesystem::directory_iterator("/proc", code)) {
    pid_t pid = 0, parent = 0;
    if (StringRef(entry.path().filename().native()).getAsInteger(10, pid))
      continue;
    std::ostringstream status;
    status << std::ifstream(entry.path() / "stat").rdbuf();
    // "PID (NAME) STATE PARENT ..."
    if (!StringRef(status.view())
             .rsplit(')')
             .second.substr(3)
             .consumeInteger(10, parent) &&
        parent == getpid())
      children.push_back(pid);
  }
  return children;
}

/// This process adopts orphans, so each round finds the next generation.
static void killDescendants() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    std::vector<pid_t> children = ownChildren();
    llvm::erase_if(children,
                   [](pid_t child) { return kill(child, SIGKILL) != 0; });
    if (children.empty())
      return;
    for (pid_t child : children)
      waitpid(child, nullptr, 0);
  }
}

bool Command::redirectOutput() const {
  if (outputFile.empty())
    return true;
  rlimit size{kMaxFileBytes, kMaxFileBytes};
  setrlimit(RLIMIT_FSIZE, &size);
  int file =
      open(outputFile.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  return dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0;
}

[[noreturn]] static void execute(Command command, int output) {
  setsid();
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  for (const auto &[name, value] : command.environment)
    setenv(name.c_str(), value.c_str(), /*overwrite=*/1);
  std::vector<char *> argv;
  for (std::string &argument : command.arguments)
    argv.push_back(argument.data());
  argv.push_back(nullptr);
  if (command.redirectOutput() &&
      (command.folder.empty() || chdir(command.folder.c_str()) == 0))
    execvp(argv[0], argv.data());
  llvm::errs() << "cannot run " << argv[0] << ": " << llvm::sys::StrError()
               << '\n';
  _exit(127);
}

namespace {
/// Keeps the two ends of what a pipe gives.
class Capture {
public:
  /// Returns false if there was nothing to read.
  bool readFrom(int pipe) {
    char bytes[1 << 16];
    ssize_t count = read(pipe, bytes, sizeof(bytes));
    if (count > 0)
      (head.size() < kEnd ? head : tail).append(bytes, count);
    if (tail.size() > kEnd) {
      tail.erase(0, tail.size() - kEnd);
      gap = "\n[...]\n";
    }
    return count > 0;
  }

  std::string text() const {
    std::string all = head + gap + tail;
    return llvm::json::isUTF8(all) ? all : llvm::json::fixUTF8(all);
  }

private:
  static constexpr size_t kEnd = 1 << 19;
  std::string head, gap, tail;
};
} // namespace

static bool hasEnded(pid_t pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid;
}

/// A job is cancelled with SIGKILL, so only another process can end the
/// command. It leaves the group that Ctrl-C reaches.
static int keepCommand(const Command &command, Channel &parent) {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGTERM);
  sigaddset(&awaited, SIGCHLD);
  sigprocmask(SIG_BLOCK, &awaited, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setpgid(0, 0);
  int signals = signalfd(-1, &awaited, 0), ends[2];
  pid_t pid = signals < 0 || pipe(ends) != 0 ? -1 : fork();
  if (pid < 0)
    return 1;
  if (pid == 0)
    execute(command, ends[1]);
  close(ends[1]);

  Capture output;
  auto deadline =
      Clock::now() + std::chrono::duration<double>(command.timeLimit);
  pollfd watched[] = {{signals, POLLIN, 0}, {ends[0], POLLIN, 0}};
  signalfd_siginfo signal{};
  bool timedOut = false;
  while (signal.ssi_signo != SIGTERM && !hasEnded(pid)) {
    auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    timedOut = left.count() <= 0;
    if (timedOut)
      break;
    poll(watched, std::size(watched), left.count());
    if (watched[0].revents && read(signals, &signal, sizeof(signal)) < 0)
      break;
    if (watched[1].revents && !output.readFrom(ends[0]))
      watched[1].fd = -1;
  }
  killpg(pid, SIGKILL);
  std::string ending = killAndReap(pid);
  killDescendants();
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  while (output.readFrom(ends[0])) {
  }
  parent.send(
      {{"ending", ending}, {"output", output.text()}, {"timedOut", timedOut}});
  parent.receive();
  return 0;
}

llvm::Expected<Command::Outcome> Command::run() const {
  auto keeper = Process::start("assist-keeper", [&](Channel &parent) {
    return keepCommand(*this, parent);
  });
  if (!keeper)
    return keeper.takeError();
  std::optional<Frame> reply = (*keeper)->channel().receive();
  if (!reply)
    return internalError("cannot start a process for {0}", arguments.front());
  Outcome outcome{reply->message["ending"], reply->message["output"],
                  reply->message["timedOut"]};
  if (outcome.timedOut)
    outcome.failure = llvm::formatv("no end within {0} s", timeLimit);
  else if (outcome.failure == "exit status 0")
    outcome.failure.clear();
  return outcome;
}

llvm::Expected<double> checkTimeLimit(std::optional<double> given,
                                      double usual) {
  constexpr double kLongest = 3600;
  if (given && !(*given > 0 && *given <= kLongest))
    return badRequest(
        "the time limit must be above 0 and at most {0:f0} seconds", kLongest);
  return given.value_or(usual);
}

} // namespace mlir::assist
