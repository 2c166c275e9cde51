#include "server/jobs/lit/Explain.h"
#include "transforms/lit/Log.h"
#include "transforms/lit/Script.h"
#include "transforms/lit/ShellText.h"
#include "transforms/support/LineIndex.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

namespace {

class Explainer {
public:
  Explainer(TestOutcome &outcome, const TestRequest &request, StringRef text)
      : outcome(outcome), request(request), text(text),
        run(lastRunIn(outcome.log)), directives(litDirectivesIn(text)) {}

  void explain();

private:
  size_t firstLineOf(LitDirective::Kind kind) const {
    auto first = std::ranges::find(directives, kind, &LitDirective::kind);
    return first == directives.end() ? 1 : first->line;
  }
  void addAtRunLine(const Twine &message) {
    outcome.findings.push_back(
        {run.line ? run.line : firstLineOf(LitDirective::Run), 0,
         message.str()});
  }

  std::vector<std::string> unknownSubstitutions(bool certain) const;
  std::string findObstacle() const;
  std::string describeDoubts() const;
  void addToolErrors(StringRef output);
  void addFailedCheck(const FileCheckRun &check);
  void addFailure();

  TestOutcome &outcome;
  const TestRequest &request;
  StringRef text;
  LastRun run;
  std::vector<LitDirective> directives;
};

/// Those of the RUN line that failed. A suite's show in the command that is
/// left after lit has replaced them.
std::vector<std::string> Explainer::unknownSubstitutions(bool certain) const {
  auto written = std::ranges::find(directives, run.line, &LitDirective::line);
  StringRef command = outcome.suite.empty() && written != directives.end()
                          ? written->value
                          : run.command;
  std::vector<std::string> names;
  for (const auto &[name, isCertain] :
       unknownSubstitutionsIn(command, {"/", "/", "/", {}}))
    if (isCertain == certain && !text.contains("%" + name) &&
        !llvm::is_contained(names, name))
      names.push_back(name);
  return names;
}

std::string Explainer::findObstacle() const {
  if (std::vector<std::string> names = unknownSubstitutions(true);
      !outcome.suite.empty() && !names.empty())
    return "the suite does not define the substitution " + names.front();
  std::vector<std::string> tools = missingToolsIn(run.output);
  // The message may have gone into a pipe.
  if (!outcome.checks.empty())
    llvm::append_range(
        tools, missingToolsIn(
                   StringRef(outcome.checks.back().input).take_front(1000)));
  // The commands of a pipeline report in any order.
  for (const RunCommand &command : runCommandsIn("// RUN: " + run.command))
    for (const std::string &word : command.words)
      if (llvm::is_contained(tools, word) &&
          (word == command.words.front() || !StringRef(word).contains('/')))
        return request.tools.describeMissing(word) + describeDoubts();
  return "";
}

std::string Explainer::describeDoubts() const {
  std::vector<std::string> names = unknownSubstitutions(false);
  return names.empty()
             ? ""
             : " (no known substitution: " + llvm::join(names, ", ") + ")";
}

void Explainer::addToolErrors(StringRef output) {
  std::vector<PrintedError> errors = errorsAbout(outcome.testedFile, output);
  // What a tool read from a pipe may or may not be the file.
  LineIndex lines(text);
  for (const PrintedError &error : errorsAbout("<stdin>", output))
    if (error.line >= 1 && error.line <= lines.size() && !error.quote.empty())
      if (size_t start = lines.startOf(error.line - 1);
          text.slice(start, lineEnd(text, start)).trim() == error.quote)
        errors.push_back(error);
  for (const PrintedError &error : errors)
    outcome.findings.push_back({error.line, error.column, error.message});
}

void Explainer::addFailedCheck(const FileCheckRun &check) {
  std::vector<PrintedError> errors =
      errorsAbout(outcome.testedFile, check.messages);
  for (const PrintedError &error : errors)
    outcome.findings.push_back({error.line, error.column, error.message,
                                check.input, error.inputLine});
  // A tool that failed leaves FileCheck with nothing, which is no news.
  if (errors.empty() && (outcome.findings.empty() || !check.input.empty())) {
    StringRef message = StringRef(check.messages).split('\n').first;
    message.consume_front("error: ");
    addAtRunLine(message.empty() ? "FileCheck failed" : message);
    if (!check.input.empty())
      outcome.findings.back().output = check.input;
  }
}

void Explainer::addFailure() {
  std::vector<const FileCheckRun *> failed;
  llvm::StringSet<> ofFileCheck;
  for (const FileCheckRun &check : outcome.checks) {
    // The check of an earlier line may have failed before a `||`.
    if (check.failed &&
        StringRef(run.output)
            .contains(StringRef(check.messages).split('\n').first)) {
      failed.push_back(&check);
      ofFileCheck.insert_range(llvm::split(check.messages, '\n'));
    }
  }
  std::string ofTools;
  StringRef reason;
  for (StringRef line : llvm::split(run.output, '\n')) {
    if (ofFileCheck.contains(line))
      continue;
    ofTools += (line + "\n").str();
    if (reason.empty() &&
        (line.contains_insensitive("error") || line.contains("Assertion")))
      reason = line;
  }
  bool hasCrashed = StringRef(run.output).contains("Stack dump:");
  if (reason.empty() && !hasCrashed &&
      llvm::all_of(failed, [](auto *it) { return it->input.empty(); }))
    reason = StringRef(ofTools).trim().split('\n').first;

  // A tool's error is the cause of any failed check, so it comes first.
  addToolErrors(ofTools);
  constexpr size_t kLongestReason = 500;
  if (hasCrashed ||
      (outcome.findings.empty() && (!reason.empty() || failed.empty()))) {
    reason.consume_front("error: ");
    addAtRunLine(Twine(hasCrashed ? "a tool crashed" : "the command failed") +
                 (reason.empty() ? "" : ": ") +
                 takeWholeCharacters(reason, kLongestReason) +
                 describeDoubts());
  }
  for (const FileCheckRun *check : failed)
    addFailedCheck(*check);
}

void Explainer::explain() {
  switch (outcome.status) {
  case TestStatus::Pass:
    return;
  case TestStatus::XPass:
    return outcome.findings.push_back(
        {firstLineOf(LitDirective::XFail), 0,
         "the test passes, but is expected to fail"});
  case TestStatus::Timeout:
    return addAtRunLine(llvm::formatv("the test did not end within {0} s",
                                      llvm::format("%g", request.timeLimit)));
  // Only lit gives these three without a finding, and its log is the reason.
  case TestStatus::Unsupported:
    return outcome.findings.push_back(
        {firstLineOf(StringRef(outcome.log).contains("requires")
                         ? LitDirective::Requires
                         : LitDirective::Unsupported),
         0, outcome.log});
  case TestStatus::Excluded:
  case TestStatus::Unresolved:
    return addAtRunLine(StringRef(outcome.log).trim());
  case TestStatus::Fail:
  case TestStatus::XFail:
    break;
  }
  if (std::string obstacle = findObstacle(); !obstacle.empty()) {
    outcome.status = TestStatus::Unresolved;
    addAtRunLine(obstacle);
  } else if (outcome.status == TestStatus::Fail) {
    addFailure();
  }
}

} // namespace

void explain(TestOutcome &outcome, const TestRequest &request, StringRef text) {
  Explainer(outcome, request, text).explain();
}

} // namespace mlir::assist
