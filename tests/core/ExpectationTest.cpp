// Diagnostics and quick fixes for the comments of --verify-diagnostics.

#include "tests/core/EditingSupport.h"

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

namespace mlir::assist {
namespace {

std::string runWith(const std::string &flags = "") {
  return "// RUN: mlir-opt %s -split-input-file -verify-diagnostics " + flags +
         "\n";
}

/// With `comments` above a `return` of `value`, of which `%b` is wrong.
std::string returning(const std::string &value, const std::string &comments) {
  return "func.func @f(%a: i32, %b: f32) -> i32 {\n" + comments + "  return " +
         value + (value == "%b" ? " : f32" : " : i32") + "\n}\n";
}

const std::string kMismatch = "  // expected-error@+1 {{doesn't match}}\n";

/// The text after each fix at the `¦`, which must be the same with CRLF.
std::vector<std::string> fixed(const std::string &text) {
  auto find = [](const std::string &input) {
    Marked source(input);
    std::vector<std::string> texts;
    for (const Fix &fix : DocumentChecker().fixesAt(testEngine().contexts(),
                                                    source, source.cursor))
      texts.push_back(applyEdits(source.text(), fix.edits));
    return texts;
  };
  std::vector<std::string> texts = find(text), withCrlf;
  for (const std::string &one : texts)
    withCrlf.push_back(replaceAll(one, "\n", "\r\n"));
  EXPECT_EQ(find(replaceAll(text, "\n", "\r\n")), withCrlf);
  return texts;
}

TEST(Expectations, AStaleOneIsAnErrorWhereTheRunLineTells) {
  std::string stale = returning("%a", kMismatch);
  EXPECT_THAT(
      problemsIn(runWith() + returning("%b", kMismatch) + "// -----\n" + stale),
      ElementsAre("8: error: expected-error@+1 {{doesn't match}}: "
                  "expected error \"doesn't match\" was not produced"));
  for (std::string run :
       {std::string(), runWith("-cse"), runWith("--load-dialect-plugin=a.so"),
        replaceAll(runWith(), "mlir-opt", "acme-opt"),
        replaceAll(runWith(), "mlir-opt", "not mlir-opt")})
    EXPECT_THAT(problemsIn(run + stale), IsEmpty()) << run;
  EXPECT_THAT(problemsIn(runWith() + "\"test.op\"() : () -> ()\n" + stale),
              IsEmpty());
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s\n" + stale),
              ElementsAre(HasSubstr("no RUN line has --verify-diagnostics")));
}

TEST(Expectations, NoPassRunsAfterAnError) {
  EXPECT_THAT(problemsIn(runWith("-cse") +
                         returning("%b", "  // expected-remark@+2 {{done}}\n" +
                                             kMismatch)),
              ElementsAre(StartsWith("3: error: expected-remark")));
}

TEST(Expectations, TheParserStopsAtTheFirstErrorOfAChunk) {
  auto broken = [](const std::string &name, const std::string &comment) {
    return "func.func @" + name + "() {\n  %x = arith.addi : i32" + comment +
           "\n}\n";
  };
  std::string expected = " // expected-error {{expected SSA operand}}";
  EXPECT_THAT(problemsIn(runWith() + broken("f", expected) + broken("g", "")),
              IsEmpty());
  EXPECT_THAT(
      problemsIn(runWith() + broken("f", expected) + broken("g", expected)),
      ElementsAre(StartsWith("6: error: expected-error")));
}

TEST(Expectations, MindTheFlags) {
  std::string unregistered =
      "// expected-error@+1 {{unregistered dialect}}\n\"a.b\"() : () -> ()\n";
  EXPECT_THAT(problemsIn(runWith() + unregistered), IsEmpty());
  EXPECT_THAT(problemsIn(runWith("-allow-unregistered-dialect") + unregistered),
              ElementsAre(HasSubstr("was not produced")));

  std::string twice = "func.func private @f()\n"
                      "// expected-error-re@+1 {{redefinition {{.*}} 'f'}}\n"
                      "func.func private @f()\n";
  EXPECT_THAT(problemsIn(runWith() + twice),
              ElementsAre(HasSubstr("unexpected note: see existing")));
  EXPECT_THAT(problemsIn(runWith() + "// expected-note@+1 {{see}}\n" + twice),
              IsEmpty());
  EXPECT_THAT(
      problemsIn("// RUN: mlir-opt %s -verify-diagnostics=only-expected\n" +
                 twice),
      IsEmpty());
}

TEST(Expectations, TheFixAddsNotesAndKeepsOffsets) {
  std::string result =
      runWith() + "// expected-remark@+4 {{far}}\n"
                  "// expected-note @below {{see existing symbol definition "
                  "here}}\nfunc.func private @f()\n"
                  "// expected-error @+1 {{redefinition of symbol named 'f'}}\n"
                  "func.func private @f() // expected-remark {{own}}\n";
  EXPECT_THAT(fixed(runWith() +
                    "// expected-remark@+2 {{far}}\nfunc.func private @f()\n"
                    "¦func.func private @f() // expected-remark {{own}}\n"),
              ElementsAre(result));
}

TEST(Expectations, TheFixAddsNoDuplicate) {
  std::string mended = returning(
      "%b", "  // expected-error@+1 {{type of return operand 0 ('f32') doesn't "
            "match function result type ('i32') in function @f}}\n");
  auto atReturn = [](const std::string &text) {
    return replaceAll(text, "  return", "  ¦return");
  };
  for (std::string run : {runWith(), std::string()}) {
    EXPECT_THAT(fixed(run + atReturn(returning("%b", kMismatch))), IsEmpty());
    EXPECT_THAT(fixed(run + atReturn(returning(
                                "%b", "  // expected-error-re@+1 {{x}}\n"))),
                ElementsAre(run + mended));
  }
}

TEST(Expectations, TheFixMendsOrRemoves) {
  auto fixedWith = [](const std::string &comments) {
    return fixed(runWith() + returning("%b", comments));
  };
  auto right = ElementsAre(runWith() + returning("%b", kMismatch));
  EXPECT_THAT(fixedWith("  // ¦expected-warning@+1 {{doesn't match}}\n"),
              right);
  EXPECT_THAT(fixedWith("  // ¦expected-error@-1 {{doesn't match}}\n"), right);
  for (std::string needless : {"gone", "doesn't match"})
    EXPECT_THAT(fixedWith("  // expected-error@+2 {{doesn't match}}\n"
                          "  // ¦expected-error@+1 {{" +
                          needless + "}}\n"),
                right);
}

TEST(Expectations, OneThatAnotherErrorHidesIsNotRemoved) {
  EXPECT_THAT(fixed(runWith() + returning("%b", "  %x = arith.addi : i32\n"
                                                "  // ¦expected-error@+1 "
                                                "{{doesn't match}}\n")),
              IsEmpty());
}

} // namespace
} // namespace mlir::assist
