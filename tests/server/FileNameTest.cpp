// Files that are not called *.mlir.

#include "tests/server/Cli.h"

using testing::HasSubstr;

namespace mlir::assist {
namespace {

class FileName : public Cli, public testing::WithParamInterface<std::string> {
protected:
  void SetUp() override {
    Cli::SetUp();
    write(name, kSum);
    write("r.json",
          R"({"steps": [{"action": "unroll", "at": {"op": "scf.for"}}]})");
    unrolled = run("apply unroll a.mlir:5").out;
    ASSERT_THAT(unrolled, HasSubstr("%sum_main"));
  }

  const std::string name = "kernel" + GetParam();
  std::string unrolled;
};

INSTANTIATE_TEST_SUITE_P(Any, FileName,
                         testing::Values(".ttir", ".mlir.in", ""));

TEST_P(FileName, IsServed) {
  Editor editor;
  std::string uri = "file:///tests/" + name;
  editor.open(kSum + "%", uri);
  EXPECT_THAT(editor.diagnostics(uri), Mentions("invalid SSA name"));
  editor.change(nullptr, kSum, uri);
  Json result =
      editor.result("mlir-assist/transform", unrollAt(kLoopLine, uri));
  EXPECT_EQ(editor.apply(kSum, result["edit"]), unrolled);
}

TEST_P(FileName, IsTakenByEachSubcommand) {
  EXPECT_THAT(run("list " + name).out, HasSubstr(name + ":5:"));
  EXPECT_EQ(run("apply unroll " + name + ":5").out, unrolled);
  EXPECT_EQ(run("batch r.json -w " + name).status, 0);
  EXPECT_EQ(read(name), unrolled);
  EXPECT_EQ(run("compare a.mlir " + name).status, 0);
}

TEST_P(FileName, IsNotOverwrittenByAReportWithoutAName) {
  write("other" + GetParam(), kSum);
  Outcome outcome = run("batch r.json --report " + name + " other*");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("would overwrite " + name));
  EXPECT_EQ(read(name), kSum);
}

} // namespace
} // namespace mlir::assist
