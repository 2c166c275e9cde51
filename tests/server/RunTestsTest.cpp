// mlir-assist test, its request, and the code lenses.

#include "server/protocol/Methods.h"
#include "server/protocol/Uri.h"
#include "tests/server/Cli.h"
#include <thread>

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
namespace fs = std::filesystem;

namespace mlir::assist {
namespace {

const std::string kChunks = R"(// RUN: mlir-opt %s --split-input-file \
// RUN:   --canonicalize | FileCheck %s

// CHECK-LABEL: func @same
func.func @same(%x: i32) -> i32 {
  return %x : i32
}

// -----

// CHECK-LABEL: func @two
// CHECK: arith.constant 3 : i32
func.func @two() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  return %two : i32
}

// -----

func.func private @unchecked()
)";
const std::string kPassing = replaceAll(kChunks, "constant 3", "constant 2");

std::string configuration(const std::string &shell = "False") {
  return "import lit.formats\nconfig.name = 'suite'\nconfig.suffixes = "
         "['.mlir']\n"
         "config.test_format = lit.formats.ShTest(" +
         shell + ")\n";
}

class TestCli : public Cli {
protected:
  void create(const fs::path &name, const std::string &text) {
    fs::create_directories((directory / name).parent_path());
    write(name, text);
  }
  Outcome test(const std::string &arguments) {
    return run("test --tools " LLVM_TOOLS " " + arguments);
  }
  Outcome testText(const std::string &text, const std::string &flags = "") {
    write("t.mlir", text);
    return test("t.mlir " + flags);
  }
  std::string uriOf(const std::string &name) {
    return fileUri((directory / name).native());
  }
  static Json withTools(Json initializeParams = likeVsCode()) {
    initializeParams["initializationOptions"]["tools"] = {LLVM_TOOLS};
    return initializeParams;
  }
};

TEST_F(TestCli, AgreesWithLit) {
  const std::pair<const char *, const char *> cases[] = {
      {"PASS", "RUN: echo a b \\\n// RUN: c | FileCheck %s\n// CHECK: a b c"},
      {"PASS", "RUN: echo a | FileCheck %s --check-prefix=X\r\n// X: a\r"},
      {"FAIL", "RUN: false | cat"},
      {"FAIL", "RUN: false\n// RUN: true"},
      {"PASS", "RUN: false; true\n// RUN: false || true && true"},
      {"PASS", "RUN: not false\n// RUN: not not true\n// RUN: ! false"},
      {"FAIL", "RUN: not true"},
      {"FAIL", "RUN: not sh -c 'kill -9 $$'"},
      {"PASS", "RUN: echo a | not FileCheck %s\n// CHECK: b"},
      {"PASS", "RUN: echo a > %t1\n// RUN: FileCheck %s --input-file=%t1\n// "
               "RUN: FileCheck %s < %t1\n// CHECK: a"},
      {"PASS", "RUN: mkdir -p %t && cd %t\n// RUN: touch x\n// RUN: ls %t/x"},
      {"PASS", "RUN: diff %s %S/%{s:basename}\n// RUN: ls %p/data data"},
      {"PASS",
       "RUN: echo %%s %(line) %(line+2) | FileCheck %s\n// CHECK: %s 1 3"},
      {"PASS",
       "RUN: echo 'a | FileCheck b' | FileCheck %s\n// CHECK: a | FileCheck b"},
      {"PASS", "RUN: echo %arg0 | grep %arg0"},
      {"PASS", "RUN: echo '#map' | grep #map"},
      {"PASS", "RUN: echo tile{sizes=2,3} | grep -F 'tile{sizes=2,3}'"},
      {"PASS",
       "RUN: mlir-opt %s -pass-pipeline=builtin.module(func.func(cse))"},
      {"PASS", "DEFINE: %{a} = x\n// DEFINE: %{run} = echo %{a} \\\n// DEFINE: "
               "y\n// RUN: %{run} | grep 'x y'\n// REDEFINE: %{a} = z\n// RUN: "
               "%{run} | grep 'z y'"},
      {"UNRESOLVED", "DEFINE: %{a} = x\n// DEFINE: %{a} = y\n// RUN: true"},
      {"UNRESOLVED", "REDEFINE: %{a} = x\n// RUN: true"},
      {"UNRESOLVED", "RUN: true \\"},
      {"UNRESOLVED", "REQUIRES: a &&\n// RUN: true"},
      {"PASS", "RUN: %if gpu %{ false %} %else %{ %if !gpu %{ true %} %}"},
      {"UNSUPPORTED", "REQUIRES: true, gpu\n// RUN: false"},
      {"UNSUPPORTED", "UNSUPPORTED: gpu, !(a || b{{.*}})\n// RUN: false"},
      {"PASS",
       "REQUIRES: !gpu\n// UNSUPPORTED: gpu\n// XFAIL: gpu\n// RUN: true"},
      {"XFAIL", "XFAIL: *\n// RUN: false"},
      {"XPASS", "XFAIL: *\n// RUN: true"},
      {"PASS", "RUN: true\n// END.\n// RUN: false"},
  };
  create("tests/data", "");
  for (auto [index, it] : llvm::enumerate(cases))
    create("tests/" + std::to_string(index) + ".mlir",
           "// " + std::string(it.second) + "\n");
  std::string ours = "\n" + test("tests").out;
  create("tests/lit.cfg.py", configuration());
  std::string lits = shell("PATH=" LLVM_TOOLS ":$PATH lit -a tests").out;
  for (auto [index, it] : llvm::enumerate(cases)) {
    SCOPED_TRACE(it.second);
    std::string status = "\n" + std::string(it.first),
                name = std::to_string(index) + ".mlir";
    EXPECT_THAT(ours, HasSubstr(status + ": tests/" + name));
    EXPECT_THAT(lits, HasSubstr(status + ": suite :: " + name));
  }
}

/// Without a suite, and with lit in each of its shells.
class EachRunner : public TestCli,
                   public testing::WithParamInterface<std::string> {
  void SetUp() override {
    TestCli::SetUp();
    if (GetParam() != "Rules")
      write("lit.cfg.py",
            configuration(GetParam() == "LitWithBash" ? "True" : "False"));
  }
};
INSTANTIATE_TEST_SUITE_P(, EachRunner,
                         testing::Values("Rules", "Lit", "LitWithBash"),
                         [](const auto &it) { return it.param; });

TEST_P(EachRunner, ShowsAFailureOnItsCheckLineWithTheOutput) {
  Outcome outcome = testText(kChunks);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.out,
      HasSubstr("t.mlir:12:11: error: CHECK: expected string not found"));
  EXPECT_THAT(outcome.out,
              HasSubstr(">   10 |     %c2_i32 = arith.constant 2"));
  EXPECT_EQ(llvm::StringRef(outcome.out).contains("running lit with"),
            GetParam() != "Rules");
  EXPECT_EQ(testText(kPassing).status, 0);
}

TEST_P(EachRunner, RunsOneChunkWithItsLineNumbers) {
  write("t.mlir", kChunks);
  std::string out = test("t.mlir:5 t.mlir:14 t.mlir:21").out;
  EXPECT_THAT(
      out, HasSubstr("PASS: t.mlir:5\nFAIL: t.mlir:14\nt.mlir:12:11: error"));
  EXPECT_THAT(out, HasSubstr("PASS: t.mlir:21\n2 passed, 1 failed\n"));
  EXPECT_THAT(out, Not(HasSubstr("@same")));
}

TEST_P(EachRunner, ShowsAToolsErrorOnItsLine) {
  std::string broken = replaceAll(kPassing, "return %two", "return %three");
  EXPECT_THAT(testText(broken).out,
              HasSubstr("t.mlir\nt.mlir:16:10: error: use of undeclared"));
  EXPECT_THAT(testText("// RUN: mlir-opt < %s\n\nfoo\n").out,
              HasSubstr("t.mlir\nt.mlir:3:1: error: custom op"));
  EXPECT_THAT(
      testText(
          "// RUN: true\n// RUN: mlir-opt --bad %s | FileCheck %s\n// CHECK: a")
          .out,
      HasSubstr("t.mlir:2:1: error: the command failed: mlir-opt: Unknown "
                "command line"));
}

TEST_P(EachRunner, NamesWhatIsMissing) {
  Outcome outcome = testText(
      "// XFAIL: *\n// RUN: toy-opt %s 2>&1 | FileCheck %s\n// CHECK: a");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out,
              HasSubstr("t.mlir:2:1: error: the tool 'toy-opt' was not found"));
  EXPECT_THAT(testText("// RUN: not toy-opt").out,
              HasSubstr("'toy-opt' was not found"));
  EXPECT_THAT(testText("// RUN: mlir-opt %s %flags").out,
              HasSubstr("substitution %flags"));
}

TEST_P(EachRunner, TestsUnsavedTextAmongItsNeighboursAndLeavesNothing) {
  const std::string folder = "it's $(touch x)",
                    name = folder + "/a \"b\";`touch x`.mlir";
  create(name, "// RUN: false\n");
  create(name + ".expected", "beside\n");
  create(folder + "/Inputs/in", "below\n");
  create("above", "above\n");
  auto files = [&] { return shell("find . -type f -o -type d | sort").out; };
  std::string before = files();
  Editor editor(withTools());
  editor.open("// RUN: cat %s.expected %S/Inputs/in Inputs/in %S/../above "
              "../above > new\n"
              "// RUN: cat new '%s' > %t && FileCheck \"%s\" < %t\n"
              "// CHECK: beside\n// CHECK-COUNT-2: below\n// CHECK-COUNT-2: "
              "above\n// CHECK: unsaved\n",
              uriOf(name));
  Json result =
      editor.result(kTestMethod, {{"textDocument", {{"uri", uriOf(name)}}}});
  EXPECT_EQ(result["status"], "PASS") << result;
  EXPECT_EQ(files(), before);
  EXPECT_EQ(read(name), "// RUN: false\n");
}

TEST_P(EachRunner, EndsAllThatATestStarts) {
  write("t.mlir",
        "// RUN: setsid -w sh -c 'echo $$ >> %S/pid; exec sleep 1000'\n");
  Editor editor(withTools());
  int id =
      editor.send(kTestMethod, {{"textDocument", {{"uri", uriOf("t.mlir")}}}});
  editor.flush();
  while (!read("pid").ends_with('\n'))
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));
  waitUntilEnded(std::stoi(read("pid")));

  Outcome outcome = test("t.mlir --time-limit 0.2");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("did not end within 0.2"));
  std::ifstream pids(directory / "pid");
  for (pid_t pid; pids >> pid;)
    EXPECT_FALSE(isRunning(pid));
}

TEST_F(TestCli, FindsTheBuildThatConfiguresASuite) {
  create("toy/test/lit.cfg.py",
         configuration() +
             "config.excludes = ['Inputs']\n"
             "config.substitutions.append(('%greeting', config.greeting))\n");
  create("toy/test/Sub/lit.local.cfg",
         "config.available_features.add('local')\n");
  create("toy/test/Sub/t.mlir",
         "// REQUIRES: local\n// RUN: echo %greeting | grep hello\n");
  create("toy/test/Inputs/t.mlir", "// RUN: false\n");
  create("toy/test/plain.mlir", "// RUN: true\n");
  auto site = [&](const std::string &greeting, const std::string &project) {
    return "config.greeting = '" + greeting +
           "'\nlit_config.load_config(config, \"" +
           (directory / project / "test/lit.cfg.py").native() + "\")\n";
  };
  create("other-build/test/lit.site.cfg.py", site("wrong", "other"));
  Outcome unconfigured = test("toy/test/plain.mlir");
  EXPECT_EQ(unconfigured.status, 0);
  EXPECT_THAT(
      unconfigured.out,
      HasSubstr("has no attribute 'greeting') and no build configures it"));

  for (const char *build : {"toy-build", "toy/build/debug", "toy/build"}) {
    create(fs::path(build) / "test/lit.site.cfg.py", site("hello", "toy"));
    EXPECT_THAT(test("toy/test").out,
                testing::EndsWith(std::string(build) +
                                  "/test/lit.site.cfg.py\n"
                                  "PASS: toy/test/Sub/t.mlir\nPASS: "
                                  "toy/test/plain.mlir\n2 passed\n"));
    fs::remove_all(directory / build);
  }

  create("toy/build/test/lit.site.cfg.py", site("hello", "toy"));
  create("far/away/bin/tool", "");
  create("far/away/test/lit.site.cfg.py", site("bye", "toy"));
  EXPECT_EQ(test("toy/test/Sub/t.mlir --tools far/away/bin").status, 1);

  create("toy/build/test/lit.site.cfg.py", "raise Exception('stale')");
  Outcome broken = test("toy/test/plain.mlir");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.out, HasSubstr("stale"));
}

TEST_F(TestCli, RefusesWhatItCannotRun) {
  EXPECT_THAT(test("a.mlir").out, HasSubstr("the file has no RUN line"));
  EXPECT_THAT(test(".").err, HasSubstr("there is no test to run"));
  EXPECT_THAT(test("a.mlir --tools nowhere").err,
              HasSubstr("no folder of tools at nowhere"));
  EXPECT_THAT(test("a.mlir:99").err, HasSubstr("has no line 99"));
  EXPECT_THAT(testText("// DEFINE: %{a} = %{a}%{a}\n// RUN: %{a}").out,
              HasSubstr("do not end"));
  EXPECT_THAT(testText("// RUN: not toy-opt 2> %t").out,
              HasSubstr("'toy-opt' was not found"));
  EXPECT_THAT(testText("// RUN: not %python x%shlibext").out,
              HasSubstr("substitutions %python, %shlibext"));
}

TEST_F(TestCli, TellsAMissingProgramFromAMissingInput) {
  EXPECT_THAT(testText("// RUN: ./absent").out,
              HasSubstr("the tool './absent' was not found"));
  EXPECT_THAT(testText("// RUN: cat < ./absent").out,
              HasSubstr("the command failed: ./absent: No such file"));
  EXPECT_THAT(testText("// RUN: %tool").out,
              HasSubstr("no known substitution: %tool"));
}

TEST_F(TestCli, KeepsTheParenthesesOfBash) {
  EXPECT_EQ(testText("// RUN: f() { echo $((1 + 2)); }; (f) | diff - <(echo 3)")
                .status,
            0);
}

TEST_F(TestCli, TakesFilesAsTheyAreSaved) {
  EXPECT_THAT(testText("\xEF\xBB\xBF" + replaceAll(kPassing, "\n", "\r\n")).out,
              StartsWith("PASS"));
  EXPECT_THAT(test("t.mlir:14").out, StartsWith("PASS"));
  EXPECT_THAT(
      testText("// RUN: printf 'x\\377' | FileCheck %s\n// CHECK: y").out,
      HasSubstr("1 | x\xEF\xBF\xBD"));
}

TEST_F(TestCli, FollowsTheToolsSetting) {
  create("build/bin/toy-opt", "#!/bin/sh\n");
  fs::permissions(directory / "build/bin/toy-opt", fs::perms::owner_all);
  Json initialize = likeVsCode();
  initialize["rootUri"] = fileUri(directory.native());
  Editor editor(initialize);
  editor.open("// RUN: toy-opt\n", "untitled:1");
  Json params = {{"textDocument", {{"uri", "untitled:1"}}}};
  EXPECT_EQ(editor.result(kTestMethod, params)["status"], "UNRESOLVED");
  editor.notify(
      "workspace/didChangeConfiguration",
      Json::parse(
          R"({"settings": {"mlir-assist": {"tools": ["build/bin"]}}})"));
  EXPECT_EQ(editor.result(kTestMethod, params)["status"], "PASS");
}

TEST_F(TestCli, ALensShowsItsFailureUntilTheTextChanges) {
  Editor editor(withTools(
      likeVsCode(R"({"capabilities": {"textDocument": {"codeLens": {}}}})")));
  EXPECT_THAT(editor.capabilities["executeCommandProvider"],
              Mentions(kTestCommand));
  editor.open(kChunks);
  EXPECT_EQ(editor.diagnostics(), Json::array());
  Json lenses = editor.result("textDocument/codeLens", at({}));
  ASSERT_EQ(std::ranges::count(
                lenses, kTestCommand,
                [](const Json &lens) { return lens["command"]["command"]; }),
            4);
  EXPECT_EQ(editor.child("assist-runner"), 0);
  EXPECT_EQ(lenses[2]["range"]["start"]["line"], 12);

  editor.result("workspace/executeCommand", lenses[2]["command"]);
  EXPECT_THAT(editor.waitFor("window/showMessage"),
              Mentions("FAIL: a.mlir:13, at line 12"));
  Json shown = editor.diagnostics();
  ASSERT_EQ(shown.size(), 1u);
  EXPECT_EQ(editor.textIn(kChunks, shown[0]["range"]),
            "arith.constant 3 : i32");
  EXPECT_THAT(shown, Mentions("arith.constant 2"));
  editor.change(nullptr, kPassing);
  EXPECT_EQ(editor.diagnostics(), Json::array());
}

TEST_F(TestCli, ListsTestsWhetherOpenOrNot) {
  write("t.mlir", kChunks);
  write("u.mlir", kChunks);
  Editor editor;
  editor.open(replaceAll(kChunks, "--split-input-file", ""), uriOf("u.mlir"));
  Json tests = editor.result(kListTestsMethod,
                             {{"uris",
                               {uriOf("a.mlir"), uriOf("t.mlir"),
                                uriOf("u.mlir"), uriOf("gone.mlir")}}});
  ASSERT_EQ(tests.size(), 2u);
  EXPECT_EQ(tests[0]["chunks"][1]["name"], "@two");
  EXPECT_EQ(tests[1]["chunks"], Json::array());
}

} // namespace
} // namespace mlir::assist
