// Warnings, variables and colours of FileCheck's directives.

#include "transforms/editing/CheckVariables.h"
#include "transforms/editing/DirectiveWarnings.h"
#include "transforms/editing/TestColours.h"
#include "gmock/gmock.h"
#include <random>

using namespace mlir;
using namespace mlir::assist;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

const std::string kRun = "// RUN: mlir-opt %s | FileCheck %s\n";

/// A text, and the offset of the `¦` that was in it.
struct Marked : SourceText {
  explicit Marked(const std::string &text)
      : SourceText([](StringRef) { return true; }, text),
        cursor(text.find("¦")) {
    if (cursor != std::string::npos)
      replace({cursor, cursor + strlen("¦")}, "");
  }
  size_t cursor;
};

/// Each as "TEXT", or "TEXT -> FIXED".
std::vector<std::string> warningsOf(const SourceText &source) {
  std::vector<std::string> all;
  for (const DirectiveWarning &warning : directiveWarnings(source)) {
    all.push_back(warning.range.in(source.text()).str());
    for (const Fix &fix : directiveFixesAt(source, warning.range.begin))
      all.back() += " -> " + fix.edits[0].text;
  }
  return all;
}

/// They must be the same with CRLF and a BOM.
std::vector<std::string> warningsIn(const std::string &text) {
  std::string saved = kByteOrderMark.str();
  for (char c : text)
    saved += c == '\n' ? "\r\n" : std::string(1, c);
  std::vector<std::string> all = warningsOf(Marked(text));
  EXPECT_EQ(warningsOf(Marked(saved)), all);
  return all;
}

/// The new text, or the refusal.
std::string renamed(const std::string &text, StringRef name) {
  Marked source(text);
  auto edits = renameCheckVariable(
      source, *checkVariableAt(source, source.cursor), name);
  return edits ? applyEdits(source.text(), *edits)
               : toString(edits.takeError());
}

std::vector<size_t> definitionLines(const std::string &text) {
  Marked source(text);
  std::optional<CheckVariable> variable =
      checkVariableAt(source, source.cursor);
  std::vector<size_t> lines;
  for (TextRange range : variable->reaching)
    lines.push_back(source.tree().lineAt(range.begin));
  return lines;
}

TEST(DirectiveWarnings, MendASlipOfThePen) {
  EXPECT_THAT(
      warningsIn(kRun + "// CHEKC: a\n// CHECK-NXT: b\n"
                        "return // CHECK missing colon\n"
                        "// CHECK NEXT: c\n// CHECK-SAME; d\n"
                        "// check-dag: e\n// CHECK-CONT-2{LITERAL}: f\n"
                        "// CHECK_NEXT: g\n// CHECK : h\n"),
      ElementsAre("CHEKC: -> CHECK:", "CHECK-NXT: -> CHECK-NEXT:",
                  "CHECK -> CHECK:", "CHECK NEXT: -> CHECK-NEXT:",
                  "CHECK-SAME; -> CHECK-SAME:", "check-dag: -> CHECK-DAG:",
                  "CHECK-CONT-2{LITERAL}: -> CHECK-COUNT-2{LITERAL}:",
                  "CHECK_NEXT: -> CHECK-NEXT:", "CHECK : -> CHECK:"));
}

TEST(DirectiveWarnings, LeaveProseAlone) {
  EXPECT_THAT(warningsIn(kRun +
                         "// CHECK: a\n// Check: the loop is gone.\n"
                         "// CHECK lines come last.\n// Checks: all\n"
                         "// NOTE: %x is [[unused]]\n// INPUT: a matrix\n"
                         "// TODO-CHECK-NEXT: b\n// COM: CHEKC: c\n"
                         "// XFAIL: *\n// https://example.com\n"),
              IsEmpty());
}

TEST(DirectiveWarnings, KnowThePrefixesOfTheRunLines) {
  std::string checks = "// A: x\n// B: y\n// B-NEXT: z\n// CHECK: w\n";
  EXPECT_THAT(
      warningsIn("// RUN: a-opt %s | FileCheck %s -check-prefix A\n" + checks),
      ElementsAre("B:", "B-NEXT:", "CHECK:"));
  EXPECT_THAT(warningsIn("// RUN: a-opt %s\n// CHECK: w\n"),
              ElementsAre("CHECK:"));
  for (std::string hidden :
       {"", "// RUN: %{check}\n", "// RUN: ROUNDTRIP\n",
        "// RUN: ./run.sh %s\n", "// RUN: a-opt %s | FileCheck %s %prefixes\n"})
    EXPECT_THAT(warningsIn(hidden + checks), IsEmpty()) << hidden;
}

TEST(DirectiveWarnings, FindWhatFileCheckRejects) {
  std::string checks = "// CHECK: dense<[[0, 1], [2, 3]]>\n"
                       "// CHECK{LITERAL}: dense<[[0, 1], [2, 3]]>\n"
                       "// CHECK-LABEL: @[[F:.*]]\n";
  EXPECT_THAT(warningsIn(kRun + checks), ElementsAre("[[", "[[F:.*]]"));
  EXPECT_THAT(warningsIn("// RUN: a-opt %s | filecheck %s\n" + checks),
              IsEmpty());
}

TEST(DirectiveWarnings, FindUndefinedVariables) {
  EXPECT_THAT(warningsIn(kRun +
                         "// CHECK: [[SUM:.*]] [[SUM]] [[SUN]]\n"
                         "// CHECK: [[#COUNT+1]] [[#COUNT:]] [[@LINE]]\n"),
              ElementsAre("SUN -> SUM", "COUNT"));
  std::string scoped = "// CHECK: [[X:.*]] [[$GLOBAL:.*]] [[D]]\n"
                       "// CHECK-LABEL: f\n// CHECK: [[X]] [[$GLOBAL]]\n";
  EXPECT_THAT(warningsIn("// RUN: a | FileCheck %s -DD=1\n" + scoped),
              IsEmpty());
  EXPECT_THAT(warningsIn("// RUN: a | FileCheck %s -DD=1 --enable-var-scope\n" +
                         scoped),
              ElementsAre("X"));
  EXPECT_THAT(warningsIn("// RUN: a | FileCheck %s --check-prefixes=CHECK,A\n" +
                         kRun + "// A: [[X:.*]]\n// CHECK: [[X]]\n"),
              ElementsAre("X"));
}

TEST(CheckVariables, ARedefinitionStartsANewOne) {
  EXPECT_EQ(renamed(kRun + "// CHECK: [[X:.*]] [[X]]\n"
                           "// CHECK: [[X]] [[X:.*]]\n// CHECK: [[¦X]]\n",
                    "Y"),
            kRun + "// CHECK: [[X:.*]] [[X]]\n"
                   "// CHECK: [[X]] [[Y:.*]]\n// CHECK: [[Y]]\n");
}

TEST(CheckVariables, ANotSeesTheDirectiveAfterIt) {
  EXPECT_THAT(definitionLines(kRun +
                              "// CHECK: [[X:.*]]\n// CHECK-NOT: [[¦X]]\n"
                              "// CHECK: [[X:.*]]\n"),
              ElementsAre(4));
}

TEST(CheckVariables, AUseJoinsTheDefinitionsOfAllRuns) {
  std::string runs = "// RUN: a | FileCheck %s --check-prefixes=CHECK,A\n"
                     "// RUN: b | FileCheck %s --check-prefixes=CHECK,B\n"
                     "// RUN: c | FileCheck %s --check-prefixes=C\n";
  std::string text = runs + "// A: [[X:.*]]\n// B: [[X:.*]]\n// C: [[X:.*]]\n"
                            "// CHECK: [[¦X]]\n// C: [[X]]\n";
  EXPECT_THAT(definitionLines(text), ElementsAre(4, 5));
  EXPECT_EQ(renamed(text, "Y"),
            runs + "// A: [[Y:.*]]\n// B: [[Y:.*]]\n// C: [[X:.*]]\n"
                   "// CHECK: [[Y]]\n// C: [[X]]\n");
}

TEST(CheckVariables, RenameReachesFlagsAndDirectivesThatAreOff) {
  EXPECT_EQ(
      renamed("// RUN: a | FileCheck %s -D#N=1 && b | FileCheck %s \\\n"
              "// RUN:   -D#%x,N=2\n// CHECK: [[#¦N+N]]\n// OFF: [[#N]]\n",
              "SIZE"),
      "// RUN: a | FileCheck %s -D#SIZE=1 && b | FileCheck %s \\\n"
      "// RUN:   -D#%x,SIZE=2\n// CHECK: [[#SIZE+SIZE]]\n"
      "// OFF: [[#SIZE]]\n");
}

TEST(CheckVariables, RenameCapturesNothing) {
  std::string text = kRun + "// CHECK: [[A:.*]] [[OLD:.*]] [[#N:]]\n"
                            "// CHECK: [[¦$X:.*]]\n// CHECK: [[$B:.*]]\n"
                            "// CHECK: [[A]] [[$X]]\n";
  EXPECT_THAT(renamed(text, "A"), HasSubstr("line 5 would get"));
  EXPECT_THAT(renamed(text, "$B"), HasSubstr("the definition on line 4"));
  EXPECT_THAT(renamed(text, "N"), HasSubstr("numeric"));
  for (const char *keyword : {"DRY_RUN", "$REQUIRES", "CHECK"})
    EXPECT_THAT(renamed(text, keyword), HasSubstr("for a directive"));
  EXPECT_THAT(renamed(text, "1st"), HasSubstr("is no name"));
  EXPECT_THAT(renamed(text, "OLD"), HasSubstr("[[A]] [[OLD]]"));
  EXPECT_THAT(renamed(text + "// CHECK-LABEL: f\n// CHECK: [[$X]]\n", "X"),
              HasSubstr("a label may end X"));
  EXPECT_THAT(renamed(text + "// CHECK: [[LATE]]\n", "LATE"),
              HasSubstr("line 6 would get"));
}

std::string painted(const SourceText &source) {
  std::vector<TextEdit> edits;
  for (auto [range, kind] : testColoursIn(source, {0, source.text().size()}))
    edits.push_back({range, std::string(1, "TPDVRMB"[kind]) + "<" +
                                range.in(source.text()).str() + ">"});
  return applyEdits(source.text(), edits);
}

TEST(TestColours, MarkWhatTheToolsRead) {
  EXPECT_EQ(painted(Marked(kRun + "// CHECK-DAG: %[[A:.*]] [[#N+1]] {{x|y}}\n"
                                  "// CHEKC: [[A]]\n// COM: CHECK: a\n"
                                  "// expected-note-re@+1 {{a {{.*}}}}")),
            "// T<RUN:> P<mlir-opt> V<%s> | P<FileCheck> V<%s>\n"
            "// T<CHECK-DAG:> %B<[[>D<A>B<:>R<.*>B<]]> B<[[#>V<N>B<+1]]> "
            "B<{{>R<x|y>B<}}>\n// CHEKC: [[A]]\n// COM: CHECK: a\n"
            "// T<expected-note-re@+1> B<{{>M<a >R<{{.*}}>B<}}>");
}

TEST(TestLines, AfterAnEditEqualFreshOnes) {
  const StringRef pieces[] = {
      "\n",
      "\r\n",
      "// ",
      " ",
      "\\",
      "A",
      "CHECK",
      ":",
      "-NOT",
      "[[X]]",
      "[[X:.*]]",
      "// CHECK: [[X]]\n",
      "// A-NEXT: [[Y]]\n",
      " -DY=1",
      kRun,
      "// RUN: FileCheck %s -DX=1 --check-prefix=A \\\n",
      "// expected-error {{a}}\n"};
  std::mt19937 random;
  for (int round = 0; round < 100; ++round) {
    Marked source("");
    for (int step = 0; step < 40; ++step) {
      size_t size = source.text().size(), begin = random() % (size + 1);
      if (random() % 2)
        begin = lineStart(source.text(), begin);
      source.replace(
          {begin, std::min(size, begin + random() % 3 * (random() % 6))},
          pieces[random() % std::size(pieces)]);
      Marked fresh(source.text().str());
      ASSERT_EQ(painted(source), painted(fresh));
      ASSERT_EQ(warningsOf(source), warningsOf(fresh)) << source.text().str();
    }
  }
}

} // namespace
