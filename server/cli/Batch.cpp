// mlir-assist batch: one recipe on many files.

#include "server/cli/BatchInputs.h"
#include "server/cli/CompareFlags.h"
#include "server/cli/RecipePool.h"
#include "server/cli/StatusLine.h"
#include "server/cli/Subcommand.h"
#include "server/cli/TextOutput.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include <map>
#include <set>

namespace cl = llvm::cl;
using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

std::string assuming(const std::set<std::string> &assumptions) {
  return assumptions.empty() ? ""
                             : ", assuming " + llvm::join(assumptions, " and ");
}

class Batch : public Subcommand {
public:
  Batch() : Subcommand("batch", "Run a recipe on files and folders") {}

private:
  Error run(const Setup &setup) override;
  Error checkArguments(llvm::ArrayRef<std::string> files) const;
  void deliver(const Setup &setup, RecipeRun run);
  Expected<bool> conclude(const Setup &setup, RecipeRun &run);
  void printSummary(Clock::duration time);

  cl::opt<std::string> recipePath{cl::Positional, cl::Required, sub, category,
                                  cl::desc("RECIPE.json")};
  cl::list<std::string> inputs{cl::Positional, cl::OneOrMore, sub, category,
                               cl::desc("FILE|DIR...")};
  TextOutput output{
      sub, category,
      "Name the files that would change instead, and "
      "exit with 1 if there are any, or code that cannot be read"};
  cl::opt<unsigned> jobs{
      "j",
      sub,
      category,
      cl::Prefix,
      cl::value_desc("N"),
      cl::desc("Files at a time (default: the cores)"),
      cl::init(llvm::hardware_concurrency().compute_thread_count())};
  cl::opt<std::string> reportPath{
      "report", sub, category, cl::value_desc("FILE"),
      cl::desc("Write what each step did to each file, as JSON")};
  cl::opt<unsigned> timeLimit{
      "time-limit", sub,
      category,     cl::value_desc("SECONDS"),
      cl::init(30), cl::desc("The time for one file (default: 30)")};
  Verifier verifier{sub, category};

  size_t fileCount = 0;
  /// What the changes take for granted, in any file.
  std::set<std::string> assumptions;
  Json report = Json::array();
  /// By status.
  std::map<std::string, size_t> counts;
};

/// Returns whether the recipe changes the file.
Expected<bool> Batch::conclude(const Setup &setup, RecipeRun &run) {
  Expected<Json> reply = std::move(run.reply).take();
  if (!reply)
    return reply.takeError();
  RunRecipeResult result = *reply;
  std::set<std::string> unread, assumed;
  for (const StepResult &step : result.steps) {
    for (const std::string &reason : step.unparsed)
      if (unread.insert(reason).second)
        llvm::errs() << run.path << ": warning: skipped in part: " << reason
                     << '\n';
    if (step.assumption)
      assumed.insert(*step.assumption);
  }
  std::string newText = run.file->edited(result.edit);
  if (Error error = verifier.check(setup, *run.file, newText, result.guarantee))
    return error;
  if (Error error = output.deliver(*run.file, newText))
    return error;
  if (newText == run.file->text) {
    if (output.check && !unread.empty())
      return refuse(
          "cannot tell whether the code that was skipped would change");
    return false;
  }
  if (output.write || !assumed.empty())
    llvm::errs() << run.path << (output.write ? ": changed" : ": to change")
                 << assuming(assumed) << '\n';
  assumptions.merge(assumed);
  return true;
}

void Batch::deliver(const Setup &setup, RecipeRun run) {
  const Json &steps = lookup(
      run.reply.error ? run.reply.error->data : run.reply.result, "steps");
  Json entry = {
      {"path", run.path},
      {"milliseconds",
       std::chrono::round<std::chrono::milliseconds>(run.time).count()},
      {"steps", steps.is_null() ? Json::array() : steps}};
  std::string outcome;
  if (Expected<bool> changed = conclude(setup, run)) {
    outcome = *changed ? "changed" : "unchanged";
  } else {
    Failure failure = Failure::take(changed.takeError());
    outcome = failure.kind == Failure::Kind::Refused ? "refused" : "error";
    entry["message"] = failure.reason;
    llvm::errs() << run.path << ": " << outcome << ": " << failure.reason
                 << '\n';
  }
  ++counts[outcome];
  entry["status"] = outcome;
  if (!verifier.result.is_null())
    entry["comparison"] = std::exchange(verifier.result, nullptr);
  if (!reportPath.empty())
    report.push_back(std::move(entry));
}

void Batch::printSummary(Clock::duration time) {
  llvm::errs() << llvm::formatv(
      "{0} file{1} in {2:f1} s: {3} {4}, {5} unchanged, {6} refused, {7} "
      "failed{8}\n",
      fileCount, fileCount == 1 ? "" : "s",
      std::chrono::duration<double>(time).count(), counts["changed"],
      output.write ? "changed" : "to change", counts["unchanged"],
      counts["refused"], counts["error"], assuming(assumptions));
}

Error Batch::checkArguments(llvm::ArrayRef<std::string> files) const {
  constexpr unsigned kLongestTimeLimit = 24 * 60 * 60;
  if (jobs == 0)
    return badRequest("-j must be at least 1");
  if (timeLimit == 0 || timeLimit > kLongestTimeLimit)
    return badRequest("--time-limit must be from 1 to {0}", kLongestTimeLimit);
  if (files.empty())
    return badRequest("there is no .mlir file in {0}",
                      llvm::join(inputs, " or "));
  auto isReport = [&](const std::string &path) {
    return !reportPath.empty() && llvm::sys::fs::equivalent(path, reportPath);
  };
  // In `--report *.ttir`, the first input has become the report.
  auto isLikeReport = [&](const std::string &path) {
    return llvm::sys::path::extension(path) ==
           llvm::sys::path::extension(reportPath);
  };
  if (isReport(recipePath) || llvm::any_of(files, isReport) ||
      reportPath.ends_with(".mlir") ||
      (llvm::sys::fs::is_regular_file(reportPath.getValue()) &&
       llvm::any_of(files, isLikeReport)))
    return badRequest("--report would overwrite {0}", reportPath.getValue());
  return verifier.checkFlags();
}

Error Batch::run(const Setup &setup) {
  Clock::time_point start = Clock::now();
  std::vector<std::string> files = findFiles(inputs);
  fileCount = files.size();
  if (Error error = output.start(files))
    return error;
  if (Error error = checkArguments(files))
    return error;
  Expected<Json> recipe = readRecipe(recipePath);
  if (!recipe)
    return recipe.takeError();
  RecipePool pool(setup, {{"timeLimitMs", timeLimit * 1000}},
                  std::move(*recipe), std::min<size_t>(jobs, fileCount));
  if (Error error = pool.checkRecipe())
    return badRequest("{0}: {1}", recipePath.getValue(),
                      toString(std::move(error)));

  // Opened now, so that a bad path shows before any file is rewritten.
  std::error_code code;
  auto cannotReport = [&] {
    return badRequest("cannot write {0}: {1}", reportPath.getValue(),
                      code.message());
  };
  std::optional<llvm::raw_fd_ostream> reportFile;
  if (!reportPath.empty())
    reportFile.emplace(reportPath, code);
  if (code)
    return cannotReport();

  pool.run(
      files,
      [&](RecipeRun run) {
        clearStatus();
        deliver(setup, std::move(run));
      },
      [&](size_t done) {
        showStatus(done, fileCount, llvm::formatv("{0}/{1}", done, fileCount));
      });
  clearStatus();
  if (fileCount > 1)
    printSummary(Clock::now() - start);
  if (counts["error"])
    status = ExitStatus::CouldNotRun;
  else if (counts["refused"] || (output.check && counts["changed"]))
    status = ExitStatus::Refused;

  if (reportFile) {
    *reportFile << Json{{"files", std::move(report)}}.dump(
                       2, ' ', false, Json::error_handler_t::replace)
                << '\n';
    reportFile->flush();
    code = reportFile->error();
    reportFile->clear_error();
  }
  return code ? cannotReport() : Error::success();
}

} // namespace

Subcommand &batchSubcommand() {
  static Batch batch;
  return batch;
}

} // namespace mlir::assist
