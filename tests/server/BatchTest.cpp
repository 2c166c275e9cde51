// Recipes over LSP and on the command line.

#include "tests/server/Cli.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>

namespace fs = std::filesystem;
using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kRecipe =
    R"({"steps": [{"action": "unroll", "at": {"op": "scf.for"}}]})";

TEST(RunRecipe, RepeatsARecordedStep) {
  Editor editor;
  editor.open(kSum);
  Json change = editor.result("mlir-assist/transform", unrollAt(kLoopLine));
  Json params = {{"textDocument", {{"uri", kUri}}},
                 {"recipe", {{"steps", {change["step"]}}}}};
  Json result = editor.result("mlir-assist/runRecipe", params);
  EXPECT_EQ(editor.apply(kSum, result["edit"]),
            editor.apply(kSum, change["edit"]));
  EXPECT_EQ(result["steps"][0]["applied"][0]["line"], kLoopLine + 1);

  params["recipe"]["steps"][0]["at"]["in"] = "@other";
  EXPECT_THAT(editor.request("mlir-assist/runRecipe", params),
              FailsWith(ErrorCode::RequestFailed, "step 1 (unroll): no op"));
  params["recipe"]["steps"][0]["action"] = "unrol";
  EXPECT_THAT(editor.request("mlir-assist/runRecipe", params),
              FailsWith(ErrorCode::InvalidParams, "step 1"));
  params["textDocument"]["version"] = 7;
  EXPECT_THAT(editor.request("mlir-assist/runRecipe", params),
              FailsWith(ErrorCode::ContentModified, ""));
}

class Batch : public Cli {
protected:
  void SetUp() override {
    Cli::SetUp();
    write("r.json", kRecipe);
    fs::create_directories(directory / "src/deep");
    unrolled = run("apply unroll a.mlir:5").out;
  }

  std::string unrolled;
};

TEST_F(Batch, PrintsTheNewText) {
  EXPECT_EQ(run("batch r.json a.mlir").out, unrolled);
  write("saved.json", "\xEF\xBB\xBF" + replaceAll(kRecipe, " ", "\r\n\t"));
  EXPECT_EQ(run("batch saved.json a.mlir").out, unrolled);
  write("src/b.mlir", kSum);
  EXPECT_EQ(run("batch r.json src a.mlir").out, "// src/b.mlir\n" + unrolled +
                                                    "\n// -----\n// a.mlir\n" +
                                                    unrolled);
}

TEST_F(Batch, TheDiffIsStableAndGitAcceptsIt) {
  std::string slow;
  for (int i = 0; i < 50; ++i)
    slow += kSum + "// -----\n";
  write("src/a.mlir", slow);
  write("src/deep/b c.mlir", replaceAll(kSum, "\n", "\r\n"));
  write("src/z.mlir", kSum);
  write("src/notes.txt", kSum);
  write("src/.hidden.mlir", kSum);
  EXPECT_EQ(run("batch r.json src --check -j3").out,
            "src/a.mlir\nsrc/deep/b c.mlir\nsrc/z.mlir\n");
  write("patch", run("batch r.json src --diff -j 3").out);
  EXPECT_EQ(shell("git apply patch").status, 0);
  EXPECT_EQ(read("src/deep/b c.mlir"), replaceAll(unrolled, "\n", "\r\n"));
  EXPECT_EQ(read("src/z.mlir"), unrolled);
}

TEST_F(Batch, OneDiffCoversFilesInAndOutsideTheFolder) {
  write("src/deep/b.mlir", kSum);
  write("patch", shell("cd src/deep && '" MLIR_ASSIST_PATH
                       "' batch ../../r.json b.mlir ../../a.mlir --diff")
                     .out);
  EXPECT_EQ(shell("git apply patch").status, 0);
  EXPECT_EQ(read("src/deep/b.mlir"), unrolled);
  EXPECT_EQ(read("a.mlir"), unrolled);
}

TEST_F(Batch, CheckFailsOnCodeThatItCannotRead) {
  write("optional.json", replaceAll(kRecipe, "}}", "}, \"optional\": true}"));
  const std::string clean = "func.func @f() {\n  return\n}\n";
  write("a.mlir", clean);
  EXPECT_EQ(run("batch optional.json a.mlir --check").status, 0);
  for (const std::string &text :
       {replaceAll(kSum, "addf", "adf"), replaceAll(kSum, "scf.for", "scf.fro"),
        clean + "func.func @g(", std::string("not MLIR")}) {
    write("a.mlir", text);
    Outcome outcome = run("batch optional.json a.mlir --check");
    EXPECT_EQ(outcome.status, 1) << text;
    EXPECT_THAT(outcome.err, HasSubstr("skipped in part"));
  }
}

TEST_F(Batch, SaysWhatItAssumed) {
  write("jam.json", R"({"steps": [{"action": "unroll-and-jam", "optional": true,
      "at": {"line": 3}, "options": {"assume-no-alias": true}}]})");
  fs::copy(SOURCE_DIR "/tests/editors/inputs/skew.mlir", directory);
  const std::string note = ", assuming that the arguments do not alias\n";
  EXPECT_THAT(run("batch jam.json skew.mlir --diff").err,
              HasSubstr("skew.mlir: to change" + note));
  EXPECT_THAT(run("batch jam.json skew.mlir a.mlir -w").err,
              testing::AllOf(HasSubstr("skew.mlir: changed" + note),
                             HasSubstr("0 failed" + note)));
}

TEST_F(Batch, WritesEachFileOnceAndOnlyIfItChanges) {
  write("tag.json", R"({"steps": [{"action": "set-attribute",
      "at": {"op": "scf.for"}, "options": {"name": "x"}}]})");
  fs::create_symlink("../a.mlir", directory / "src/link.mlir");
  fs::create_directory_symlink("..", directory / "src/loop");
  EXPECT_EQ(run("batch r.json src a.mlir -w").status, 0);
  EXPECT_EQ(read("a.mlir"), unrolled);
  EXPECT_TRUE(fs::is_symlink(directory / "src/link.mlir"));

  EXPECT_EQ(run("batch tag.json a.mlir --check").status, 1);
  EXPECT_EQ(read("a.mlir"), unrolled);
  run("batch tag.json a.mlir -w");
  EXPECT_EQ(run("batch tag.json a.mlir --check").status, 0);
  std::string inode = shell("ls -i a.mlir").out;
  EXPECT_EQ(run("batch tag.json a.mlir -w").status, 0);
  EXPECT_EQ(shell("ls -i a.mlir").out, inode);
}

TEST_F(Batch, ABadFileStopsNoOtherAndIsReported) {
  std::string deep;
  for (int i = 0; i < 600; ++i)
    deep += "scf.execute_region {\n";
  const std::pair<std::string, std::string> bad[] = {
      {"src/1.mlir", replaceAll(kSum, "// Running total.", deep)},
      {"src/2.mlir", "// caf\xE9\n" + kSum},
      {"src/3.mlir", replaceAll(kSum, "constant 10", "constant 0")}};
  for (const auto &[name, text] : bad)
    write(name, text);
  EXPECT_EQ(run("batch r.json src/3.mlir a.mlir").status, 1);
  Outcome outcome =
      run("batch r.json src missing.mlir a.mlir -w -j1 --report report.json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("src/3.mlir: refused: step 1 (unroll)"));
  EXPECT_EQ(read("a.mlir"), unrolled);
  for (const auto &[name, text] : bad)
    EXPECT_EQ(read(name), text);

  Json files = Json::parse(read("report.json"))["files"];
  ASSERT_EQ(files.size(), 5u);
  EXPECT_THAT(files[0], Mentions("nested"));
  EXPECT_THAT(files[1], Mentions("UTF-8"));
  EXPECT_EQ(files[2]["status"], "refused");
  EXPECT_EQ(files[2]["steps"][0]["refused"],
            Json::parse(R"([{"line": 5, "reason": "%sum never runs"}])"));
  EXPECT_EQ(files[3]["status"], "error");
  EXPECT_EQ(files[4]["status"], "changed");
  EXPECT_EQ(files[4]["steps"][0]["applied"].size(), 1u);
}

TEST_F(Batch, MistakesStopItBeforeAnyFile) {
  write("typo.json", replaceAll(kRecipe, "\"op\"", "\"opp\""));
  write("twice.json", replaceAll(kRecipe, "\"at\"", "\"action\""));
  write("deep.json", std::string(100000, '['));
  const std::pair<const char *, const char *> mistakes[] = {
      {"typo.json a.mlir -w", "typo.json: step 1: \"at\": unknown key"},
      {"twice.json a.mlir -w", "given twice"},
      {"deep.json a.mlir -w", "too deeply"},
      {"a.mlir a.mlir -w", "line 1, column 2"},
      {"none.json a.mlir -w", "No such file"},
      {"r.json src -w", "no .mlir file in src"},
      {"r.json a.mlir -w --check", "cannot be combined"},
      {"r.json a.mlir -w -j0", "at least 1"},
      {"r.json a.mlir -w --report r.json", "would overwrite"},
      {"r.json a.mlir -w --report no/such", "cannot write"}};
  for (auto [arguments, message] : mistakes) {
    Outcome outcome = run(std::string("batch ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(read("a.mlir"), kSum);
}

TEST_F(Batch, AnInterruptLeavesWholeFilesAndNoProcess) {
  constexpr size_t kFiles = 60;
  for (size_t i = 0; i < kFiles; ++i)
    write("src/deep/" + std::to_string(i) + std::string(200, 'x') + ".mlir",
          kSum);
  // The names fill this pipe, so the run cannot end by itself.
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  ASSERT_EQ(fcntl(ends[1], F_SETPIPE_SZ, 4096), 4096);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  pid_t pid = fork();
  if (pid == 0) {
    std::signal(SIGINT, SIG_DFL);
    dup2(ends[1], STDERR_FILENO);
    fs::current_path(directory);
    execl(MLIR_ASSIST_PATH, "mlir-assist", "batch", "r.json", "src", "-w",
          "-j2", nullptr);
    _exit(127);
  }
  close(ends[1]);
  char first = 0;
  ASSERT_EQ(::read(ends[0], &first, 1), 1);
  kill(pid, SIGINT);
  int status = 0;
  waitpid(pid, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
  // Its orphans are now ours, and this ends when the last of them has.
  while (wait(nullptr) > 0) {
  }
  close(ends[0]);

  std::map<std::string, size_t> texts;
  for (const fs::path &file : fs::directory_iterator(directory / "src/deep"))
    ++texts[read(file)];
  EXPECT_EQ(texts.size(), 2u);
  EXPECT_EQ(texts[kSum] + texts[unrolled], kFiles);
}

TEST_F(Batch, TheClientInTheManualWorks) {
  std::string manual = read(SOURCE_DIR "/docs/protocol.md");
  write("client.py", llvm::StringRef(manual)
                         .split("```python")
                         .second.split("```")
                         .first.str());
  std::string text = "\xEF\xBB\xBF" + replaceAll(kSum, "total.\n", "é😀\r\n");
  write("a.mlir", text);
  Outcome outcome = shell("PATH=$(dirname '" MLIR_ASSIST_PATH
                          "'):$PATH python3 client.py r.json a.mlir");
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("%sum_main"));
  EXPECT_EQ(outcome.out, run("batch r.json a.mlir").out);
}

} // namespace
} // namespace mlir::assist
