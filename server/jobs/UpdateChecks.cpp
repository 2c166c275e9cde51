// mlir-assist/updateChecks. It runs the test once for what each FileCheck would
// read, and again with the new checks, which must pass.

#include "transforms/updating/UpdateChecks.h"
#include "server/jobs/Job.h"
#include "server/jobs/lit/TestRun.h"
#include "transforms/editing/CheckVariables.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineDiff.h"
#include "transforms/syntax/Directives.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

/// Why a test did not pass, for the end of a message. It quotes the line if the
/// user has not seen the `newText` that was tested.
std::string reasonOf(const TestOutcome &outcome, StringRef newText = "") {
  if (outcome.status == TestStatus::XFail ||
      outcome.status == TestStatus::XPass)
    return "the test is marked XFAIL";
  if (outcome.findings.empty())
    return nameOf(outcome.status).str();
  const TestFinding &first = outcome.findings.front();
  std::string reason =
      llvm::formatv("line {0}: {1}", first.line, first.message);
  if (LineIndex lines(newText);
      !newText.empty() && first.line - 1 < lines.size()) {
    size_t start = lines.startOf(first.line - 1);
    StringRef line = newText.slice(start, lineEnd(newText, start)).trim();
    reason = llvm::formatv("{0}, at `{1}`", first.message,
                           takeWholeCharacters(line, 200));
  }
  return llvm::json::isUTF8(reason) ? reason : llvm::json::fixUTF8(reason);
}

std::vector<CheckedOutput> outputsOf(const TestOutcome &outcome,
                                     StringRef text) {
  std::vector<CheckRun> written = checkRunsIn(text);
  LineIndex lines(text);
  std::vector<CheckedOutput> outputs;
  for (auto [i, run] : llvm::enumerate(outcome.checks)) {
    if (!llvm::is_contained(run.command.words, outcome.testedFile))
      continue;
    // A substitution may hide a command, and a condition may leave one out.
    std::string name =
        written.size() == outcome.checks.size()
            ? "the FileCheck on line " +
                  llvm::utostr(lines.lineAt(written[i].line.begin) + 1)
            : "FileCheck number " + llvm::utostr(i + 1);
    outputs.push_back({run.command, run.input, std::move(name)});
  }
  return outputs;
}

Expected<TestOutcome> runOn(TestRequest request, StringRef text) {
  request.text = text;
  return runTest(request);
}

llvm::StringSet<> undefinedIn(StringRef text) {
  llvm::StringSet<> names;
  for (const UndefinedUse &use : undefinedUses(TestLines(text), SIZE_MAX))
    names.insert(use.name.in(text));
  return names;
}

/// Refuses unless FileCheck accepts the new checks. Gives the line of a check
/// outside the subject that fails, as some did before.
Expected<std::optional<size_t>> verify(const TestRequest &request,
                                       const CheckUpdate &update) {
  Expected<TestOutcome> after = runOn(request, update.text);
  if (!after)
    return after.takeError();
  if (after->status == TestStatus::Pass)
    return std::nullopt;
  if (!update.textOfSubject || after->status != TestStatus::Fail)
    return refuse("the test fails with the new checks too, as it would if its "
                  "output changed from run to run: {0}",
                  reasonOf(*after, update.text));

  auto misfit = [&](const Twine &reason) {
    return refuse("the new checks of {0} do not fit in with the others, so "
                  "update the whole file: {1}",
                  update.subject, reason.str());
  };
  // FileCheck cannot tell, since it skips the definitions after a failure.
  llvm::StringSet<> wereUndefined = undefinedIn(request.text);
  for (llvm::StringSet<> areUndefined = undefinedIn(update.text);
       StringRef name : areUndefined.keys())
    if (!wereUndefined.contains(name))
      return misfit("nothing would define the variable " + name);

  Expected<TestOutcome> before = runTest(request),
                        alone = runOn(request, *update.textOfSubject);
  if (!before || !alone)
    return llvm::joinErrors(before.takeError(), alone.takeError());
  if (before->status == TestStatus::Pass)
    return misfit(reasonOf(*after, update.text));
  if (alone->status != TestStatus::Pass)
    return misfit(reasonOf(*alone, update.text));
  return after->findings.front().line;
}

class UpdateChecksJob : public Job {
public:
  explicit UpdateChecksJob(const ClientOptions &client) : client(client) {}

  Expected<Json> run(const Json &json, const JobDocument &document,
                     Reporter &reporter) override;

private:
  const ClientOptions &client;
};

Expected<Json> UpdateChecksJob::run(const Json &json,
                                    const JobDocument &document,
                                    Reporter &reporter) {
  TestParams params = json;
  LineIndex lines(document.text);
  PositionMap positions{document.text, lines, client.encoding};
  TestRequest request;
  if (Error error = TestRequest::from(params, document.text).moveInto(request))
    return error;

  reporter.progress("Running the tools", 0);
  TestRequest recording = request;
  recording.skipsChecks = true;
  Expected<TestOutcome> recorded = runTest(recording);
  if (!recorded)
    return recorded.takeError();
  TestStatus status = recorded->status;
  std::vector<CheckedOutput> outputs = outputsOf(*recorded, document.text);
  if (params.discovered &&
      (status == TestStatus::Pass
           ? outputs.empty()
           : llvm::is_contained({TestStatus::Excluded, TestStatus::Unsupported,
                                 TestStatus::XFail, TestStatus::XPass},
                                status)))
    return Json();
  if (status == TestStatus::Unresolved)
    return badRequest("{0}", reasonOf(*recorded));
  if (status != TestStatus::Pass)
    return refuse("there is no output to take the checks from: {0}",
                  reasonOf(*recorded));
  if (outputs.empty())
    return refuse("no RUN line has a FileCheck that takes its checks from this "
                  "file, as `| FileCheck %s` does");

  std::optional<size_t> offset;
  if (params.position)
    offset = positions.toOffset(*params.position);
  Expected<CheckUpdate> update = updateChecks(document.text, outputs, offset);
  if (!update)
    return update.takeError();
  reporter.progress("Running FileCheck", 50);
  Expected<std::optional<size_t>> failing = verify(request, *update);
  if (!failing)
    return failing.takeError();

  Json result;
  std::string summary = "The checks of " + update->subject + " are up to date";
  if (update->text != document.text) {
    result["edit"] = client.makeEdit(document.id, positions,
                                     diffAsEdits(document.text, update->text));
    summary = llvm::formatv("The checks of {0} now have {1}", update->subject,
                            counted(update->count, "line"));
  }
  if (*failing)
    summary +=
        llvm::formatv(". Another check still fails, on line {0}", **failing);
  result["summary"] = summary;
  return result;
}

} // namespace

std::unique_ptr<Job> makeUpdateChecksJob(const Setup &,
                                         const ClientOptions &client) {
  return std::make_unique<UpdateChecksJob>(client);
}

} // namespace mlir::assist
