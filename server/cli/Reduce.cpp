// mlir-assist reduce: the least text on which a command still succeeds.

#include "server/cli/Connection.h"
#include "server/cli/Subcommand.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"
#include <atomic>
#include <csignal>
#include <unistd.h>

namespace cl = llvm::cl;
using llvm::Expected;

namespace mlir::assist {
namespace {

class Reduce : public Subcommand {
public:
  Reduce()
      : Subcommand("reduce", "Shrink a file while a command succeeds on it") {}

private:
  llvm::Error run(const Setup &setup) override;

  cl::opt<std::string> path{cl::Positional, cl::Required, sub, category,
                            cl::desc("FILE")};
  cl::opt<std::string> command{
      "test",
      cl::Required,
      sub,
      category,
      cl::value_desc("COMMAND"),
      cl::desc("A shell command that exits with 0 while the bug shows. It gets "
               "the file as \"$1\", or else as its last argument")};
  cl::opt<double> timeLimit{
      "time-limit", sub, category, cl::value_desc("SECONDS"),
      cl::desc("The time for one run of the command (default: 30)")};
};

std::atomic<const std::string *> smallestSoFar;

void writeAll(int descriptor, llvm::StringRef text) {
  for (ssize_t count; !text.empty() && (count = write(descriptor, text.data(),
                                                      text.size())) > 0;)
    text = text.drop_front(count);
}

/// A reduction may take hours, which Ctrl-C must not throw away.
void printSmallestAndExit(int) {
  if (const std::string *text = smallestSoFar) {
    writeAll(STDERR_FILENO,
             "\nmlir-assist: interrupted; this is the smallest text so far\n");
    writeAll(STDOUT_FILENO, *text);
  }
  _exit(int(ExitStatus::Refused));
}

llvm::Error Reduce::run(const Setup &setup) {
  Expected<SourceFile> file = SourceFile::readOrStdin(path);
  if (!file)
    return file.takeError();
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  ReduceParams params{server->open(*file), command};
  if (timeLimit.getNumOccurrences())
    params.timeLimit = timeLimit.getValue();

  std::unique_ptr<std::string> smallest;
  auto usualHandler = std::signal(SIGINT, printSmallestAndExit);
  Expected<Json> reply =
      server->runJob(kReduceMethod, params, [&](const Json &part) {
        auto text = std::make_unique<std::string>(part["text"]);
        smallestSoFar = text.get();
        smallest = std::move(text);
      });
  std::signal(SIGINT, usualHandler);
  if (!reply)
    return reply.takeError();
  ReproducerResult result = *reply;
  llvm::errs() << file->path << ": " << result.summary << '\n';
  llvm::outs() << result.text;
  return llvm::Error::success();
}

} // namespace

Subcommand &reduceSubcommand() {
  static Reduce reduce;
  return reduce;
}

} // namespace mlir::assist
