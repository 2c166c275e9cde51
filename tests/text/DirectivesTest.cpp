#include "transforms/syntax/Directives.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::assist;
using testing::ElementsAre;

namespace {

std::vector<std::string> tagsOf(StringRef text) {
  std::vector<std::string> tags;
  for (const Directive &one : directivesIn(text, prefixesOf(checkRunsIn(text))))
    tags.push_back((one.kind == Directive::Invalid ? "bad " : "") +
                   one.tag.in(text).str() + one.pattern.in(text).str());
  return tags;
}

/// Definitions end in `=`, and a malformed block is `?`.
std::string variablesOf(StringRef line) {
  std::string names;
  for (const PatternBlock &block : blocksOf(line, directivesIn(line, {})[0])) {
    names += block.isMalformed ? "? " : "";
    for (auto [name, isDefinition] : block.variables)
      names += name.in(line).str() + (isDefinition ? "= " : " ");
  }
  return names;
}

TEST(Directives, FollowFileChecksRules) {
  EXPECT_THAT(tagsOf("// CHECK: a \r\n"
                     "op // see CHECK-NEXT{LITERAL}:\tb CHECK: c\n"
                     "// CHECK-COUNT-3: d\n"
                     "// COM: CHECK: no\n"
                     "// RUN: echo CHECK: no\n"
                     "// MY-CHECK: no CHECK-NXT: no CHECK no CHECK : no\n"
                     "// CHECK_NEXT: e\n"
                     "// CHECK-COUNT-0: f\n"
                     "// CHECK-DAG-NOT: g\n"
                     "// CHECK-EMPTY:"),
              ElementsAre("CHECK:a", "CHECK-NEXT{LITERAL}:b CHECK: c",
                          "CHECK-COUNT-3:d", "bad CHECK_NEXT:e",
                          "bad CHECK-COUNT-0:f", "bad CHECK-DAG-NOT:g",
                          "CHECK-EMPTY:"));
}

TEST(Directives, TakeTheirPrefixesFromTheRunLines) {
  StringRef text = "// RUN: a | FileCheck %s --check-prefixes=A,A-B -DX=1 \\\n"
                   "// RUN:   -D#%x,N=2 --enable-var-scope\n"
                   "// RUN: b | FileCheck other -check-prefix C\n"
                   "// CHECK: no\n// A-B-DAG: x\n// A: y\n// C: z\n";
  EXPECT_THAT(tagsOf(text), ElementsAre("A-B-DAG:x", "A:y", "C:z"));
  std::vector<CheckRun> runs = checkRunsIn(text);
  ASSERT_EQ(runs.size(), 2u);
  EXPECT_THAT(runs[0].defined, ElementsAre("X", "N"));
  EXPECT_TRUE(runs[0].scopesVariables && runs[0].readsThisFile);
  EXPECT_FALSE(runs[1].scopesVariables || runs[1].readsThisFile);
}

TEST(Directives, HaveVariables) {
  EXPECT_EQ(variablesOf("// CHECK: %[[A:[a-z]+]] = f %[[$B]][[[C]]]"),
            "A= $B C ");
  EXPECT_EQ(variablesOf("// CHECK: {{[[:space:]]}} [[@LINE+1]] [[#@LINE]]"),
            "");
  EXPECT_EQ(variablesOf("// CHECK: [[#%x,B:add(A, 0xF) + $C]] [[#D:]] [[#]]"),
            "A $C B= D= ");
  EXPECT_EQ(variablesOf("// CHECK{LITERAL}: [[A]] {{"), "");
  EXPECT_EQ(variablesOf("// CHECK: [[0, 1], [2]]"), "? ");
  EXPECT_EQ(variablesOf("// CHECK: [[a b]] [[A]] {{"), "? A ? ");
}

} // namespace
