#include "server/protocol/Uri.h"
#include "tests/server/Cli.h"

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

const std::string kTwice = R"(func.func @twice(%a: i32, %b: i32) -> i32 {
  %first = arith.addi %a, %b : i32
  %again = arith.addi %a, %b : i32
  %square = arith.muli %first, %again : i32
  return %square : i32
}
)";

const std::string kTwiceTrace = R"(== 1 step changed nothing: symbol-dce
== 2. cse: -1 arith.addi
@@ -1,8 +1,7 @@
 module {
   func.func @twice(%a: i32, %b: i32) -> i32 {
     %first = arith.addi %a, %b : i32
-    %again = arith.addi %a, %b : i32
-    %square = arith.muli %first, %again : i32
+    %square = arith.muli %first, %first : i32
     return %square : i32
   }
 }
== 2 steps changed nothing: cse, canonicalize
)";

const std::string kOpaque =
    R"(func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = "acme.op"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
)";

std::string dumpNamed(const std::string &name) {
  std::ifstream file(SOURCE_DIR "/tests/dumps/" + name);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Trace : public Cli {
protected:
  Outcome runFaulty(const std::string &arguments) {
    return shell("'" FAULTY_ASSIST_PATH "' trace a.mlir " + arguments);
  }
  void writeTool(const std::string &script) {
    std::filesystem::create_directory(directory / "my tools");
    write("my tools/acme-opt", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(directory / "my tools/acme-opt",
                                 std::filesystem::perms::owner_all);
  }
};

TEST_F(Trace, TakesFlagsATextualPipelineOrTheRunLine) {
  std::string flags = "--symbol-dce --cse -cse --canonicalize";
  write("a.mlir", kTwice);
  write("$(x) 'é.mlir",
        "\xEF\xBB\xBF" + replaceAll("// RUN: mlir-opt %s " + flags +
                                        " | FileCheck %s\n" + kTwice,
                                    "\n", "\r\n"));
  for (const std::string &arguments : std::vector<std::string>{
           "a.mlir --pipeline '" + flags + "'",
           "- --pipeline 'builtin.module(symbol-dce,cse,cse,canonicalize)' "
           "<a.mlir",
           "?\\(x*.mlir", "?\\(x*.mlir --tool " MLIR_OPT_PATH}) {
    Outcome outcome = run("trace " + arguments);
    EXPECT_EQ(outcome.out, kTwiceTrace) << arguments << outcome.err;
    EXPECT_EQ(outcome.status, 0);
  }
}

TEST_F(Trace, MarksAFailureAndGoesOnWithTheNextChunk) {
  write("a.mlir", "func.func @\n// -----\n" + kOpaque + "// -----\n" + kTwice);
  Outcome outcome = run("trace a.mlir --pipeline one-shot-bufferize,cse");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.out,
      AllOf(HasSubstr("== 1. reading the input: FAILED\n   | a.mlir:1:"),
            HasSubstr("one-shot-bufferize: FAILED\n"
                      "   | a.mlir:4:8: error: op was not bufferized"),
            HasSubstr("cse: -1 arith.addi")));
  outcome = run("trace a.mlir:10 --follow --pipeline canonicalize,cse --list");
  EXPECT_EQ(outcome.out, "== 2. cse: removed this arith.addi\n");
}

TEST_F(Trace, SaysWhatIsWrongWithARequest) {
  write("acme.mlir", "// RUN: acme-opt %s --cse\nacme.thing\n");
  for (auto [arguments, message] :
       {std::pair("a.mlir", "name a pipeline"),
        {"a.mlir --pipeline canonicalise", "did you mean"},
        {"a.mlir --pipeline cse --step 2", "only 1 step"},
        {"none.mlir", "cannot read"},
        {"acme.mlir", "give --tool acme-opt"},
        {"acme.mlir --tools .", "'acme-opt' was not found"}}) {
    Outcome outcome = run("trace " + std::string(arguments));
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_NE(outcome.status, 0);
  }
}

TEST_F(Trace, APassThatMisbehavesIsMarkedAfterThoseBeforeIt) {
  write("a.mlir", kTwice);
  for (auto [way, message] :
       {std::pair("crash}'", "crashed (Segmentation fault)"),
        {"create}'", "tried to write a file"},
        {"hang}' --time-limit 3", "no end within 3"}}) {
    Outcome outcome =
        runFaulty("--pipeline 'cse,meddle{way=" + std::string(way));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("== 1. cse: -1 arith.addi"),
                                   HasSubstr("== 2. meddle on @twice: FAILED"),
                                   HasSubstr(message)));
    EXPECT_EQ(outcome.status, 1);
  }
  EXPECT_FALSE(std::filesystem::exists(directory / "new"));
}

TEST_F(Trace, RunsTheProjectsToolOnlyOnRequest) {
  write("a.mlir", "// RUN: acme-opt %s --cse\n" + kTwice);
  writeTool("touch ran; exec " MLIR_OPT_PATH " \"$@\" --convert-arith-to-llvm");
  EXPECT_EQ(shell("PATH=\"$PWD/my tools:$PATH\" '" MLIR_ASSIST_PATH
                  "' trace a.mlir --list")
                .out,
            "== 1. cse: -1 arith.addi\n");
  EXPECT_FALSE(std::filesystem::exists(directory / "ran"));
  EXPECT_THAT(run("trace a.mlir --tools 'my tools'").out,
              HasSubstr("+    %square = llvm.mul %first, %first : i32\n"));
}

TEST_F(Trace, CancellingEndsTheTool) {
  writeTool("echo $$ >\"$0.new\"; mv \"$0.new\" \"$0.pid\"; exec sleep 1000");
  Editor editor;
  editor.open(kTwice);
  Json params = {{"textDocument", {{"uri", kUri}}}, {"pipeline", "cse"}};
  Json old = editor.result("mlir-assist/trace", params)["trace"];
  params["tool"] = directory / "my tools/acme-opt";
  int id = editor.send("mlir-assist/trace", params);
  while (read("my tools/acme-opt.pid").empty())
    editor.roundTrip();
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));
  waitUntilEnded(std::stoi(read("my tools/acme-opt.pid")));
  EXPECT_THAT(
      editor.request("mlir-assist/traceDiff", {{"trace", old}, {"step", 0}}),
      FailsWith(ErrorCode::RequestFailed, "make it again"));
}

TEST_F(Trace, ReadsTheDumpsThatMlirOptWrites) {
  write("a.mlir", kTwice + kSum);
  for (std::string flags :
       {"--mlir-print-ir-after-all", "--mlir-print-ir-before-all",
        "--mlir-print-ir-before-all --mlir-print-ir-after-all "
        "--mlir-print-ir-after-change --mlir-print-op-generic",
        "--mlir-print-ir-after-all --mlir-print-ir-module-scope "
        "--mlir-disable-threading --mlir-print-debuginfo"}) {
    shell(MLIR_OPT_PATH " a.mlir " + flags +
          " --pass-pipeline='builtin.module(symbol-dce,func.func(cse),"
          "symbol-dce,symbol-dce)' >dump.log 2>&1");
    EXPECT_THAT(
        run("trace dump.log --op arith.addi --list").out,
        testing::MatchesRegex("== [23]. cse on @twice: removed 1 arith.addi\n"))
        << flags;
    EXPECT_THAT(run("trace dump.log").out,
                AllOf(HasSubstr("-  "), Not(HasSubstr(": changed")),
                      Not(HasSubstr("FAILED"))));
    EXPECT_EQ(run("check dump.log").status, 0) << flags;
  }
}

TEST_F(Trace, ReadsADumpByItsPathWhateverItsBytes) {
  write("d.log", "\xFF\n" + replaceAll(dumpNamed("failed-dump.mlir"), "was not",
                                       "was \xFF not"));
  Editor editor;
  Json trace = editor.result(
      "mlir-assist/trace",
      {{"textDocument", {{"uri", fileUri((directory / "d.log").native())}}}});
  ASSERT_EQ(trace["steps"].size(), 2u);
  EXPECT_EQ(trace["steps"][0]["line"], 1);
  EXPECT_EQ(trace["steps"][1]["status"], "failed");
  EXPECT_THAT(trace["steps"][1]["message"], Mentions("not bufferized"));
  EXPECT_EQ(editor.result("mlir-assist/traceOp",
                          {{"trace", trace["trace"]}, {"line", 4}}),
            Json::parse(R"({"op": "arith.constant", "events":
                [{"step": 1, "kind": "removed", "count": 1}]})"));
}

TEST(OpenDump, HasNoFalseErrorsButKeepsTrueOnes) {
  Editor editor;
  auto complaints = [&](const std::string &text) {
    editor.change(nullptr, text);
    std::vector<std::string> messages;
    for (const Json &diagnostic : editor.diagnostics())
      if (diagnostic["severity"] <= 2)
        messages.push_back(diagnostic["message"]);
    return messages;
  };
  editor.open("");
  std::string functions = dumpNamed("function-dump.mlir");
  EXPECT_THAT(complaints(functions), testing::IsEmpty());
  EXPECT_THAT(complaints("$ opt a.mlir\n" + dumpNamed("failed-dump.mlir")),
              testing::IsEmpty());
  EXPECT_THAT(complaints(replaceAll(functions, "return %3", "return %9")),
              testing::ElementsAre(HasSubstr("'%9'")));
}

TEST(OpenDump, TheOutlineNamesThePasses) {
  Editor editor;
  editor.open(dumpNamed("function-dump.mlir") + dumpNamed("failed-dump.mlir"));
  std::vector<std::string> entries;
  for (Json pass : editor.result("textDocument/documentSymbol",
                                 {{"textDocument", {{"uri", kUri}}}}))
    entries.push_back(pass["name"].get<std::string>() + " " +
                      pass["detail"].get<std::string>() + ": " +
                      pass["children"].at(0)["name"].get<std::string>());
  EXPECT_THAT(entries,
              testing::ElementsAre("cse after, on @dense: dense",
                                   "cse after, on @main: main",
                                   "canonicalize after: <module>",
                                   "one-shot-bufferize failed: <module>"));
}

} // namespace
} // namespace mlir::assist
