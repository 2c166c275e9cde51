// A clean random run means something only if the harness could have failed.

#include "tests/random/LinalgForms.h"
#include "tests/random/Opaque.h"
#include "tests/random/Workers.h"
#include <csignal>
#include <gtest/gtest.h>
#include <unistd.h>

namespace mlir::assist {
namespace {

TEST(RandomHarness, WritesEveryStructuredOp) {
  Random random(1);
  ASSERT_GT(registeredLinalgOps().size(), 80u);
  for (const RegisteredLinalgOp &op : registeredLinalgOps())
    EXPECT_TRUE(StringRef(randomForm(op, random, /*uniform=*/false).head)
                    .starts_with(op.name));
}

TEST(RandomHarness, SeesASymbolDefinedTwice) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Program program(seed);
    writeSymbolDefinition(program);
    std::string text = program.finish();
    EXPECT_FALSE(findRepeatedSymbol(text)) << text;
    EXPECT_EQ(findRepeatedSymbol(text + "\n" + text), "defined0") << text;
  }
}

/// Three programs, of which the second meets with `accident`.
Tally runWith(void (*accident)(), bool isOnOriginal, int patience) {
  Tally tally("");
  uint64_t seed = 0;
  llvm::cantFail(runInWorkers(
      /*jobs=*/1, std::chrono::seconds(patience),
      [&] { return seed < 3 ? std::optional(seed++) : std::nullopt; },
      [&](uint64_t seed, Reporter &reporter) {
        Step step{.action = "unroll", .isOnOriginal = isOnOriginal};
        reporter.begin(step);
        if (seed == 1)
          accident();
        reporter.end(step, Outcome::Same);
      },
      tally));
  return tally;
}

void crash() { raise(SIGKILL); }

TEST(RandomHarness, GoesOnAfterACrash) {
  Tally tally = runWith(crash, /*isOnOriginal=*/false, 600);
  EXPECT_EQ(tally.findings(), 1u);
  EXPECT_EQ(tally.edits(), 3u);
}

TEST(RandomHarness, GoesOnAfterAHang) {
  Tally tally = runWith([] { pause(); }, /*isOnOriginal=*/false, 3);
  EXPECT_EQ(tally.findings(), 1u);
  EXPECT_EQ(tally.edits(), 3u);
}

TEST(RandomHarness, BlamesNoEditForACrashOnTheOriginal) {
  Tally tally = runWith(crash, /*isOnOriginal=*/true, 600);
  EXPECT_EQ(tally.findings(), 0u);
  EXPECT_EQ(tally.edits(), 2u);
}

} // namespace
} // namespace mlir::assist
