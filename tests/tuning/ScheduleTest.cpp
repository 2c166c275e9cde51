// Schedules the kernels of kernels/, with the first guess and with seeded
// choices. Each recipe must replay, and keep the results.

#include "mlir/IR/DialectRegistry.h"
#include "tests/core/Support.h"
#include "transforms/execution/Compare.h"
#include "transforms/execution/Random.h"
#include "transforms/execution/Report.h"
#include "transforms/recipes/Runner.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/tuning/Preparation.h"
#include "transforms/tuning/Subject.h"
#include <filesystem>
#include <gmock/gmock.h>

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kFolder = SOURCE_DIR "/tests/tuning/kernels/";

std::vector<std::string> kernelNames() {
  std::vector<std::string> names;
  for (const auto &entry : std::filesystem::directory_iterator(kFolder))
    names.push_back(entry.path().stem());
  llvm::sort(names);
  return names;
}

class Schedules : public testing::TestWithParam<std::string> {
protected:
  std::string replay(const std::string &text, const Script &script) {
    if (script.steps().empty())
      return text;
    RecipeResult result = llvm::cantFail(
        runRecipe(testEngine(), text, {{"steps", script.steps()}}));
    EXPECT_EQ(result.refusal, std::nullopt);
    guarantee.include(result.guarantee);
    return applyEdits(text, result.edits);
  }

  std::unique_ptr<Subject> parse(const std::string &text) {
    return llvm::cantFail(Subject::parse(testEngine(), text, 0, options));
  }

  /// Returns the text.
  std::string schedule(Choices &choices) {
    std::unique_ptr<Subject> plain = parse(original);
    std::unique_ptr<Script> preparation = plain->newScript();
    prepare(*preparation);
    std::unique_ptr<Subject> prepared = parse(replay(original, *preparation));
    std::string text = replay(prepared->text, *prepared->schedule(choices));
    for (StringRef comment : commentsIn(original))
      EXPECT_THAT(text, HasSubstr(comment.str()));
    comparer.setGuarantee(guarantee);
    Findings findings =
        comparer.compare({plain->sourceIn(original), plain->sourceIn(text)});
    EXPECT_EQ(findings.verdict, Verdict::Same)
        << describeFindings(findings)["report"] << text;
    return text;
  }

  static const DialectRegistry &registry() {
    static DialectRegistry all;
    registerUpstreamDialects(all);
    return all;
  }

  /// Narrow vectors and a tiny cache give small kernels every level of tiles.
  ScheduleOptions options{.host = {16, 16, 2048}, .approximate = true};
  std::string original = readFile(kFolder + GetParam() + ".mlir");
  Guarantee guarantee;
  Comparer comparer{registry(), {}};
};

TEST_P(Schedules, KeepTheResultsWhateverIsChosen) {
  Choices first({});
  std::string text = schedule(first);
  // A line `// gives: OP` names an op that the first guess must have.
  for (StringRef comment : commentsIn(original))
    if (comment.consume_front("// gives: "))
      EXPECT_GT(StringRef(text).count(comment), 1U) << text;

  Random random(1);
  Choices::Picks picks;
  for (const Choices::Question &question : first.asked)
    picks[question.name] = random.pick(question.options);
  Choices other(picks);
  options.threads = 2;
  schedule(other);
}

INSTANTIATE_TEST_SUITE_P(All, Schedules, testing::ValuesIn(kernelNames()));

} // namespace
} // namespace mlir::assist
