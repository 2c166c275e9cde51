// Running code: the request, the subcommand and --verify.

#include "tests/server/Cli.h"
#include <csignal>

using testing::HasSubstr;

namespace mlir::assist {
namespace {

constexpr char kCompare[] = "mlir-assist/compare";
const std::string kWrongSum = replaceAll(kSum, "addf", "subf");
const std::string kEndless = R"(func.func @f() {
  %true = arith.constant true
  scf.while : () -> () {
    scf.condition(%true)
  } do {
    scf.yield
  }
  return
})";

/// Returns the request's id once the code is running.
int startEndlessRun(Editor &editor) {
  int id = editor.send(kCompare, {{"before", kEndless},
                                  {"after", kEndless},
                                  {"callLimit", 3600},
                                  {"workDoneToken", 7}});
  while (lookup(editor.waitFor("$/progress"), "params/value/message") !=
         "@f: running the original") {
  }
  return id;
}

TEST(Compare, ReportsProgressAndTheDifference) {
  Editor editor;
  Json result = editor.result(kCompare, {{"before", kSum},
                                         {"after", kWrongSum},
                                         {"inputs", {"[1], 5"}},
                                         {"workDoneToken", "t"}});
  EXPECT_EQ(result["verdict"], "different");
  EXPECT_EQ(result["summary"], "@sum: different: result 0 is -5, was 15");
  EXPECT_EQ(result["functions"][0]["difference"]["before"], "15");

  std::vector<std::string> kinds;
  while (kinds.empty() || kinds.back() != "end") {
    Json progress = editor.waitFor("$/progress")["params"];
    EXPECT_EQ(progress["token"], "t");
    kinds.push_back(progress["value"]["kind"]);
  }
  EXPECT_EQ(kinds[0], "begin");
  EXPECT_EQ(kinds[1], "report");
}

TEST(Compare, HoldsEditsInARowToTheWeakestGuarantee) {
  std::string before = R"(func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %x = arith.mulf %a, %b : f32
  %y = arith.mulf %x, %c : f32
  return %y : f32
})";
  std::string after =
      replaceAll(replaceAll(before, "%a, %b", "%c, %b"), "%x, %c", "%x, %a");
  Editor editor;
  auto verdict = [&](const char *first) {
    Json list = Json::array({{{"exactness", first}}, {{"exactness", "exact"}}});
    return editor.result(
        kCompare,
        {{"before", before}, {"after", after}, {"guarantee", list}})["verdict"];
  };
  EXPECT_EQ(verdict("rounding"), "same");
  EXPECT_EQ(verdict("exact"), "different");
}

TEST(Compare, StreamsEachFunctionsResult) {
  Editor editor;
  std::string ending = replaceAll(kEndless, "constant true", "constant false");
  int id = editor.send(kCompare, {{"before", kSum + kEndless},
                                  {"after", kWrongSum + ending},
                                  {"callLimit", 3600},
                                  {"partialResultToken", "p"}});
  Json part = editor.waitFor("$/progress")["params"];
  EXPECT_EQ(part["token"], "p");
  EXPECT_EQ(part["value"]["function"], "sum");
  EXPECT_EQ(part["value"]["verdict"], "different");
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));
}

/// Counts how often the original is compiled.
class Candidates : public testing::Test {
protected:
  Json compare(const std::string &after, const Json &changes = Json::object()) {
    Json params = {{"before", kSum}, {"after", after}, {"workDoneToken", 1}};
    params.update(changes);
    Json result = editor.result(kCompare, params);
    for (Json value; lookup(value, "kind") != "end";) {
      value = editor.waitFor("$/progress")["params"]["value"];
      compiled += value["message"] == "@sum: compiling the original";
      optimized += value["message"] == "@sum: compiling the original at -O3";
    }
    return result;
  }

  Editor editor;
  int compiled = 0, optimized = 0;
};

TEST_F(Candidates, ShareOneBaseline) {
  const Json timed = {{"time", true}};
  std::string swapped = replaceAll(kSum, "%acc, %x", "%x, %acc");
  EXPECT_TRUE(compare(kSum, timed)["functions"][0].contains("timing"));
  Json wrong = compare(kWrongSum, timed);
  EXPECT_EQ(wrong["verdict"], "different");
  EXPECT_TRUE(compare(swapped, timed)["functions"][0].contains("timing"));
  EXPECT_EQ(compiled, 1);
  EXPECT_EQ(optimized, 1);
  EXPECT_EQ(wrong, Editor().result(kCompare, {{"before", kSum},
                                              {"after", kWrongSum},
                                              {"time", true}}));
}

TEST_F(Candidates, GetANewBaselineWhenTheOldOneWillNotDo) {
  compare(kSum);
  EXPECT_EQ(compare(kSum, {{"before", kWrongSum}})["verdict"], "different");
  EXPECT_EQ(compiled, 2);
  compare(kSum, {{"before", kWrongSum}, {"seed", 2}});
  EXPECT_EQ(compiled, 3);

  EXPECT_EQ(compare(replaceAll(kSum, "constant 10", "constant 11"))["verdict"],
            "different");
  EXPECT_EQ(compare(kSum)["verdict"], "same");
  EXPECT_EQ(compiled, 5);

  pid_t run = childOf(editor.child("assist-runner"), "assist-run");
  ASSERT_NE(run, 0);
  kill(run, SIGKILL);
  waitUntilEnded(run);
  EXPECT_EQ(compare(kSum)["verdict"], "same");
}

TEST(Compare, HoldsUpNothingAndCanBeCancelled) {
  Editor editor;
  int id = startEndlessRun(editor);
  pid_t run = childOf(editor.child("assist-runner"), "assist-run");
  ASSERT_NE(run, 0);
  editor.open(kSum);
  EXPECT_THAT(editor.result("textDocument/codeAction", menuAt(kLoopLine)),
              Mentions("Unroll"));

  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));
  while (editor.waitFor("$/progress")["params"]["value"]["kind"] != "end") {
  }
  waitUntilEnded(run);
  EXPECT_EQ(
      editor.result(kCompare, {{"before", kSum}, {"after", kSum}})["verdict"],
      "same");
}

TEST(Compare, ACrashIsNoVerdict) {
  Editor editor;
  int id = startEndlessRun(editor);
  pid_t run = childOf(editor.child("assist-runner"), "assist-run");
  ASSERT_NE(run, 0);
  kill(run, SIGKILL);
  Json result = editor.waitForReply(id).result;
  EXPECT_EQ(result["verdict"], "could-not-run");
  EXPECT_THAT(result["summary"], Mentions("while running the original"));
}

TEST(Compare, BadParameters) {
  Editor editor;
  EXPECT_THAT(editor.request(kCompare, {{"before", kSum}}),
              FailsWith(ErrorCode::InvalidParams, "after"));
  EXPECT_THAT(
      editor.request(kCompare,
                     {{"before", kSum}, {"after", kSum}, {"tolerance", -1}}),
      FailsWith(ErrorCode::InvalidParams, "tolerance"));
}

TEST_F(Cli, CompareExitsWithTheVerdict) {
  write("wrong.mlir", kWrongSum);
  Outcome same = run("compare a.mlir a.mlir");
  EXPECT_EQ(same.status, 0);
  EXPECT_THAT(same.out, HasSubstr("@sum: same on 3 inputs"));
  EXPECT_EQ(run("compare a.mlir wrong.mlir").status, 1);
  EXPECT_EQ(run("compare a.mlir wrong.mlir --func other").status, 2);
  EXPECT_EQ(run("compare a.mlir missing.mlir").status, 2);
}

TEST_F(Cli, CompareShowsProgressOnlyOnATerminal) {
  Outcome piped = run("compare a.mlir a.mlir");
  EXPECT_EQ(piped.err, "");
  EXPECT_EQ(llvm::StringRef(piped.out).count("@sum: same"), 1u);
  std::string screen =
      shell("python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "
            "'" MLIR_ASSIST_PATH "' compare a.mlir a.mlir")
          .out;
  EXPECT_THAT(screen, HasSubstr("] @sum: running the new code"));
  EXPECT_THAT(screen, HasSubstr("\r\x1B[K@sum: same"));
}

TEST_F(Cli, CompareTimes) {
  Json timing = Json::parse(
      run("compare a.mlir a.mlir --time --json").out)["functions"][0]["timing"];
  EXPECT_GE(timing["rounds"], 5);
  EXPECT_LE(timing["after"]["lowerQuartile"], timing["after"]["median"]);
  EXPECT_GT(timing["speedup"], 0);
}

TEST_F(Cli, VerifyWritesOnlyWhatAgrees) {
  EXPECT_EQ(run("apply unroll a.mlir:5 -w --verify --input=1").status, 2);
  EXPECT_EQ(run("apply unroll a.mlir:5 -w --seed=2").status, 2);
  EXPECT_EQ(read("a.mlir"), kSum);

  Outcome right = run("apply unroll a.mlir:5 -w --verify");
  EXPECT_EQ(right.status, 0);
  EXPECT_THAT(right.err, HasSubstr("a.mlir: @sum: same on"));
  EXPECT_NE(read("a.mlir"), kSum);
}

TEST_F(Cli, VerifyCatchesAWrongScript) {
  std::string text = R"(func.func @f(%x: i32) -> i32 {
  %step = arith.constant 1 : i32
  %next = arith.addi %x, %step : i32
  return %next : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %step = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %two = transform.param.constant 2 : i32 -> !transform.any_param
    transform.annotate %step "value" = %two : !op, !transform.any_param
    transform.yield
  }
})";
  write("f.mlir", text);
  Outcome outcome = run("apply run-transform-script f.mlir:1 -w --verify");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("different: result 0"));
  EXPECT_EQ(read("f.mlir"), text);
}

TEST_F(Cli, VerifyHoldsAnEditToItsActionsExactness) {
  write(
      "f.mlir",
      R"(func.func @f(%a: tensor<4x16xf32>, %b: tensor<16x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x16xf32>, tensor<16x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
})");
  Outcome rounded = run("apply vectorize f.mlir:2 --verify");
  EXPECT_THAT(rounded.err, HasSubstr("within a tolerance of 0.0001"));
  EXPECT_EQ(run("apply vectorize f.mlir:2 --verify --exactness=exact").status,
            1);

  write("g.mlir", rounded.out);
  EXPECT_EQ(run("compare f.mlir g.mlir").status, 0);
  EXPECT_EQ(run("compare f.mlir g.mlir --exactness=exact").status, 1);
  Outcome misspelt = run("compare f.mlir g.mlir --exactness=exakt");
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("'exakt'"));
}

TEST_F(Cli, VerifyAssumesWhatTheEditAssumed) {
  write("f.mlir", R"(func.func @f(%a: memref<5x5xf32>, %b: memref<5x5xf32>) {
  affine.for %i = 1 to 5 {
    affine.for %j = 0 to 4 {
      %v = affine.load %a[%i - 1, %j + 1] : memref<5x5xf32>
      affine.store %v, %b[%i, %j] : memref<5x5xf32>
    }
  }
  return
})");
  write("r.json", R"({"steps": [{"action": "interchange", "at": {"name": "%i"},
                                 "options": {"assume-no-alias": true}}]})");
  EXPECT_EQ(run("batch r.json f.mlir --verify").status, 0);
  Outcome edit =
      run("apply interchange f.mlir:2 assume-no-alias=true --verify");
  EXPECT_EQ(edit.status, 0);

  write("g.mlir", edit.out);
  EXPECT_THAT(run("compare f.mlir g.mlir").out,
              HasSubstr("%b: 5x5 at element 0 of %a"));
  EXPECT_EQ(run("compare f.mlir g.mlir --assume-no-alias").status, 0);
}

TEST_F(Cli, BatchVerifiesEachFile) {
  std::string foreign =
      replaceAll(kSum, "arith.addf %acc, %x : f32", "llvm.fadd %acc, %x : f32");
  write("b.mlir", foreign);
  write("r.json",
        R"({"steps": [{"action": "unroll", "at": {"op": "scf.for"}}]})");
  EXPECT_EQ(
      run("batch r.json a.mlir b.mlir -w --verify --report=report").status, 2);
  EXPECT_NE(read("a.mlir"), kSum);
  EXPECT_EQ(read("b.mlir"), foreign);
  Json files = Json::parse(read("report"))["files"];
  EXPECT_EQ(files[0]["comparison"]["verdict"], "same");
  EXPECT_EQ(files[1]["comparison"]["verdict"], "could-not-run");
}

} // namespace
} // namespace mlir::assist
