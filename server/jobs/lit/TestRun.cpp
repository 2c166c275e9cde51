#include "server/jobs/lit/TestRun.h"
#include "server/jobs/lit/Explain.h"
#include "server/jobs/lit/Rules.h"
#include "server/jobs/lit/Suite.h"
#include "server/process/Command.h"
#include "server/protocol/Types.h"
#include "server/protocol/Uri.h"
#include "transforms/lit/Chunks.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Expected;

namespace mlir::assist {

Expected<TestRequest> TestRequest::from(const TestParams &params,
                                        StringRef text) {
  constexpr double kUsualTimeLimit = 60;
  TestRequest request{.path = filePath(params.textDocument.uri),
                      .text = text,
                      .isDiscovered = params.discovered};
  if (llvm::Error error = Tools::in(params.tools).moveInto(request.tools))
    return error;
  if (llvm::Error error = checkTimeLimit(params.timeLimit, kUsualTimeLimit)
                              .moveInto(request.timeLimit))
    return error;
  return request;
}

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
  // XFAIL is about the whole file.
  if (outcome.status == TestStatus::XPass && !isolated.empty())
    outcome.status = TestStatus::Pass;
  if (outcome.findings.empty())
    explain(outcome, request, text);

  restorePaths(outcome.log, *stage);
  for (TestFinding &finding : outcome.findings) {
    restorePaths(finding.message, *stage);
    if (finding.output)
      restorePaths(*finding.output, *stage);
  }
  return outcome;
}

} // namespace mlir::assist
