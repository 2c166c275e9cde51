// A name that states a value stays off other values.

#include "tests/core/Support.h"
#include <gmock/gmock.h>

using testing::HasSubstr;

namespace mlir::assist {
namespace {

/// Canonicalizes `(x + 1) + 2`, with these names for the two constants.
std::string foldSums(const std::string &one, const std::string &two) {
  std::string text = "func.func @f(%x: index) -> index { // <- here\n  " + one +
                     " = arith.constant 1 : index\n  " + two +
                     " = arith.constant 2 : index\n  %a = arith.addi %x, " +
                     one + " : index\n  %b = arith.addi %a, " + two +
                     " : index\n  return %b : index\n}\n";
  return llvm::cantFail(Case{"", "// action: run-pass"}.apply(text));
}

TEST(ConstantNames, AFoldedConstantTakesNoneFromItsParts) {
  for (auto [one, two] : {std::pair{"%c1", "%c2"},
                          {"%one", "%two"},
                          {"%c1_idx", "%c2_idx"},
                          {"%cst_1", "%cst_2"},
                          {"%i1", "%i2"},
                          {"%halo", "%margin"}})
    EXPECT_THAT(foldSums(one, two), HasSubstr("%c3 = arith.constant 3"));
}

/// Folds `%NAME = 1 + 2`.
std::string foldInto(const std::string &name) {
  std::string text = R"(func.func @f() -> index { // <- here
  %a = arith.constant 1 : index
  %b = arith.constant 2 : index
  %NAME = arith.addi %a, %b : index
  return %NAME : index
}
)";
  return llvm::cantFail(
      Case{"", "// action: run-pass"}.apply(replaceAll(text, "NAME", name)));
}

TEST(ConstantNames, AResultPassesItsNameOnUnlessItReadsAsAnotherNumber) {
  for (std::string name : {"total", "three"})
    EXPECT_THAT(foldInto(name), HasSubstr(name + " = arith.constant 3"));
  EXPECT_THAT(foldInto("c0"), HasSubstr("%c3 = arith.constant 3"));
}

TEST(ConstantNames, CopiesAreNotNumberedIntoOtherValues) {
  std::string text = R"(func.func @f() {
  affine.for %i = 0 to 3 { // <- here
    %cst_0_5 = arith.constant 0.5 : f32
    %c_1 = arith.constant 1 : i32
    "a.use"(%cst_0_5, %c_1) : (f32, i32) -> ()
  }
  return
}
)";
  std::string edited =
      llvm::cantFail(Case{"", "// action: unroll-full"}.apply(text));
  EXPECT_THAT(edited, HasSubstr("%cst_0_5 = arith.constant 0.5"));
  for (const char *name : {"%cst_0_1 ", "%c_2 "})
    EXPECT_THAT(edited, testing::Not(HasSubstr(name)));
}

} // namespace
} // namespace mlir::assist
