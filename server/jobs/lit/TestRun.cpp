#include "server/jobs/lit/TestRun.h"
#include "server/jobs/lit/Rules.h"
#include "server/jobs/lit/Suite.h"
#include "transforms/lit/Chunks.h"
#include "transforms/lit/Log.h"
#include "transforms/lit/Script.h"
#include "transforms/lit/ShellText.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Expected;

namespace mlir::assist {

static constexpr StringRef kStatusNames[] = {
    "PASS",        "FAIL",     "XFAIL",   "XPASS",
    "UNSUPPORTED", "EXCLUDED", "TIMEOUT", "UNRESOLVED"};

StringRef nameOf(TestStatus status) { return kStatusNames[size_t(status)]; }

std::optional<TestStatus> statusNamed(StringRef name) {
  const StringRef *found = llvm::find(kStatusNames, name);
  if (found == std::end(kStatusNames))
    return std::nullopt;
  return TestStatus(found - kStatusNames);
}

/// A tool that is missing may say so into a pipe.
static std::string findMissingTool(const TestOutcome &outcome,
                                   const LastRun &run) {
  std::string tool = missingToolIn(run.output);
  if (tool.empty() && !outcome.checks.empty())
    tool =
        missingToolIn(StringRef(outcome.checks.back().input).take_front(1000));
  return StringRef(run.command).contains(tool) ? tool : "";
}

/// The line that best says why a command failed.
static StringRef reasonIn(StringRef output) {
  for (StringRef line : llvm::split(output, '\n'))
    if (line.contains_insensitive("error") && !line.starts_with("FileCheck"))
      return line;
  return output.trim().split('\n').first;
}

static std::vector<TestFinding> findErrors(const TestOutcome &outcome,
                                           const LastRun &run) {
  std::vector<TestFinding> findings;
  for (const FileCheckRun &check : outcome.checks) {
    // The check of an earlier line may have failed under `not`.
    StringRef first = StringRef(check.messages).split('\n').first;
    if (!check.failed || !StringRef(run.output).contains(first))
      continue;
    for (const PrintedError &error :
         errorsAbout(outcome.testedFile, check.messages))
      findings.push_back({error.line, error.column, error.message, check.input,
                          error.inputLine});
  }
  // A tool's error is the cause of any failed check, so it comes first.
  std::vector<TestFinding> all;
  for (const PrintedError &error : errorsAbout(outcome.testedFile, run.output))
    if (llvm::none_of(findings, [&](const TestFinding &it) {
          return it.line == error.line && it.message == error.message;
        }))
      all.push_back({error.line, error.column, error.message});
  llvm::append_range(all, findings);
  return all;
}

/// Says from its log why a test that was run did not pass.
static void explain(TestOutcome &outcome, const TestRequest &request,
                    StringRef text) {
  LastRun run = lastRunIn(outcome.log);
  auto addAt = [&](LitDirective::Kind kind, std::string message) {
    std::vector<LitDirective> all = litDirectivesIn(text);
    auto first = std::ranges::find(all, kind, &LitDirective::kind);
    size_t line = kind == LitDirective::Run && run.line ? run.line
                  : first != all.end()                  ? first->line
                                                        : 1;
    outcome.findings.push_back({line, 0, std::move(message)});
  };
  switch (outcome.status) {
  case TestStatus::Pass:
    return;
  case TestStatus::XPass:
    return addAt(LitDirective::XFail,
                 "the test passes, but is expected to fail");
  case TestStatus::Timeout:
    return addAt(
        LitDirective::Run,
        llvm::formatv("the test did not end within {0} s", request.timeLimit));
  case TestStatus::Unsupported:
  case TestStatus::Excluded:
  case TestStatus::Unresolved:
    return addAt(LitDirective::Run,
                 StringRef(outcome.log).trim().rsplit("\n\n").first.str());
  case TestStatus::Fail:
  case TestStatus::XFail:
    break;
  }

  std::string obstacle;
  if (std::string tool = findMissingTool(outcome, run);
      !tool.empty() && !tool.starts_with('%'))
    obstacle = request.tools.describeMissing(tool);
  if (!outcome.suite.empty())
    for (const UnknownSubstitution &unknown :
         unknownSubstitutionsIn(run.command, {"/", "/", "/", {}}))
      if (unknown.isCertain && obstacle.empty() &&
          !text.contains("%" + unknown.name))
        obstacle = "the suite does not define the substitution " + unknown.name;
  if (!obstacle.empty()) {
    outcome.status = TestStatus::Unresolved;
    return addAt(LitDirective::Run, obstacle);
  }
  if (outcome.status == TestStatus::XFail)
    return;
  outcome.findings = findErrors(outcome, run);
  if (!outcome.findings.empty())
    return;
  StringRef reason = reasonIn(run.output);
  addAt(
      LitDirective::Run,
      reason.empty()
          ? "the command failed, and printed nothing"
          : ("the command failed: " + takeWholeCharacters(reason, 500)).str());
}

/// Shows the user's paths in place of the stage's.
static void restorePaths(std::string &text, const Stage &stage) {
  auto replace = [&](StringRef from, StringRef to) {
    text = llvm::join(llvm::split(text, from), to);
  };
  replace(stage.watcher() + " ", "");
  if (stage.original.empty())
    return;
  replace(stage.copy.native(), stage.original.native());
  replace(stage.folder, stage.original.parent_path().native());
}

Expected<TestOutcome> runTest(const TestRequest &request) {
  std::string isolated;
  StringRef text = request.text;
  Stage::Checks checks = Stage::Checks::Run;
  if (request.chunkAt) {
    if (SyntaxTree tree(text); tree.chunks().size() > 1) {
      text = isolated = isolateChunk(tree, *request.chunkAt);
      checks = Stage::Checks::RunThoseThatExist;
    }
  }
  // An editor does not send it, so the command line must not test it.
  text.consume_front(kByteOrderMark);

  std::optional<Suite> suite = findSuite(request.path, request.tools);
  Tools tools = request.tools;
  if (suite && !suite->toolFolder.empty() &&
      !llvm::is_contained(tools.folders, suite->toolFolder))
    tools.folders.push_back(suite->toolFolder);
  Expected<Stage> stage =
      Stage::create(request.path, text, tools,
                    request.skipsChecks ? Stage::Checks::Skip : checks);
  if (!stage)
    return stage.takeError();

  TestOutcome outcome{};
  if (suite)
    if (llvm::Error error =
            runWithLit(*suite, *stage, tools, request).moveInto(outcome))
      return error;
  if (outcome.suite.empty()) {
    std::string note = std::move(outcome.note);
    if (llvm::Error error = runByRules(text, *stage, request).moveInto(outcome))
      return error;
    outcome.note = std::move(note);
  } else {
    outcome.testedFile = stage->copy;
  }
  outcome.checks = stage->fileCheckRuns();
  if (outcome.findings.empty())
    explain(outcome, request, text);
  if (outcome.status == TestStatus::Fail && !outcome.findings.front().column &&
      outcome.suite.empty())
    outcome.findings.front().message +=
        describeDoubtfulSubstitutions(text, outcome.findings.front().line);

  restorePaths(outcome.log, *stage);
  for (TestFinding &finding : outcome.findings) {
    restorePaths(finding.message, *stage);
    if (finding.output)
      restorePaths(*finding.output, *stage);
  }
  return outcome;
}

} // namespace mlir::assist
