// `mlir-assist extract` and `reduce`.

#include "tests/server/Cli.h"

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

using ExtractCli = Cli;

TEST_F(ExtractCli, TakesProducersToADepth) {
  EXPECT_EQ(run("extract a.mlir:8 --depth 0").out,
            R"(func.func @sum(%acc: f32, %x: f32) -> f32 {
  %next = arith.addf %acc, %x : f32
  return %next : f32
}
)");
  std::string expected =
      R"(func.func @sum(%data: memref<10xf32>, %i: index, %acc: f32) -> f32 {
  %x = memref.load %data[%i] : memref<10xf32>
  %next = arith.addf %acc, %x : f32
  return %next : f32
}
)";
  EXPECT_EQ(run("extract a.mlir:8").out, expected);
  EXPECT_EQ(read("a.mlir"), kSum);
  write("b ü.mlir", "\xEF\xBB\xBF" +
                        replaceAll(replaceAll(kSum, "  ", "\t"), "\n", "\r\n"));
  EXPECT_EQ(run("extract 'b ü.mlir:8'").out,
            replaceAll(expected, "\n", "\r\n"));
}

TEST_F(ExtractCli, TakesTheOpAroundATerminator) {
  Outcome outcome = run("extract a.mlir:9");
  EXPECT_EQ(outcome.out, kSum);
  EXPECT_THAT(outcome.err, HasSubstr("scf.yield in the whole scf.for"));
}

TEST_F(ExtractCli, TakesOnlyTheDefinitionsThatAreNeeded) {
  write("a.mlir", R"(!element = i32
!row = tensor<1x!element>
#unused = 1
module @outer {
  func.func private @unused()
  func.func private @callee(!row)
  func.func @f() {
    %w = arith.constant dense_resource<w> : !row
    call @callee(%w) : (!row) -> () // Here.
    return
  }
}
{-# dialect_resources: {builtin: {unused: "0x0400000002000000", w: "0x0400000001000000"}} #-}
)");
  Outcome outcome = run("extract a.mlir:9 | tee b.mlir");
  EXPECT_THAT(outcome.out, Not(HasSubstr("unused")));
  for (const char *part : {"module @outer {", "// Here.", "0x0400000001000000"})
    EXPECT_THAT(outcome.out, HasSubstr(part));
  EXPECT_EQ(shell(MLIR_OPT_PATH " b.mlir").err, "");
}

TEST_F(ExtractCli, FollowsUnknownOpsUntilItKnowsTheTypes) {
  write("a.mlir", R"(acme.func @k(%p: !acme.ptr, %n: i32) {
  %a = acme.load %p
  %b = acme.twist %n
  %c = acme.twist %a
  acme.return
}
)");
  EXPECT_EQ(run("extract a.mlir:4 --depth 0").out,
            "func.func @k(%p: !acme.ptr) {\n  %a = acme.load %p\n"
            "  %c = acme.twist %a\n  return\n}\n");
}

TEST_F(ExtractCli, KeepsAnErrorOfTheOp) {
  write("a.mlir", replaceAll(kSum, "arith.addf", "arith.addi"));
  EXPECT_THAT(run("extract a.mlir:8").out,
              EndsWith("addi %acc, %x : f32\n  return %next : f32\n}\n"));
}

TEST_F(ExtractCli, SaysWhatIsWrongWithThePlace) {
  Outcome outcome = run("extract a.mlir:6");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("there is no op on line 6"));
  for (std::string bad : {"a.mlir", "a.mlir:99", "a.mlir:8 --depth=-1"})
    EXPECT_EQ(run("extract " + bad).status, 2) << bad;
}

using ReduceCli = Cli;

TEST_F(ReduceCli, GivesAValidFileWithTheNames) {
  Outcome outcome = run("reduce a.mlir --test '" MLIR_OPT_PATH
                        " \"$1\" | grep -q arith.addf'");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, R"(func.func @sum(%x: f32, %acc: f32) {
  %next = arith.addf %acc, %x : f32
  return
}
)");
  EXPECT_THAT(outcome.err, HasSubstr("from 12 lines"));
  EXPECT_EQ(read("a.mlir"), kSum);
}

TEST_F(ReduceCli, PassesThePathAsAnArgument) {
  write("$(touch hit); 'ü'.mlir", "acme.a\nacme.bug\n");
  EXPECT_EQ(run("reduce \\$*.mlir --test 'grep -q bug'").out, "acme.bug\n");
  EXPECT_FALSE(std::filesystem::exists(directory / "hit"));
}

TEST_F(ReduceCli, LeavesNoProcessOrFile) {
  write("a.mlir", "acme.bug\n");
  Outcome outcome = run("reduce a.mlir --time-limit 0.2 --test "
                        "'echo \"$1\" >path; sleep 999 & echo $! >pid; wait'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("no end within"));
  if (std::string pid = read("pid"); !pid.empty())
    waitUntilEnded(std::stoi(pid));
  EXPECT_NE(shell("test -e \"$(cat path)\"").status, 0);
}

TEST_F(ReduceCli, TidiesUpWhenItIsCancelled) {
  Editor editor;
  editor.open(kSum);
  ASSERT_EQ(shell("mkfifo started").status, 0);
  Json params = at({});
  params["command"] = "echo $$ \"$1\" >" + (directory / "started").string() +
                      "; exec sleep 999";
  int id = editor.send("mlir-assist/reduce", params);
  editor.flush();
  pid_t pid = 0;
  std::string path;
  std::ifstream(directory / "started") >> pid >> path;
  pid_t sweeper = childOf(editor.child("assist-runner"), "assist-sweeper");
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_TRUE(editor.waitForReply(id).error);
  waitUntilEnded(pid);
  waitUntilEnded(sweeper);
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(ReduceCli, SaysWhyTheTestFailsAtFirst) {
  Outcome outcome = run("reduce a.mlir --test 'echo nope >&2; false'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("gives exit status 1:\nnope"));
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(run("reduce a.mlir --test ' '").status, 2);
  EXPECT_EQ(run("reduce a.mlir --test true --time-limit 0").status, 2);
}

} // namespace
} // namespace mlir::assist
