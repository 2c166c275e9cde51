// The command line, on files in a temporary directory.

#include "tests/server/Cli.h"
#include "server/protocol/Limits.h"

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

namespace mlir::assist {
namespace {

TEST_F(Cli, VersionAndHelp) {
  EXPECT_THAT(
      run("--version").out,
      testing::MatchesRegex("mlir-assist [0-9.]+ \\(MLIR 22[0-9.]+\\)\n"));
  Outcome help = run("--help");
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("apply"));
  EXPECT_LT(llvm::count(help.out, '\n'), 60) << "LLVM's own options show";
  EXPECT_THAT(run("apply --help").out, HasSubstr("--diff"));
}

TEST_F(Cli, ApplyPrintsTheNewTextAndLeavesTheFile) {
  Outcome outcome = run("apply unroll a.mlir:5 factor=5");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(llvm::StringRef(outcome.out).count("memref.load"), 5u);
  EXPECT_EQ(read("a.mlir"), kSum);
  EXPECT_EQ(run("apply unroll a.mlir:7:10 factor=5").out, outcome.out);
}

TEST_F(Cli, GitAcceptsTheDiff) {
  const std::string noFinalBreak = kSum.substr(0, kSum.size() - 1);
  const std::pair<std::string, std::string> files[] = {
      {"./a.mlir", kSum},
      {"crlf.mlir", replaceAll(kSum, "\n", "\r\n")},
      {"cr.mlir", replaceAll(noFinalBreak, "\n", "\r")},
      {"no final break.mlir", noFinalBreak},
      {"\"é\":1.mlir", "\xEF\xBB\xBF" + kSum},
      {directory / "absolute.mlir", kSum}};
  for (const auto &[name, text] : files) {
    SCOPED_TRACE(name);
    write(name, text);
    std::string command = "apply unroll '" + name + ":5'";
    std::string expected = run(command).out;
    write("patch", run(command + " --diff").out);
    Outcome git = shell("git apply patch");
    EXPECT_EQ(git.status, 0) << git.err;
    EXPECT_EQ(read(name), expected);
  }
}

TEST_F(Cli, TheDiffOfAFileOutsideTheFolderAppliesAboveBoth) {
  std::string expected = run("apply unroll a.mlir:5").out;
  fs::create_directories(directory / "sub/deep");
  fs::create_symlink("../../a.mlir", directory / "sub/deep/link.mlir");
  for (const fs::path &path : {fs::path("../../a.mlir"), directory / "a.mlir",
                               fs::path("link.mlir")}) {
    write("a.mlir", kSum);
    Outcome diff =
        shell("cd sub/deep && '" MLIR_ASSIST_PATH "' apply unroll '" +
              path.string() + ":5' --diff");
    EXPECT_THAT(diff.err, HasSubstr("`git -C ../.. apply`"));
    write("patch", diff.out);
    EXPECT_EQ(shell("git apply patch").status, 0);
    EXPECT_EQ(read("a.mlir"), expected);
  }
}

TEST_F(Cli, ARefusalGivesOne) {
  write("b.mlir", kPartialLoop);
  Outcome outcome = run("apply fuse-producer-yield-all b.mlir:7 -w");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("%exp"));
  EXPECT_EQ(read("b.mlir"), kPartialLoop);
}

TEST_F(Cli, MistakesGiveTwoAndLoseNothing) {
  write("latin1.mlir", "// caf\xE9\n" + kSum);
  const std::pair<const char *, const char *> mistakes[] = {
      {"frobnicate", "frobnicate"},
      {"apply unroll", "positional"},
      {"apply unroll a.mlir -w", "FILE:LINE"},
      {"apply unroll missing.mlir:1 -w", "No such file"},
      {"apply unroll .:1 -w", "not a regular file"},
      {"apply unroll latin1.mlir:6 -w", "latin1.mlir:1:7: not valid UTF-8"},
      {"apply unroll a.mlir:0 -w", "count from 1"},
      {"apply unroll a.mlir:13 -w", "no line 13"},
      {"apply unroll a.mlir:5:200 -w", "no column 200"},
      {"apply unrol a.mlir:5 -w", "unrol"},
      {"apply unroll a.mlir:5 factor -w", "KEY=VALUE"},
      {"apply unroll a.mlir:5 factor=many -w", "factor"},
      {"apply unroll a.mlir:5 factor=2 factor=3 -w", "twice"},
      {"apply unroll a.mlir:5 --diff -w", "cannot be combined"},
      {"apply unroll a.mlir:5 >/dev/full", "cannot write"},
      {"list missing.mlir", "No such file"}};
  for (auto [arguments, message] : mistakes) {
    SCOPED_TRACE(arguments);
    Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(read("a.mlir"), kSum);
  EXPECT_EQ(read("latin1.mlir"), "// caf\xE9\n" + kSum);
}

TEST_F(Cli, RefusesAFilePastTheSizeLimit) {
  fs::resize_file(directory / "a.mlir", kDefaultMaxFileBytes + 1);
  Outcome outcome = run("apply unroll a.mlir:5 -w");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("more than the limit"));
  EXPECT_EQ(fs::file_size(directory / "a.mlir"), kDefaultMaxFileBytes + 1);
}

TEST_F(Cli, ListShowsWhatAppliesWhere) {
  EXPECT_THAT(
      run("list a.mlir").out,
      testing::ContainsRegex("^a.mlir:5:10: unroll factor=[0-9]+: Unroll"));
  EXPECT_THAT(run("list a.mlir:7").out, StartsWith("a.mlir:5:10: unroll"));
  EXPECT_EQ(run("list a.mlir:2").out,
            "a.mlir:2:9: to-generic-form: Write in generic form (%c0)\n");

  Json entry = Json::parse(run("list a.mlir --json").out).at(0);
  EXPECT_EQ(entry["action"], "unroll");
  EXPECT_EQ(entry["line"], 5);

  write("b.mlir", kPartialLoop);
  EXPECT_THAT(run("list b.mlir").out, Not(HasSubstr("refused")));
  EXPECT_THAT(run("list b.mlir --all").out, HasSubstr("refused"));
}

} // namespace
} // namespace mlir::assist
