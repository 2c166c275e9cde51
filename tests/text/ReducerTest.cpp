#include "transforms/reducing/Reducer.h"
#include "transforms/reducing/Cuts.h"
#include "transforms/support/Failure.h"
#include <gmock/gmock.h>
#include <set>

using testing::ElementsAre;

namespace mlir::assist {
namespace {

bool knows(StringRef dialect) { return dialect != "acme"; }

/// As a parser would, it rejects a value that is not defined.
bool definesAll(StringRef text) {
  SyntaxTree tree(text, knows);
  return llvm::all_of(tree.chunks(), [](const SyntaxChunk &chunk) {
    return llvm::all_of(Scopes(chunk).names(),
                        [](const LocalName &it) { return it.definition; });
  });
}

std::string reduceTo(StringRef text, std::vector<StringRef> needed) {
  std::set<std::string> seen;
  return llvm::cantFail(reduce(text, knows, [&](StringRef it, StringRef) {
    EXPECT_TRUE(seen.insert(it.str()).second) << it.str();
    return definesAll(it) && llvm::all_of(needed, [&](StringRef part) {
             return it.contains(part);
           });
  }));
}

/// The text after each cut, and then after all of them.
std::vector<std::string> after(std::vector<Cut> (*find)(const Specimen &),
                               const std::string &text) {
  Specimen specimen(knows, text);
  std::vector<Cut> cuts = find(specimen);
  std::vector<std::string> texts;
  for (const Cut &cut : cuts)
    texts.push_back(specimen.without(cut, true).value_or("none"));
  texts.push_back(specimen.without(cuts, true).value_or("none"));
  return texts;
}

TEST(Reducer, KeepsOnlyWhatTheTestNeeds) {
  EXPECT_EQ(reduceTo(R"(func.func @other() {
  return
}
// -----
#unused = 1
module {
  // The kernel.
  acme.func @kernel(%input: f32, %n: index) -> f32 {
    %wide = acme.widen %input : f32 to f64

    scf.for %i = %n to %n step %n {
      %bad = acme.bug %wide {keep, drop = 2} : f64 loc("a.py":1:1)
    }
    acme.return %input : f32
  }
}
)",
                     {"%bad = acme.bug %wide {keep}"}),
            "acme.func @kernel(%wide: f64) {\n"
            "  %bad = acme.bug %wide {keep} : f64\n"
            "}\n");
}

TEST(Reducer, MakesAnArgumentOfEachUsedResultOfAGroup) {
  EXPECT_EQ(reduceTo("func.func @f() {\r\n"
                     "  %0:2 = acme.pair : () -> (i1, f32)\r\n"
                     "  acme.bug [%0#1]\r\n}\r\n",
                     {"bug [%"}),
            "func.func @f(%_0_1: f32) {\r\n  acme.bug [%_0_1]\r\n}\r\n");
}

TEST(Reducer, CutsOperandsWithTheirTypes) {
  EXPECT_THAT(after(operandCuts, R"("a.b"(%x, %y) : (i1, f32) -> ())"),
              ElementsAre(R"("a.b"(%y) : (f32) -> ())",
                          R"("a.b"(%x) : (i1) -> ())",
                          R"("a.b"() : () -> ())"));
  EXPECT_THAT(
      after(operandCuts, "acme.op ins(%x, %y : i1, f32)"),
      testing::IsSupersetOf({"acme.op ins(%y : f32)", "acme.op ins(%x : i1)"}));
}

TEST(Reducer, CutsResultsWithTheirTypes) {
  EXPECT_THAT(after(returnCuts,
                    "func.func @f() -> (i1, f32) {return %a, %b : i1, f32}"),
              ElementsAre("func.func @f() -> (f32) {return %b : f32}",
                          "func.func @f() -> (i1) {return %a : i1}",
                          "func.func @f() {return}",
                          "func.func @f() {return}"));
}

TEST(Reducer, CutsAttributesAndLocations) {
  EXPECT_THAT(after(attributeCuts,
                    "func.func private @f(%a: i1 {x, y} loc(unknown), %b: i1)"),
              testing::IsSupersetOf(
                  {"func.func private @f(%a: i1 {y} loc(unknown), %b: i1)",
                   "func.func private @f(%a: i1 {x, y}, %b: i1)",
                   "func.func private @f(%a: i1, %b: i1)"}));
}

TEST(Reducer, StopsAtAnError) {
  int runs = 0;
  llvm::Expected<std::string> text =
      reduce("acme.a\nacme.b\n", knows,
             [&](StringRef, StringRef) -> llvm::Expected<bool> {
               return refuse("run {0}", ++runs);
             });
  EXPECT_EQ(toString(text.takeError()), "run 1");
  EXPECT_EQ(runs, 1);
}

TEST(Reducer, RefusesDeepNesting) {
  llvm::Expected<std::string> text = reduce(
      std::string(600, '('), knows, [](StringRef, StringRef) { return true; });
  EXPECT_EQ(toString(text.takeError()), "brackets nest more than 512 deep");
}

} // namespace
} // namespace mlir::assist
