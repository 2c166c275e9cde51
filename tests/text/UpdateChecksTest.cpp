#include "tests/text/Checking.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kRun = "// RUN: opt %s | FileCheck %s\n";

/// The new text, which must pass and then stay as it is, or the refusal. With
/// `cursor`, it updates what holds that text.
std::string update(StringRef test, ArrayRef<StringRef> printed,
                   StringRef cursor = "") {
  std::vector<CheckedOutput> outputs = pairWithCommands(test, printed);
  auto updateIn = [&](StringRef text) {
    return updateChecks(text, outputs,
                        cursor.empty() ? std::nullopt
                                       : std::optional(text.rfind(cursor)));
  };
  llvm::Expected<CheckUpdate> first = updateIn(test);
  if (!first)
    return toString(first.takeError());
  for (const CheckedOutput &output : outputs)
    EXPECT_EQ(fileCheckError(first->textOfSubject.value_or(first->text),
                             output.text, output.fileCheck),
              "")
        << first->text;
  EXPECT_EQ(cantFail(updateIn(first->text)).text, first->text);
  return first->text;
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

const std::string kSum = R"(// Sums a row.
func.func @sum(%row: memref<8xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %i = 0 to 8 iter_args(%acc = %zero) -> f32 {
    %0 = affine.load %row[%i] : memref<8xf32>
    %next = arith.addf %acc, %0 : f32
    affine.yield %next : f32
  }
  return %total : f32
}
)";

const std::string kLoweredSum = R"(module {
  func.func @sum(%arg0: memref<8xf32>) -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg1 = %c0 to %c0 step %c0 iter_args(%arg2 = %cst) -> (f32) {
      %1 = memref.load %arg0[%arg1] : memref<8xf32>
      %2 = arith.addf %arg2, %1 : f32
      scf.yield %2 : f32
    }
    return %0 : f32
  }
}
)";

TEST(UpdateChecks, NamesVariablesAsTheUserDid) {
  EXPECT_EQ(update(kRun + kSum, {kLoweredSum}), kRun + R"(// Sums a row.
// CHECK-LABEL: func.func @sum(
// CHECK-SAME:      %[[ROW:.+]]: memref<8xf32>) -> f32 {
// CHECK-NEXT:    %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[TOTAL:.+]] = scf.for %[[I:.+]] = %[[C0]] to %[[C0]] step %[[C0]] iter_args(%[[ACC:.+]] = %[[ZERO]]) -> (f32) {
// CHECK-NEXT:      %[[LOAD:.+]] = memref.load %[[ROW]][%[[I]]] : memref<8xf32>
// CHECK-NEXT:      %[[NEXT:.+]] = arith.addf %[[ACC]], %[[LOAD]] : f32
// CHECK-NEXT:      scf.yield %[[NEXT]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[TOTAL]] : f32
// CHECK-NEXT:  }
)" + kSum.substr(kSum.find("func.func")));
}

TEST(UpdateChecks, NoticesAChangedSignature) {
  std::string code = R"(func.func private @g(i32)
func.func @f(%a: i32, %b: i32) {
  return
}
)",
              test = update(kRun + code, {code});
  for (auto [from, to] : {std::pair("(%a", "(%new: i32, %a"),
                          {"%b", "%new: i32, %b"},
                          {"i32) {", "i32, %new: i32) {"},
                          {"@g(i32)", "@g(i32) -> i32"}})
    EXPECT_THAT(fileCheckError(test, replaceAll(code, from, to),
                               runCommandsIn(kRun).back()),
                HasSubstr("not found"))
        << to;
}

TEST(UpdateChecks, OfAFunctionLeavesThoseOfOpsBesideIt) {
  auto code = [](StringRef number) {
    return R"(acme.device {
  %0 = acme.constant 0
  func.func @f() {
    %1 = acme.constant )" +
           number.str() + R"(
  }
  %2 = acme.constant 2
  acme.bind %0
  func.func @g() {
  }
}
)";
  };
  std::string test = update(kRun + code("1"), {code("1")});
  EXPECT_EQ(update(test, {code("1")}, "func.func @g"), test);
  EXPECT_EQ(update(test, {code("7")}, "func.func @f"),
            replaceAll(test, "C1:.+]] = acme.constant 1",
                       "C7:.+]] = acme.constant 7"));

  std::string byHand = kRun +
                       "// CHECK-LABEL: @f\n// CHECK: acme.stale\n"
                       "// CHECK: acme.bind\n" +
                       code("1");
  EXPECT_THAT(update(byHand, {code("1")}, "func.func @f"),
              testing::AllOf(HasSubstr("// CHECK: acme.bind\n"),
                             testing::Not(HasSubstr("stale"))));
}

TEST(UpdateChecks, OfAFunctionTakesAllLinesOfItsAlias) {
  std::string code = R"(#list = [
  1,
  2
]
func.func @f() {
  acme.use #list
}
func.func @g() {
}
)",
              test = update(kRun + code, {code});
  EXPECT_EQ(update(test, {replaceAll(code, "1,", "7,")}, "func.func @f"),
            replaceAll(test, "NEXT:    1,", "NEXT:    7,"));
}

TEST(UpdateChecks, NoticesALoopAttributeThatComesBack) {
  auto tagged = [](StringRef code) {
    return replaceAll(
        replaceAll(code, "  }\n  return", "  } {unroll}\n  return"),
        "}\n    return", "} {unroll}\n    return");
  };
  std::string text = update(kRun + tagged(kSum), {kLoweredSum});
  EXPECT_NE(fileCheckError(text, tagged(kLoweredSum), runCommandsIn(kRun)[1]),
            "");
}

TEST(UpdateChecks, KeepsLineBreaksAndAByteOrderMark) {
  std::string clean = update(kRun + kSum, {kLoweredSum});
  EXPECT_EQ(update("\xEF\xBB\xBF" + replaceAll(kRun + kSum, "\n", "\r\n"),
                   {replaceAll(kLoweredSum, "\n", "\r\n")}),
            "\xEF\xBB\xBF" + replaceAll(clean, "\n", "\r\n"));
}

const std::string kNegate = R"(func.func @f(%arg0: f32) -> f32 {
  %0 = arith.negf %arg0 : f32
  %1 = math.exp %0 : f32
  return %1 : f32
}
)";

TEST(UpdateChecks, KeepsChecksAmongTheirOps) {
  EXPECT_EQ(update(kRun + R"(// CHECK-LABEL: @f
func.func @f(%x: f32) -> f32 {
  // The sign stays.
  // CHECK: negf %{{.*}} : f64
  %minus = arith.negf %x : f32
  // COM: CHECK: off
  %e = math.exp %minus : f32 // CHECK-NOT: log
  // OTHER: return
  return %e : f32
}
)",
                   {kNegate}),
            kRun + R"(// CHECK-LABEL: func.func @f(
// CHECK-SAME:      %[[X:.+]]: f32) -> f32 {
func.func @f(%x: f32) -> f32 {
  // The sign stays.
  // CHECK-NEXT: %[[MINUS:.+]] = arith.negf %[[X]] : f32
  %minus = arith.negf %x : f32
  // COM: CHECK: off
  // CHECK-NEXT: %[[E:.+]] = math.exp %[[MINUS]] : f32
  %e = math.exp %minus : f32
  // OTHER: return
  // CHECK-NEXT: return %[[E]] : f32
  // CHECK-NEXT: }
  return %e : f32
}
)");
}

TEST(UpdateChecks, KeepsChecksBelowTheirFunction) {
  std::string text =
      update(kRun + kNegate + "// CHECK: func @f\n//  CHECK: log", {kNegate});
  EXPECT_THAT(text, testing::StartsWith(kRun + kNegate + "// CHECK-LABEL"));
  EXPECT_THAT(text, testing::EndsWith("// CHECK-NEXT:  }\n"));
}

TEST(UpdateChecks, KeepsTheTargetsOfExpectations) {
  std::string text = update(kRun + R"(// expected-remark @below {{a}}
func.func @f(%arg0: f32) -> f32 {
  // expected-remark@+3 {{b}}
  // CHECK: gone
  // CHECK: negf
  %0 = arith.negf %arg0 : f32
  %1 = math.exp %0 : f32
  // expected-remark@-2 {{c}}
  return %1 : f32
}
)",
                            {kNegate});
  EXPECT_THAT(text, HasSubstr("@below {{a}}\nfunc.func"));
  EXPECT_THAT(text, HasSubstr(R"(@+2 {{b}}
  // CHECK-NEXT: %[[NEGF:.+]] = arith.negf %[[ARG0]] : f32
  %0 = arith.negf %arg0 : f32
  // CHECK-NEXT: %[[EXP:.+]] = math.exp %[[NEGF]] : f32
  %1 = math.exp %0 : f32
  // expected-remark@-3 {{c}})"));
}

TEST(UpdateChecks, KeepsTextFromEveryReaderOfTheTest) {
  std::string code = R"(func.func @f(%dry_run: i1, %other: i1) {
  acme.op dense<[[[1]], [[2]]]> {{a}} {[[%dry_run]]} "RUN: rm x" "OTHER-NEXT: y"
  acme.op "expected-error {{z}}" "// -----" "END." "größe" %other
}
)";
  std::string text = update(
      kRun + "// RUN: opt %s | FileCheck %s --check-prefix=OTHER\n" + code,
      {code, code});
  StringRef checks =
      StringRef(text).split("OTHER\n").second.rsplit("func.func").first;
  for (StringRef marker : {"RUN:", "expected-", "// -----", "END.", "[[OTHER:"})
    EXPECT_FALSE(checks.contains(marker)) << marker.str();
  EXPECT_THAT(text, HasSubstr(R"(dense<{{\[\[\[}}1]], {{\[\[}}2]]]>)"));
  EXPECT_THAT(text, HasSubstr(R"("größe" %[[OTHER_1]]{{$}})"));
}

TEST(UpdateChecks, NamesResultGroupsAndBlocks) {
  std::string text = update(kRun + R"(func.func @f() {
  %pair:2 = "acme.two"() : () -> (i1, i8)
  cf.br ^loop
^loop:
  cf.cond_br %pair#0, ^loop, ^exit
^exit:
  return
}
)",
                            {R"(func.func @f() {
  %0:2 = "acme.two"() : () -> (i1, i8)
  cf.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb1
  cf.cond_br %0#0, ^bb1, ^bb2
^bb2:  // pred: ^bb1
  return
}
)"});
  EXPECT_THAT(text, HasSubstr("%[[PAIR:.+]]:2 = "));
  EXPECT_THAT(text, HasSubstr("cf.cond_br %[[PAIR]]#0, ^[[LOOP]], "
                              "^[[EXIT:bb[0-9]+]]{{$}}\n"
                              "// CHECK-NEXT:  ^[[EXIT]]:\n"));
}

TEST(UpdateChecks, FollowsFunctionsThatVanishAppearAndMove) {
  EXPECT_EQ(update(kRun + R"(// CHECK-LABEL: @dead
func.func private @dead()

func.func private @a()

func.func private @b()
)",
                   {R"(module {
  memref.global @table : memref<2xi8>
  func.func private @b()
  func.func private @a()
  func.func private @new()
}
)"}),
            kRun + R"(// CHECK:       memref.global @table : memref<2xi8>
// CHECK-NOT: @dead(
func.func private @dead()

// CHECK-LABEL: func.func private @b(){{$}}
// CHECK-LABEL: func.func private @a(){{$}}
// CHECK-LABEL: func.func private @new(){{$}}
func.func private @a()

func.func private @b()
)");
}

TEST(UpdateChecks, ChecksTheModuleAroundLooseCode) {
  std::string text =
      update(kRun + "%one = arith.constant 1 : i8\n",
             {"module {\n  %c1_i8 = arith.constant 1 : i8\n}\n"});
  EXPECT_THAT(text, HasSubstr(R"(// CHECK:       module {
// CHECK-NEXT:    %[[ONE:.+]] = arith.constant 1 : i8
// CHECK-NEXT:  }
)"));
}

TEST(UpdateChecks, LeavesOutWhatChangesFromRunToRun) {
  std::string text =
      update(kRun + kNegate, {"/tmp/a b/t.mlir:3:4: remark: hi\n"
                              "Memref base@ = 0x55d0 rank = 1\n42\n"});
  EXPECT_THAT(text, testing::EndsWith(R"(}
// CHECK:       {{.*}}: remark: hi
// CHECK-NEXT:  Memref base@ = {{.*}} rank = 1{{$}}
// CHECK-NEXT:  {{^}}42{{$}}
)"));
}

TEST(UpdateChecks, AllowsForBlanksAtTheEndOfALine) {
  std::string code = "func.func @f(%n: index) {\n  acme.switch %n \n}\n";
  EXPECT_THAT(update(kRun + code, {code}), HasSubstr("%[[N]]{{ *$}}\n"));
}

TEST(UpdateChecks, KeepsABlankLineOnlyWhereTheChecksStillBreak) {
  EXPECT_THAT(update(kRun + kNegate + R"(// CHECK-LABEL: @f
// CHECK: gone

// CHECK: negf

// CHECK: exp
)",
                     {kNegate}),
              HasSubstr(R"(-> f32 {
// CHECK-NEXT:    %[[NEGF:.+]] = arith.negf %[[ARG0]] : f32

// CHECK-NEXT:    %[[EXP:.+]])"));
}

TEST(UpdateChecks, HonoursFlagsForWholeLines) {
  for (StringRef flags :
       {" --match-full-lines\n", " --match-full-lines --strict-whitespace\n"})
    EXPECT_THAT(update(replaceAll(kRun, "\n", flags) + kSum, {kLoweredSum}),
                HasSubstr("@sum(%[[ROW:.+]]"));
}

const std::string kTwoRuns =
    "// RUN: opt %s | FileCheck %s --check-prefixes=CHECK,A\n"
    "// RUN: opt %s | FileCheck %s --check-prefixes=CHECK,B\n";

TEST(UpdateChecks, SharesTheLinesOnWhichRunsAgree) {
  EXPECT_THAT(
      update(kTwoRuns + kNegate,
             {kNegate, replaceAll(kNegate, "0 : f32\n  r", "0 : f16\n  r")}),
      HasSubstr(R"(// CHECK-NEXT:    %[[NEGF:.+]] = arith.negf %[[ARG0]] : f32
// A-NEXT:        %[[EXP:.+]] = math.exp %[[NEGF]] : f32
// B-NEXT:        %[[EXP:.+]] = math.exp %[[NEGF]] : f16
// CHECK-NEXT:    return %[[EXP]] : f32
)"));
}

TEST(UpdateChecks, UsesEveryPrefix) {
  EXPECT_THAT(update(kTwoRuns + kNegate, {kNegate, kNegate}),
              HasSubstr("// A-NEXT:      }\n// B-NEXT:      }\n"));
}

TEST(UpdateChecks, RefusesRunsThatDisagreeUnderOnePrefix) {
  EXPECT_THAT(update(kRun + kRun + kNegate,
                     {kNegate, replaceAll(kNegate, "exp", "log")}),
              HasSubstr("run 1 and run 2 read different output for @f"));
}

const std::string kMaps = R"(#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (d0 * 2)>
module {
  func.func @f() {
    acme.use #map : i8
  }
  func.func @g() {
    acme.use #map, #map1 : i8
  }
}
)";

TEST(UpdateChecks, UpdatesOneFunctionAndTheAliasesThatItNeeds) {
  std::string rest = R"(
// CHECK-LABEL: @f
// CHECK: stale #[[$NEXT]]
func.func @f() {
}

)";
  std::string alias =
      "// CHECK: #[[$NEXT:.*]] = affine_map<(d0) -> (d0 + 1)>\n";
  std::string head = kRun + "#twice = affine_map<(i) -> (i * 2)>\n" + alias;
  EXPECT_EQ(update(head + rest + "// CHECK: old\nfunc.func @g() {\n}\n",
                   {kMaps}, "@g"),
            head + R"(
// CHECK-DAG:   #[[$TWICE:.+]] = affine_map<(d0) -> (d0 * 2)>)" +
                rest + R"(// CHECK-LABEL: func.func @g() {
// CHECK-NEXT:    acme.use #[[$NEXT]], #[[$TWICE]] : i8
// CHECK-NEXT:  }
func.func @g() {
}
)");
}

TEST(UpdateChecks, UpdatesFunctionsInAnyOrder) {
  std::string text = kRun + "func.func @f() {\n}\nfunc.func @g() {\n}\n";
  std::string whole = update(text, {kMaps});
  EXPECT_EQ(update(update(text, {kMaps}, "@f"), {kMaps}, "@g"), whole);
  EXPECT_EQ(update(update(text, {kMaps}, "@g"), {kMaps}, "@f"), whole);
}

TEST(UpdateChecks, UpdatesOneChunk) {
  std::string first =
      kRun + "// CHECK-LABEL: @f\n// CHECK: stale\n" + kNegate + "// -----\n";
  std::string text =
      update(first + kSum, {kNegate + "// -----\n" + kLoweredSum}, "Sums");
  EXPECT_THAT(text,
              testing::StartsWith(first + "// Sums a row.\n// CHECK-LABEL"));
}

TEST(UpdateChecks, PassesOverAChunkThatFails) {
  std::string broken = "// expected-error@+1 {{bad}}\nfunc.func @bad() {}\n";
  EXPECT_THAT(
      update(kRun + broken + "// -----\n" + kSum, {"// -----\n" + kLoweredSum}),
      testing::StartsWith(kRun + broken + "// -----\n"));
}

TEST(UpdateChecks, RefusesNoOutputAndTooMuch) {
  EXPECT_THAT(update(kRun + kSum, {"\n"}), HasSubstr("reads no output"));
  EXPECT_THAT(update(kRun + kSum, {std::string(50'001, '\n')}),
              HasSubstr("more than 50000 lines"));
}

} // namespace
} // namespace mlir::assist
