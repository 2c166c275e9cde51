#include "mlir/IR/DialectRegistry.h"
#include "tests/core/Support.h"
#include "transforms/execution/Compare.h"
#include "transforms/execution/Report.h"
#include "transforms/support/LineDiff.h"
#include <gtest/gtest.h>

namespace mlir::assist {

static void PrintTo(const Case &one, std::ostream *os) { *os << one.name; }

namespace {

std::string withTabs(StringRef text) {
  std::string result;
  for (StringRef line : splitLines(text)) {
    while (line.consume_front("  "))
      result += '\t';
    result += line;
  }
  return result;
}

/// As a file that has been through several hands and editors.
std::string untidy(StringRef text) {
  return replaceAll(
      "\xEF\xBB\xBF// naïve 行列\nfunc.func @broken(%a: \n// -----\n" +
          withTabs(text) + "// -----\nfunc.func private @last()",
      "\n", "\r\n");
}

class Cases : public testing::TestWithParam<Case> {};

TEST_P(Cases, MatchesItsGolden) {
  const Case &one = GetParam();
  std::string golden = SOURCE_DIR "/tests/cases/" + one.name + ".golden";
  auto edited = one.apply(one.text);
  if (!edited) {
    Failure failure = Failure::take(edited.takeError());
    ASSERT_EQ(failure.kind, Failure::Kind::Refused) << failure.reason;
    ASSERT_NE(one.header("expect"), "apply") << failure.reason;
    return expectGolden(golden, "refused: " + failure.reason + "\n");
  }
  ASSERT_NE(one.header("expect"), "refuse");
  expectGolden(golden, fullDiff(one.text, *edited));

  auto editedUntidy = one.apply(untidy(one.text));
  ASSERT_TRUE(bool(editedUntidy)) << toString(editedUntidy.takeError());
  EXPECT_EQ(*editedUntidy, untidy(*edited));
}

TEST_P(Cases, GivesTheSameEditsAfterOtherRequests) {
  const std::string &text = GetParam().text;
  Document used(testEngine(), text);
  for (const MenuEntry &entry : used.allEntries()) {
    if (entry.refusal)
      continue;
    auto edit = [&](Document &document) {
      auto change =
          document.transform(entry.target, entry.action, entry.options);
      return change ? applyEdits(text, change->edits)
                    : toString(change.takeError());
    };
    Document fresh(testEngine(), text);
    EXPECT_EQ(edit(used), edit(fresh)) << entry.title;
  }
}

Findings compare(const FunctionPair &pair, CompareOptions options) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  return Comparer(registry, std::move(options)).compare(pair);
}

std::string reportOn(const Findings &findings) {
  return describeFindings(findings)["report"];
}

TEST_P(Cases, KeepsTheResults) {
  const Case &one = GetParam();
  llvm::Expected<Change> change = one.change(one.text);
  // The golden pins the refusal, which leaves nothing to compare.
  if (!change)
    return llvm::consumeError(change.takeError());
  auto pairs = pairFunctions(one.text, applyEdits(one.text, change->edits), "");
  std::string excuse = one.header("no-run").str();
  if (!pairs || pairs->empty()) {
    std::string reason =
        pairs ? "no function has changed" : toString(pairs.takeError());
    GTEST_SKIP() << one.name << ": " << reason;
  }

  std::vector<std::string> calls;
  for (StringRef line : splitLines(one.text))
    if (line = line.trim(); line.consume_front("// run:"))
      calls.push_back(line.str());
  std::string notRun;
  for (const FunctionPair &pair : *pairs) {
    Findings findings = compare(pair, {.guarantee = change->guarantee});
    if (findings.verdict == Verdict::CouldNotRun &&
        (findings.isBeyondLimits || !excuse.empty())) {
      notRun += reportOn(findings);
      continue;
    }
    ASSERT_EQ(findings.verdict, Verdict::Same) << reportOn(findings);
    // Among generated inputs, a line that does not fit would go unnoticed.
    if (!calls.empty() && pairs->size() == 1) {
      findings =
          compare(pair, {.inputs = calls, .guarantee = change->guarantee});
      EXPECT_EQ(findings.verdict, Verdict::Same) << reportOn(findings);
    }
  }
  if (!notRun.empty())
    GTEST_SKIP() << one.name << ": " << notRun << excuse;
  EXPECT_EQ(excuse, "") << "The case does run";
}

INSTANTIATE_TEST_SUITE_P(All, Cases, testing::ValuesIn(Case::all()));

} // namespace
} // namespace mlir::assist
