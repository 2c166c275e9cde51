// Actions that fail within a menu, and passes that reach outside the IR.

#include "tests/server/Cli.h"

namespace mlir::assist {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string sumWith(const std::string &fault) {
  return replaceAll(kSum, "  }\n", "  } {test.faulty, " + fault + "}\n");
}

Editor faultyEditor(const std::string &capabilities = "{}") {
  return Editor(likeVsCode(R"({"initializationOptions": {"timeLimitMs": 15000},
                               "capabilities": )" +
                           capabilities + "}"),
                {FAULTY_ASSIST_PATH});
}

Json invokedMenu() {
  return menuAt(kLoopLine, R"({"diagnostics": [], "triggerKind": 1})");
}

/// A hover waits for the worker only so long, but a later one is in time.
Json hoverWithPreview(Editor &editor) {
  while (true) {
    Json hover = editor.result("textDocument/hover", at({kLoopLine, 11}));
    if (hover.dump().find("Unroll") != std::string::npos)
      return hover;
    editor.result("mlir-assist/actions", nullptr);
  }
}

TEST(FaultyAction, CostsAMenuOnlyItsOwnEntry) {
  Editor editor = faultyEditor();
  editor.open(kSum);
  Json sound = editor.result("textDocument/codeAction", menuAt(kLoopLine));
  for (auto [fault, reason] :
       {std::pair{R"(test.presets = "crash")", "crashed (Segmentation fault)"},
        {R"(test.plan = "crash")", "crashed (Segmentation fault)"},
        {R"(test.plan = "throw")", "failed: out of luck"},
        {R"(test.plan = "hang")", "took too long"}}) {
    editor.change(nullptr, sumWith(fault));
    Json menu = editor.result("textDocument/codeAction", invokedMenu());
    for (const Json &entry : sound)
      EXPECT_THAT(menu, Mentions(entry["title"].dump())) << fault;
    EXPECT_THAT(menu, Mentions(std::string("(%sum): misbehave ") + reason));
  }
}

TEST(FaultyAction, IsTriedAgainOnlyOnAnotherText) {
  Editor editor = faultyEditor();
  editor.open(sumWith(R"(test.plan = "crash")"));
  Json menu = editor.result("textDocument/codeAction", invokedMenu());
  pid_t worker = editor.child("assist-worker");
  EXPECT_EQ(editor.result("textDocument/codeAction", invokedMenu()), menu);
  EXPECT_EQ(editor.child("assist-worker"), worker);
  editor.change(nullptr, sumWith(R"(test.plan = "none")"));
  EXPECT_EQ(editor.result("textDocument/codeAction", invokedMenu())[0]["title"],
            "Misbehave");
}

TEST(FaultyAction, LeavesAHoverTheOtherEntries) {
  Editor editor = faultyEditor();
  editor.open(kSum);
  for (auto [fault, shown] :
       {std::pair{R"(test.plan = "crash")", "```diff"},
        {R"(test.plan = "hang")", "```diff"},
        {R"(test.rewrite = "crash")", "misbehave crashed"},
        {R"(test.rewrite = "hang")", "misbehave took too long"},
        {R"(test.rewrite = "none")", "the rewrite is missing"}}) {
    editor.change(nullptr, sumWith(fault));
    EXPECT_THAT(hoverWithPreview(editor), Mentions(shown)) << fault;
  }
}

TEST(FaultyAction, LeavesAClientThatNeedsEditsAtOnceTheOthers) {
  Editor editor = faultyEditor(R"({"workspace": {"applyEdit": false},
      "textDocument": {"codeAction": {"resolveSupport": null}}})");
  editor.open(kSum);
  for (const char *fault :
       {R"(test.rewrite = "crash")", R"(test.rewrite = "none")"}) {
    editor.change(nullptr, sumWith(fault));
    Json menu = editor.result("textDocument/codeAction", menuAt(kLoopLine));
    EXPECT_THAT(menu, Not(Mentions("Misbehave")));
    EXPECT_THAT(menu.at(0)["edit"], Mentions("newText"));
  }
}

class FaultyCli : public Cli {
protected:
  Outcome runFaulty(const std::string &arguments) {
    return shell("'" FAULTY_ASSIST_PATH "' " + arguments);
  }
  Outcome meddle(const std::string &way) {
    return runFaulty("apply run-pass a.mlir:1 'pipeline=meddle{way=" + way +
                     "}'");
  }

  void SetUp() override {
    Cli::SetUp();
    write("notes.txt", "mine");
    permissions =
        std::filesystem::status(directory / "notes.txt").permissions();
  }
  void TearDown() override {
    EXPECT_EQ(read("notes.txt"), "mine");
    EXPECT_EQ(std::filesystem::status(directory / "notes.txt").permissions(),
              permissions);
    for (const auto &entry : std::filesystem::directory_iterator(directory))
      EXPECT_THAT(
          entry.path().filename().string(),
          testing::AnyOf("a.mlir", "r.json", "notes.txt", "out", "err"));
    Cli::TearDown();
  }

  std::filesystem::perms permissions;
};

TEST_F(FaultyCli, ListHasTheOtherEntriesHoweverOftenAnActionCrashes) {
  std::string text;
  for (int copy = 0; copy < 10; ++copy)
    text += replaceAll(sumWith(R"(test.plan = "crash")"), "@sum",
                       "@sum" + std::to_string(copy));
  write("a.mlir", text);
  Outcome outcome = runFaulty("list a.mlir");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, run("list a.mlir").out);
  EXPECT_THAT(outcome.out, HasSubstr("a.mlir:113:10: unroll"));
  EXPECT_EQ(llvm::StringRef(outcome.err).count("misbehave crashed"), 8u);
}

constexpr char kNotAllowed[] =
    "tried to write a file or start a program, which is not allowed";

TEST_F(FaultyCli, APassThatWritesOrStartsAProgramIsRefused) {
  for (const char *way : {"append", "empty", "create", "remove", "rename",
                          "mkdir", "system", "exec"}) {
    Outcome outcome = meddle(way);
    EXPECT_EQ(outcome.status, 1) << way;
    EXPECT_THAT(outcome.err, HasSubstr(kNotAllowed)) << way;
  }
}

TEST_F(FaultyCli, APassCanChangeAFileInNoOtherWay) {
  for (const char *way : {"truncate", "chmod", "link", "symlink"})
    EXPECT_THAT(meddle(way).out, HasSubstr("test.failed")) << way;
}

TEST_F(FaultyCli, APassMayReadAndUseThreads) {
  for (const char *way : {"read", "thread"})
    EXPECT_THAT(meddle(way).out, HasSubstr("test.done")) << way;
}

TEST_F(FaultyCli, WhatAPassPrintsGoesToStderr) {
  Outcome outcome = meddle("print");
  EXPECT_EQ(outcome.out, meddle("read").out);
  EXPECT_THAT(outcome.err, HasSubstr("Content-Length"));
}

TEST_F(FaultyCli, APassThatCrashesIsRefusedAndLeavesNoCoreDump) {
  Outcome outcome =
      shell("ulimit -c unlimited; '" FAULTY_ASSIST_PATH
            "' apply run-pass a.mlir:1 pipeline=meddle{way=crash}");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              HasSubstr("refused: the pipeline crashed (Segmentation fault)"));
}

TEST_F(FaultyCli, WithoutSeccompOnlyPassesAndScriptsAreRefused) {
  std::string program = "WITHOUT_SECCOMP=1 '" FAULTY_ASSIST_PATH "' apply ";
  Outcome outcome =
      shell(program + "run-pass a.mlir:1 pipeline=meddle{way=remove}");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot keep it from writing files"));
  EXPECT_EQ(shell(program + "unroll a.mlir:5").status, 0);
}

std::string withSnapshotScript(const std::string &file) {
  return kSum + R"(module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.apply_registered_pass "snapshot-op-locations" with options = {"filename" = ")" +
         file + R"("} to %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
)";
}

TEST_F(FaultyCli, ARecipeWritesNoFile) {
  write("a.mlir", withSnapshotScript("notes.txt"));
  for (std::string step : {R"("action": "run-transform-script")",
                           R"("action": "run-pass", "options":
           {"pipeline": "snapshot-op-locations{filename=notes.txt}"})"}) {
    write("r.json",
          R"({"steps": [{"at": {"op": "func.func"}, )" + step + "}]}");
    for (std::string flag : {"--check", "-w"}) {
      Outcome outcome = run("batch r.json a.mlir " + flag);
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr(kNotAllowed));
    }
  }
}

TEST_F(FaultyCli, AnEditorsScriptWritesNoFileAndNothingToTheClient) {
  Editor editor;
  Json params = at({0, 0});
  params["action"] = "run-transform-script";
  editor.open(withSnapshotScript(directory / "notes.txt"));
  EXPECT_THAT(editor.request("mlir-assist/transform", params),
              FailsWith(ErrorCode::RequestFailed, kNotAllowed));
  editor.change(nullptr, withSnapshotScript("-"));
  EXPECT_THAT(editor.request("mlir-assist/transform", params),
              FailsWith(ErrorCode::RequestFailed, "the locations"));
  EXPECT_THAT(editor.result("mlir-assist/transform", unrollAt(kLoopLine)),
              Mentions("sum_main"));
}

} // namespace
} // namespace mlir::assist
