// `mlir-assist script`, its request, and the names of passes.

#include "tests/server/Cli.h"

using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

const std::string kPayload = R"(func.func @f(%m: memref<4xf32>, %x: f32) {
  // Fill it.
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}
)";

/// `body` starts on line 3, and `%root` is the payload.
std::string scriptOf(const std::string &body, const std::string &more = "") {
  return replaceAll(
      "module attributes {transform.with_named_sequence} {\n"
      "  transform.named_sequence @__transform_main(%root: !op) {\n" +
          body + "\n    transform.yield\n  }\n" + more + "}\n",
      "!op", "!transform.any_op");
}

const std::string kMatch =
    R"(    %loop = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
)";
const std::string kUnroll =
    kMatch + "    transform.loop.unroll %loop {factor = 2} : !op";

class Script : public Cli {
protected:
  Outcome runOnPayload(const std::string &script, const std::string &at = "") {
    write("p.mlir", kPayload);
    write("s.mlir", script);
    return run("script s.mlir" + at + " --payload p.mlir");
  }
};

TEST_F(Script, StopsAfterTheOpAtTheCursor) {
  Outcome matched = runOnPayload(scriptOf(kUnroll), ":3");
  EXPECT_EQ(matched.out, kPayload);
  EXPECT_EQ(matched.err,
            "s.mlir: Ran up to line 3, with no change; %loop holds 1 op\n"
            "  %loop at line 3: affine.for %i = 0 to 4 {\n");
  for (std::string at : {":4", ":5", ":2", ""})
    EXPECT_THAT(runOnPayload(scriptOf(kUnroll), at).out,
                HasSubstr("// Fill it.\n  affine.for %i = 0 to 4 step 2 {"));
}

TEST_F(Script, StopsBeforeTheOpThatUsesTheHandleAtTheCursor) {
  Outcome outcome = runOnPayload(scriptOf(kUnroll), ":4:29");
  EXPECT_EQ(outcome.out, kPayload);
  EXPECT_THAT(outcome.err, HasSubstr("%loop at line 3"));
}

TEST_F(Script, StopsInALoopAMatcherOrAnIncludedSequence) {
  std::string script = scriptOf(
      R"(    %new = transform.foreach_match in %root @stores -> @tag : (!op) -> !op)",
      R"(  transform.named_sequence @stores(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["affine.store"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @tag(%ops: !op {transform.readonly}) {
    transform.foreach %ops : !op {
    ^bb0(%one: !op):
      %count = transform.num_associations %one : (!op) -> !transform.param<i64>
      transform.annotate %one "tagged" : !op
    }
    transform.yield
  }
  transform.named_sequence @unused(%ops: !op {transform.readonly}) {
    transform.annotate %ops "never" : !op
    transform.yield
  }
)");
  script = replaceAll(script, "(%root: !transform.any_op)",
                      "(%root: !transform.any_op {transform.consumed})");
  EXPECT_THAT(runOnPayload(script, ":8:22").err,
              HasSubstr("%op at line 4: affine.store"));
  EXPECT_THAT(runOnPayload(script, ":12:11").err, HasSubstr("%one at line 4"));
  Outcome counted = runOnPayload(script, ":13");
  EXPECT_EQ(counted.out, kPayload);
  EXPECT_THAT(counted.err, HasSubstr("%count holds 1 : i64"));
  EXPECT_THAT(runOnPayload(script, ":14").out, HasSubstr("{tagged}"));
  EXPECT_THAT(runOnPayload(script, ":19").err,
              HasSubstr("s.mlir:19:5: warning: the script ran to its end"));
}

TEST_F(Script, PutsAnErrorOnItsLineWithItsNotes) {
  Outcome outcome = runOnPayload(scriptOf(
      kUnroll + "\n    transform.loop.unroll %loop {factor = 2} : !op"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::ContainsRegex(
                               "^s.mlir:5:5: error: op uses a handle invalid.*"
                               "s.mlir:4:5: note: invalidated by.*"
                               "p.mlir:3:3: note: ancestor payload op"));
  EXPECT_THAT(runOnPayload(scriptOf("    transform.annotate %nil")).err,
              testing::ContainsRegex("^s.mlir:3:[0-9]+: error: expected"));
  EXPECT_THAT(
      runOnPayload(scriptOf("    \"acme.tile\"(%root) : (!op) -> ()")).err,
      HasSubstr("s.mlir:3:5: error: 'acme.tile' op is not a known"));
}

TEST_F(Script, ShowsRemarksPrintsAndMatchesOfNothing) {
  Outcome outcome = runOnPayload(scriptOf(kMatch + R"(
    transform.debug.emit_remark_at %loop, "found" : !op
    transform.print %loop {name = "now"} : !op
    %none = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op)"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("p.mlir:3:3: remark: found"));
  EXPECT_THAT(outcome.err, HasSubstr("s.mlir:6:5: remark: now\naffine.for"));
  EXPECT_THAT(outcome.err,
              HasSubstr("s.mlir:7:13: warning: this matches no payload op"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("s.mlir:3:")));
}

TEST_F(Script, SaysWhatIsMissing) {
  write("s.mlir", scriptOf(kUnroll));
  EXPECT_THAT(run("script s.mlir").err, HasSubstr("name one with --payload"));
  EXPECT_THAT(run("script a.mlir").err, HasSubstr("has no transform script"));
}

TEST_F(Script, WritesNoFile) {
  Outcome outcome = runOnPayload(scriptOf(
      R"(    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %new = transform.apply_registered_pass "snapshot-op-locations"
        with options = {"filename" = "notes.txt"} to %f : (!op) -> !op)"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("write a file"));
  EXPECT_FALSE(std::filesystem::exists(directory / "notes.txt"));
}

TEST(ScriptRequest, MarksOpsInAnUntidyText) {
  std::string text =
      "\xEF\xBB\xBF" +
      replaceAll(replaceAll(kPayload + scriptOf(kUnroll), "\n", "\r\n"), "Fill",
                 "Füll");
  Editor editor;
  editor.open(text);
  Json result = editor.result("mlir-assist/runScript", at({9, 6}));
  EXPECT_EQ(result["text"], text);
  EXPECT_EQ(result["handles"][0]["name"], "%loop");
  EXPECT_EQ(result["handles"][0]["ranges"][0], makeRange({2, 2}, {4, 3}));
  result = editor.result("mlir-assist/runScript", at({10, 6}));
  EXPECT_THAT(result["text"].get<std::string>(), HasSubstr("step 2 {\r\n"));
}

/// What is completed at the end of `text`, if `cse` is offered.
std::string completedIn(const std::string &text) {
  Editor editor;
  editor.open(text);
  llvm::StringRef line = llvm::StringRef(text).substr(text.rfind('\n') + 1);
  Json list = editor.result("textDocument/completion",
                            at({size_t(llvm::count(text, '\n')), line.size()}));
  for (const Json &item : list["items"])
    if (item["label"] == "cse" && item["detail"] != "")
      return editor.textIn(text, item["textEdit"]["range"]);
  return "nothing";
}

TEST(PassNames, CompleteInRunLines) {
  EXPECT_EQ(completedIn("// RUN: mlir-opt %s --"), "");
  EXPECT_EQ(completedIn("// RUN: acme-opt %s \\\n// RUN:   -cs"), "cs");
  EXPECT_EQ(completedIn("// RUN: mlir-opt -pass-pipeline='any(inline, c"), "c");
  for (std::string text :
       {"// RUN: mlir-opt %s | FileCheck --c", "// RUN: mlir-opt c",
        "// RUN: mlir-opt --pass-pipeline='any(inline{c", "// mlir-opt --c",
        "func.func @f() -"})
    EXPECT_EQ(completedIn(text), "nothing") << text;
}

TEST(PassNames, AreInTheCatalogueAndTheRunLineIsProposed) {
  Editor editor;
  EXPECT_THAT(editor.result("mlir-assist/actions", nullptr),
              Mentions(R"("label":"one-shot-bufferize")"));
  editor.open("// RUN: mlir-opt %s --lower-affine -cse\n" + kPayload);
  for (size_t line : {0, 2}) {
    Json params = at({line, 0});
    params["exhaustive"] = true;
    EXPECT_THAT(editor.result("mlir-assist/list", params),
                Mentions(R"("pipeline":"lower-affine,cse")"));
  }
}

using ModulePasses = Cli;

TEST_F(ModulePasses, RunOnceForTheMatchesOfARecipe) {
  write("a.mlir", "func.func private @a() {\n  return\n}\n"
                  "func.func @b() {\n  return\n}\n// -----\n"
                  "func.func @c() {\n  return\n}\n"
                  "func.func private @d() {\n  return\n}\n");
  write("r.json",
        R"({"steps": [{"action": "run-pass", "at": {"op": "func.func"},
                                 "options": {"pipeline": "--symbol-dce"}}]})");
  Outcome outcome = run("batch r.json a.mlir");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("@b.*-----.*@c"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("private")));
}

TEST_F(ModulePasses, RunOnAChunkThatHasNoFunction) {
  write("a.mlir", "// Unused.\n%dead = arith.constant 0 : i8\nacme.stop\n");
  for (std::string line : {"1", "2"})
    EXPECT_EQ(run("apply run-pass a.mlir:" + line).out,
              "// Unused.\nacme.stop\n");
  EXPECT_THAT(run("apply run-pass a.mlir:2 scope=function").err,
              HasSubstr("there is no function here"));
}

TEST_F(ModulePasses, SayWhyTheModuleCannotBeRead) {
  write("a.mlir", kSum + "func.func @typing(%x: f32) {\n  arith.addf %x,\n}\n");
  EXPECT_THAT(run("apply run-pass a.mlir:1 pipeline=--inline").err,
              HasSubstr("needs the whole module; only the function was read, "
                        "since the code has an error at line"));
}

} // namespace
} // namespace mlir::assist
