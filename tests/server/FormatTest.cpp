// Formatting over LSP, and `mlir-assist format`.

#include "tests/server/Cli.h"

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kFlat = replaceAll(kSum, "  ", "");

TEST(Formatting, TakesTheLinesOfASelection) {
  Editor editor;
  editor.open(replaceAll(kFlat, "\n", "\r\n"));
  Json params = at({});
  params["range"] = makeRange({6, 3}, {7, 0});
  EXPECT_EQ(editor.result("textDocument/rangeFormatting", params),
            Json::array(
                {{{"range", makeRange({6, 0}, {6, 0})}, {"newText", "    "}}}));
  EXPECT_EQ(editor.result("textDocument/formatting", at({})).size(), 10u);
}

using FormatCli = Cli;

TEST_F(FormatCli, PrintsChecksAndRewrites) {
  write("b ü.mlir", kFlat);
  EXPECT_EQ(run("format - <'b ü.mlir'").out, kSum);
  EXPECT_THAT(run("format . --diff").out, HasSubstr("+  return %sum"));
  Outcome checked = run("format . --check");
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(checked.out, "./b ü.mlir\n");
  EXPECT_EQ(read("b ü.mlir"), kFlat);
  EXPECT_EQ(run("format . -w").err, "./b ü.mlir: changed\n");
  EXPECT_EQ(read("b ü.mlir"), kSum);
  EXPECT_EQ(run("format . --check").status, 0);
}

TEST_F(FormatCli, JoinsManyEdits) {
  std::string flat, tidy;
  for (int copies = 0; copies < 600; ++copies) {
    flat += kFlat;
    tidy += kSum;
  }
  write("a.mlir", flat);
  EXPECT_TRUE(run("format a.mlir").out == tidy);
}

TEST_F(FormatCli, GoesOnAfterABadFile) {
  write("a.mlir", "\xFF");
  write("b.mlir", kFlat);
  Outcome outcome = run("format . -w");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("a.mlir:1:1: not valid UTF-8"));
  EXPECT_EQ(read("b.mlir"), kSum);
  EXPECT_THAT(run("format - -w").err, HasSubstr("-w needs a file"));
  EXPECT_EQ(run("format b.mlir -w --check").status, 2);
}

TEST_F(FormatCli, LeavesWhatMlirOptPrints) {
  write("a.mlir", R"(
func.func @f(%t: tensor<4x4xf32>, %v: tensor<4xf32>, %i: index, %k: i32) {
  %0 = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [1, 0]
  %1 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [0]
  %2 = linalg.reduce ins(%t : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
    (%a: f32, %b: f32) { linalg.yield %a : f32 }
  %3 = linalg.map ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
    (%a: f32, %b: f32) { linalg.yield %a : f32 }
  scf.index_switch %i case 1 { scf.yield } default { scf.yield }
  %c = arith.constant dense_resource<w> : tensor<1xi32>
  cf.switch %k : i32, [default: ^end, 1: ^end]
^end:
  return
}
{-# dialect_resources: {builtin: {w: "0x0400000001000000"}} #-})");
  for (std::string flag : {"", "--mlir-print-op-generic"}) {
    ASSERT_EQ(shell(MLIR_OPT_PATH " a.mlir -o b.mlir " + flag).status, 0);
    EXPECT_EQ(run("format b.mlir").out, read("b.mlir"));
  }
}

} // namespace
} // namespace mlir::assist
