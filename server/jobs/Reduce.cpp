// mlir-assist/reduce. Its output is the smallest text so far.

#include "server/jobs/Job.h"
#include "server/jobs/TestCommand.h"
#include "server/protocol/Uri.h"
#include "server/texts/OpenText.h"
#include "transforms/reducing/Reducer.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineDiff.h"
#include "llvm/Support/Path.h"

using llvm::Expected;

namespace mlir::assist {
namespace {

constexpr double kDefaultTimeLimit = 30;

std::string sizeOf(StringRef text) {
  return counted(splitLines(text).size(), "line") + " (" +
         counted(text.size(), "byte") + ")";
}

/// A test may go by the file's name or extension.
std::string fileNameOf(const JobDocument &document) {
  std::string path = filePath(document.id.uri);
  StringRef name = llvm::sys::path::filename(path);
  return name.trim("./").empty() ? "input.mlir" : name.str();
}

llvm::Error checkOriginal(const TestCommand &test, StringRef text) {
  Expected<Command::Outcome> outcome = test.runOn(text);
  if (!outcome)
    return outcome.takeError();
  if (outcome->failure.empty())
    return llvm::Error::success();
  constexpr size_t kShownBytes = 2000;
  StringRef output = StringRef(outcome->output)
                         .take_back(kShownBytes)
                         .drop_while(continuesCharacter)
                         .rtrim();
  return refuse(
      "the test must succeed on the file as it is, but gives {0}{1}{2}",
      outcome->failure, output.empty() ? "" : ":\n", output);
}

class ReduceJob : public Job {
public:
  explicit ReduceJob(const Setup &setup) : knows(dialectsOf(setup)) {}

  Expected<Json> run(const Json &request, const JobDocument &document,
                     Reporter &reporter) override;

private:
  KnowsDialect knows;
};

Expected<Json> ReduceJob::run(const Json &request, const JobDocument &document,
                              Reporter &reporter) {
  ReduceParams params = request;
  Expected<double> timeLimit =
      checkTimeLimit(params.timeLimit, kDefaultTimeLimit);
  if (!timeLimit)
    return timeLimit.takeError();
  if (StringRef(params.command).trim().empty())
    return badRequest("the test command is empty");
  Expected<TestCommand> test =
      TestCommand::create(params.command, fileNameOf(document), *timeLimit);
  if (!test)
    return test.takeError();
  Clock::time_point start = Clock::now();
  reporter.progress("Testing the file as it is", 0);
  if (llvm::Error error = checkOriginal(*test, document.text))
    return error;

  size_t runs = 1, percentage = 0;
  std::string size = sizeOf(document.text);
  auto passes = [&](StringRef text, StringRef stage) -> Expected<bool> {
    reporter.progress(llvm::formatv("{0}; run {1}: {2}", size, ++runs, stage),
                      percentage);
    Expected<Command::Outcome> outcome = test->runOn(text);
    if (!outcome)
      return outcome.takeError();
    if (!outcome->failure.empty())
      return false;
    size = sizeOf(text);
    if (text.size() < document.text.size())
      percentage =
          std::max(percentage, 99 - 99 * text.size() / document.text.size());
    reporter.output({{"text", text.str()}});
    return true;
  };
  Expected<std::string> text = reduce(document.text, knows, passes);
  if (!text)
    return text.takeError();
  std::chrono::duration<double> time = Clock::now() - start;
  return Json(ReproducerResult{
      *text,
      llvm::formatv(
          "from {0} to {1}, in {2} and {3:f1} s{4}", sizeOf(document.text),
          size, counted(runs, "run"), time.count(),
          text->empty() ? "; the test succeeds on an empty file too" : "")});
}

} // namespace

std::unique_ptr<Job> makeReduceJob(const Setup &setup, const ClientOptions &) {
  return std::make_unique<ReduceJob>(setup);
}

} // namespace mlir::assist
