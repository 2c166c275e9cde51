// mlir-assist test: runs lit tests.

#include "server/cli/BatchInputs.h"
#include "server/cli/CheckUpdates.h"
#include "server/cli/Connection.h"
#include "server/cli/StatusLine.h"
#include "server/cli/TestReport.h"
#include "server/cli/ToolsFlag.h"
#include "server/jobs/Tools.h"
#include "server/process/Command.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

namespace cl = llvm::cl;
using llvm::Error;

namespace mlir::assist {

namespace {

struct Target {
  /// As the user wrote it, or as it was found.
  std::string name;
  FileArgument place;
  bool isDiscovered = false;
  std::optional<SourceFile> file = {};
  std::optional<Reply> reply = {};
};

class Test : public Subcommand {
public:
  Test() : Subcommand("test", "Run lit tests, or update their checks") {}

private:
  Error run(const Setup &setup) override;
  std::vector<Target> findTargets() const;
  Error submit(Connection &server, Target &target) const;
  Error runAll(const Setup &setup, std::vector<Target> targets);

  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, sub, category,
                              cl::desc("FILE[:LINE]|DIR...")};
  ToolsFlag tools{sub, category};
  cl::opt<double> timeLimit{"time-limit", sub, category,
                            cl::value_desc("SECONDS"),
                            cl::desc("The time for one test (default: 60)")};
  cl::opt<unsigned> jobs{
      "j",
      cl::Prefix,
      sub,
      category,
      cl::value_desc("N"),
      cl::desc("Tests to run at a time (default: one for each CPU)")};
  cl::opt<bool> verbose{
      "v", sub, category,
      cl::desc("Print each test's commands, and all that they print")};
  CheckUpdates updates{sub, category};
};

std::vector<Target> Test::findTargets() const {
  std::vector<Target> targets;
  for (const std::string &argument : paths) {
    if (llvm::sys::fs::is_directory(argument))
      for (const std::string &path : findFiles(argument))
        targets.push_back({path, {path, {}, {}}, /*isDiscovered=*/true});
    else if (llvm::sys::fs::exists(argument))
      targets.push_back({argument, {argument, {}, {}}});
    else
      targets.push_back({argument, FileArgument::parse(argument)});
  }
  return targets;
}

Error Test::submit(Connection &server, Target &target) const {
  if (Error error =
          SourceFile::readOrStdin(target.place.path).moveInto(target.file))
    return error;
  TestParams params{.textDocument = {},
                    .tools = tools.folders(),
                    .discovered = target.isDiscovered};
  if (target.place.line)
    if (Error error =
            target.file->locate(*target.place.line, target.place.column)
                .moveInto(params.position))
      return error;
  if (timeLimit.getNumOccurrences())
    params.timeLimit = timeLimit.getValue();
  params.textDocument = server.open(*target.file);
  server.send(updates.areWanted() ? kUpdateChecksMethod : kTestMethod, params);
  server.close(*target.file);
  return Error::success();
}

Error Test::runAll(const Setup &setup, std::vector<Target> targets) {
  struct Lane {
    Connection server;
    Target *target = nullptr;
  };
  std::vector<Lane> lanes;
  while (lanes.size() <
         std::min<size_t>(
             targets.size(),
             llvm::hardware_concurrency(jobs).compute_thread_count())) {
    llvm::Expected<Connection> server = Connection::start(setup);
    if (!server)
      return server.takeError();
    lanes.push_back({std::move(*server)});
  }

  TestReport report(verbose);
  size_t started = 0, reported = 0;
  while (reported < targets.size()) {
    std::vector<const Channel *> busy;
    for (auto &[server, target] : lanes) {
      if (target)
        target->reply = server.takeReply();
      while ((!target || target->reply) && started < targets.size()) {
        target = &targets[started++];
        if (Error error = submit(server, *target))
          target->reply = Reply::failure(std::move(error));
      }
      if (target && target->reply)
        target = nullptr;
      if (target)
        busy.push_back(&server.channel());
    }
    clearStatus();
    for (; reported < started && targets[reported].reply; ++reported) {
      Target done = std::move(targets[reported]);
      llvm::Expected<Json> result = std::move(*done.reply).take();
      if (updates.areWanted())
        updates.add(done.name, done.file, std::move(result));
      else if (result)
        report.add(done.name, *done.file, *result);
      else
        report.addError(done.name, result.takeError());
    }
    if (!busy.empty()) {
      showStatus(started - busy.size(), targets.size(), targets[reported].name);
      Channel::wait(busy);
    }
  }
  if (updates.areWanted()) {
    if (!updates.status)
      return badRequest("there is no test with a FileCheck to update");
    status = *updates.status;
    return Error::success();
  }
  if (report.isEmpty())
    return badRequest("there is no test to run: no .mlir file has a RUN line, "
                      "or the suite excludes them");
  status = report.finish();
  return Error::success();
}

Error Test::run(const Setup &setup) {
  // These mistakes would otherwise show once for each test.
  if (Error error = Tools::in(tools.folders()).takeError())
    return error;
  if (timeLimit.getNumOccurrences())
    if (Error error = checkTimeLimit(timeLimit.getValue(), 0).takeError())
      return error;
  std::vector<Target> targets = findTargets();
  std::vector<std::string> files;
  for (const Target &target : targets)
    files.push_back(target.place.path);
  if (Error error = updates.start(files))
    return error;
  return runAll(setup, std::move(targets));
}

} // namespace

Subcommand &testSubcommand() {
  static Test test;
  return test;
}

} // namespace mlir::assist
