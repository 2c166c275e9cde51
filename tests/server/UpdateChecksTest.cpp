// `mlir-assist test --update`, with the real mlir-opt and FileCheck.

#include "tests/server/Cli.h"

using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

const std::string kRun = "// RUN: mlir-opt %s --canonicalize | FileCheck %s\n";

std::string function(const std::string &name, const std::string &checks = "") {
  return "\n" + checks + "func.func @" + name + R"((%count: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %count, %zero : i32
  %square = arith.muli %same, %same : i32
  return %square : i32
}
)";
}

std::string checksOf(const std::string &name) {
  return "// CHECK-LABEL: func.func @" + name + R"((
// CHECK-SAME:      %[[COUNT:.+]]: i32) -> i32 {
// CHECK-NEXT:    %[[SQUARE:.+]] = arith.muli %[[COUNT]], %[[COUNT]] : i32
// CHECK-NEXT:    return %[[SQUARE]] : i32
// CHECK-NEXT:  }
)";
}

class Update : public Cli {
protected:
  Outcome test(const std::string &arguments) {
    return run("test --tools '" LLVM_TOOLS "' " + arguments);
  }
};

TEST_F(Update, PrintsDiffsAndWrites) {
  std::string old = kRun + function("f", "// CHECK: addi\n"),
              updated = kRun + function("f", checksOf("f"));
  write("it's $(a).mlir", old);
  std::string file = R"("it's \$(a).mlir")";
  EXPECT_EQ(test(file + " --update").out, updated);
  EXPECT_THAT(test(file + " --update --diff").out,
              HasSubstr("-// CHECK: addi"));
  EXPECT_EQ(test(file + " --update --check").status, 1);
  EXPECT_EQ(read("it's $(a).mlir"), old);

  // The folder also holds a.mlir, which is no test.
  EXPECT_EQ(test(". --update -w").status, 0);
  EXPECT_EQ(read("it's $(a).mlir"), updated);
  EXPECT_EQ(test(file).status, 0);
  EXPECT_THAT(test(file + " --update -w").err, HasSubstr("are up to date"));
}

TEST_F(Update, TakesOneFunctionWhileAnotherStillFails) {
  std::string stale = function("f", "// CHECK-LABEL: @f\n// CHECK: addi\n");
  write("t.mlir", kRun + stale + function("g"));
  Outcome outcome = test("t.mlir:13 --update");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, kRun + stale + function("g", checksOf("g")));
  EXPECT_THAT(outcome.err, HasSubstr("still fails, on line 4"));
}

TEST_F(Update, TakesAChunkWhoseAliasComesAfterAFailure) {
  write("t.mlir", "// RUN: mlir-opt %s --split-input-file | FileCheck %s\n" +
                      function("f", "// CHECK-LABEL: @f\n// CHECK: stale\n") +
                      R"(
// -----
func.func private @g() attributes {map = affine_map<(i) -> (i + 1)>}
)");
  Outcome outcome = test("t.mlir:13 --update");
  EXPECT_THAT(outcome.out, HasSubstr("{map = #[[$MAP]]}"));
  EXPECT_THAT(outcome.err, HasSubstr("still fails, on line 4"));
}

TEST_F(Update, RefusesToBreakAnotherFunction) {
  write("t.mlir", kRun +
                      function("f", "// CHECK: func @f(%{{.*}}: [[T:i32]])\n") +
                      function("g", "// CHECK: func @g(%{{.*}}: [[T]])\n"));
  Outcome outcome = test("t.mlir:5 --update");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("nothing would define the variable T"));
}

TEST_F(Update, LeavesTheChecksThatAreMeantToFail) {
  std::string head =
      kRun + "// RUN: mlir-opt %s | not FileCheck %s --check-prefix=NO\n"
             "// NO: never\n";
  write("t.mlir", head + function("f"));
  EXPECT_EQ(test("t.mlir --update").out, head + function("f", checksOf("f")));
}

TEST_F(Update, SaysWhyItWritesNothing) {
  for (auto [head, status, reason] :
       std::vector<std::tuple<std::string, int, std::string>>{
           {kRun + "// RUN: mlir-opt %s | FileCheck %s\n", 1,
            "the FileCheck on line 1 and the FileCheck on line 2 read "
            "different output for @f"},
           {"// RUN: echo $$ | FileCheck %s\n", 1, "from run to run"},
           {"// RUN: mlir-opt %s --no-such-pass | FileCheck %s\n", 1,
            "no-such-pass"},
           {"// RUN: mlir-opt %s\n", 1, "no RUN line has a FileCheck"},
           {kRun + "// XFAIL: *\n", 1, "marked XFAIL"},
           {"// RUN: acme-opt %s | FileCheck %s\n", 2, "'acme-opt'"}}) {
    write("t.mlir", head + function("f"));
    Outcome outcome = test("t.mlir --update -w");
    EXPECT_EQ(outcome.status, status) << head;
    EXPECT_THAT(outcome.err, HasSubstr(reason));
    EXPECT_EQ(read("t.mlir"), head + function("f"));
  }
  EXPECT_THAT(test("t.mlir -w").err, HasSubstr("need --update"));
  EXPECT_THAT(test("t.mlir:3 ./t.mlir:4 --update -w").err,
              HasSubstr("each file once"));
}

TEST_F(Update, ChecksLocationsThatItsOwnEditMoves) {
  write("t.mlir",
        "// RUN: mlir-opt %s --mlir-print-debuginfo | FileCheck %s\n" +
            function("f"));
  EXPECT_EQ(test("t.mlir --update -w").status, 0);
  EXPECT_THAT(read("t.mlir"), Not(HasSubstr("t.mlir")));
  EXPECT_THAT(test("t.mlir --update -w").err, HasSubstr("are up to date"));
}

} // namespace
} // namespace mlir::assist
