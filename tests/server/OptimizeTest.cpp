// optimize, from the command line and over LSP. No test depends on which
// candidate wins.

#include "tests/server/Cli.h"
#include "llvm/Support/Threading.h"

using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

constexpr char kOptimize[] = "mlir-assist/optimize";

const std::string kProduct =
    R"(func.func @product(%a: tensor<96x64xf32>, %b: tensor<64x128xf32>, %c: tensor<96x128xf32>) -> tensor<96x128xf32> {
  // Adds to what %c holds.
  %sum = linalg.matmul ins(%a, %b : tensor<96x64xf32>, tensor<64x128xf32>) outs(%c : tensor<96x128xf32>) -> tensor<96x128xf32>
  return %sum : tensor<96x128xf32>
}
)";

const std::string kExp =
    R"(func.func @exp(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %y = linalg.exp ins(%x : tensor<4096xf32>) outs(%x : tensor<4096xf32>) -> tensor<4096xf32>
  return %y : tensor<4096xf32>
}
)";

using Optimize = Cli;

TEST_F(Optimize, TheRecipeGivesTheSameText) {
  write("p.mlir", kProduct);
  Outcome outcome = run("optimize p.mlir --budget 1 --recipe p.json");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  for (const char *part : {"x faster", "measured peak", "same on", "step 1",
                           "floats may round differently"})
    EXPECT_THAT(outcome.err, HasSubstr(part));
  EXPECT_THAT(outcome.out, HasSubstr("// Adds to what %c holds."));
  EXPECT_EQ(read("p.mlir"), kProduct);
  EXPECT_EQ(run("batch p.json p.mlir").out, outcome.out);
}

TEST_F(Optimize, AFirstGuessRunsNothingAndIgnoresHowTheFileIsSaved) {
  write("p.mlir", kProduct);
  Outcome outcome = run("optimize p.mlir --budget 0");
  EXPECT_THAT(outcome.err, HasSubstr("a first guess, unmeasured"));
  EXPECT_THAT(outcome.out, HasSubstr("vector.outerproduct"));
  auto untidy = [](const std::string &text) {
    return "\xEF\xBB\xBF// naïve\r\n" + replaceAll(text, "\n", "\r\n");
  };
  write("a b.mlir", untidy(kProduct));
  EXPECT_EQ(run("optimize 'a b.mlir' --budget 0 -w").status, 0);
  EXPECT_EQ(read("a b.mlir"), untidy(outcome.out));
  EXPECT_EQ(
      shell("cat p.mlir | '" MLIR_ASSIST_PATH "' optimize - --budget 0").out,
      outcome.out);
}

TEST_F(Optimize, ApproximatesOnlyOnRequest) {
  write("e.mlir", kExp);
  EXPECT_EQ(run("optimize e.mlir --budget 0").out, kExp);
  Outcome outcome = run("optimize e.mlir --budget 0 --approximate");
  EXPECT_THAT(outcome.out, HasSubstr("math.fma"));
  EXPECT_THAT(outcome.err, HasSubstr("math is approximate"));
}

TEST_F(Optimize, ChangesNothingIfNothingIsFaster) {
  const std::string nothing =
      "func.func @f(%x: f32) -> f32 {\n  return %x : f32\n}\n";
  write("n.mlir", nothing);
  Outcome outcome = run("optimize n.mlir:1 --budget 1 --recipe n.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("nothing was faster"));
  EXPECT_EQ(outcome.out, nothing);
  EXPECT_FALSE(std::filesystem::exists(directory / "n.json"));
  EXPECT_THAT(run("optimize n.mlir").err, HasSubstr("no function has"));
}

TEST_F(Optimize, WhatCannotRunGetsTheFirstGuess) {
  write("p.mlir", replaceAll(kProduct, "  return",
                             "  \"acme.log\"() : () -> ()\n  return"));
  Outcome outcome = run("optimize p.mlir");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("unmeasured: it reaches acme.log"));
  EXPECT_THAT(outcome.out, HasSubstr("vector.outerproduct"));
}

TEST_F(Optimize, TunesDynamicSizesForTheInputAndKeepsThemAll) {
  write("d.mlir", replaceAll(kProduct, "96", "?"));
  Outcome outcome =
      run("optimize d.mlir --budget 1 --input '50x64, _, 50x128'");
  EXPECT_THAT(outcome.err, HasSubstr("with %a: 50x64"));
  write("fast.mlir", outcome.out);
  EXPECT_EQ(run("compare d.mlir fast.mlir").status, 0);
  EXPECT_EQ(run("optimize d.mlir --input '1, 2, 3, 4'").status, 2);
}

TEST_F(Optimize, TakesTheFunctionOnTheLineOrTheCostliest) {
  write("two.mlir", kExp + kProduct);
  std::string report = run("optimize two.mlir --budget 0").err;
  EXPECT_THAT(report, HasSubstr("@product: a first guess"));
  EXPECT_THAT(report, HasSubstr("@exp; give a line"));
  EXPECT_THAT(run("optimize two.mlir:2 --budget 0").err,
              Not(HasSubstr("@product")));
}

TEST_F(Optimize, RunsParallelLoopsOnThreads) {
  if (llvm::hardware_concurrency().compute_thread_count() < 2)
    GTEST_SKIP() << "this machine has one CPU";
  write("p.mlir", kProduct);
  write("threads.mlir", run("optimize p.mlir --budget 0 --threads 2").out);
  EXPECT_THAT(read("threads.mlir"), HasSubstr("scf.forall"));
  Outcome timed = run("compare p.mlir threads.mlir --time --threads 2");
  EXPECT_EQ(timed.status, 0);
  EXPECT_THAT(timed.out, HasSubstr("rounds at -O3"));
}

TEST_F(Optimize, BadArguments) {
  write("p.mlir", kProduct);
  for (const char *flags : {"--budget -1", "--threads 0", "--threads 100000",
                            "--diff -w", "--recipe p.mlir"})
    EXPECT_EQ(run(std::string("optimize p.mlir ") + flags).status, 2) << flags;
  EXPECT_EQ(read("p.mlir"), kProduct);
}

TEST(OptimizeRequest, ReportsTheBestTimeAndCanBeCancelled) {
  Editor editor;
  editor.open(kProduct);
  Json params = {{"textDocument", {{"uri", kUri}}},
                 {"budget", 3600},
                 {"partialResultToken", "p"}};
  int id = editor.send(kOptimize, params);
  EXPECT_GT(editor.waitFor("$/progress")["params"]["value"]["best"], 0);
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));

  params["budget"] = 0;
  Json result = editor.result(kOptimize, params);
  Json replayed =
      editor.result("mlir-assist/runRecipe", {{"textDocument", {{"uri", kUri}}},
                                              {"recipe", result["recipe"]}});
  EXPECT_EQ(result["edit"], replayed["edit"]);
  EXPECT_EQ(result["guarantee"], replayed["guarantee"]);
}

} // namespace
} // namespace mlir::assist
