// Hovers, inlay hints, the outline, folds and selections.

#include "mlir/IR/OperationSupport.h"
#include "tests/core/EditingSupport.h"
#include "transforms/checking/Inspector.h"
#include "transforms/editing/OpReference.h"
#include "transforms/editing/Outline.h"

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

namespace mlir::assist {
namespace {

const std::string kText = R"(#inner = affine_map<(d0) -> (d0)>
#both = [#inner, #inner]
!row = memref<8xf32>
// Two lines
// of comment.
module @outer {
  memref.global @weights : !row
  func.func @f(%m: !row,
               %x: f32) attributes {maps = #both} {
    %half = arith.addf %x,
    %pair:2 = acme.split %x
    %less = arith.cmpf olt, %pair#1, %x : f32
    affine.for %i = 0 to 7 step 2 {
      %item = affine.load %m[%i] : !row
    }
    scf.forall (%j, %k) in (2, 3) {
      acme.herd @cores {
        acme.end
      }
    }
    return
  }
}
// -----
"acme.var"() {sym_name = "v"} : () -> ()
module {
  acme.func @g(%a: !acme.t)
}
)";

std::string hoverOn(StringRef needle) {
  Marked source(kText);
  std::optional<Description> found =
      Inspector(testEngine().contexts())
          .describe(source, kText.find(needle) + 1);
  std::string text;
  for (const Description::Part &part : found.value_or(Description()).parts)
    text += part.text + "|";
  return text;
}

TEST(Describe, AValueInABrokenFunction) {
  EXPECT_EQ(hoverOn("%less"), "%less : i1|Defined on line 12:|%less = "
                              "arith.cmpf olt, %pair#1, %x : f32|");
  EXPECT_THAT(hoverOn("%pair#1"),
              StartsWith("%pair#1 : f32|Defined on line 11:"));
  EXPECT_EQ(hoverOn("%i]"),
            "%i : index|Defined on line 13:|affine.for %i = 0 to 7 step 2|");
  EXPECT_THAT(hoverOn("%m["),
              StartsWith("%m : memref<8xf32>|Defined on line 8:|func.func "
                         "@f(%m: !row,\n             %x"));
  EXPECT_EQ(hoverOn("%half"), "Defined on line 10:|%half = arith.addf %x,|");
}

TEST(Describe, AliasesSymbolsAndOps) {
  EXPECT_EQ(hoverOn("#both}"),
            "#both = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>]|");
  EXPECT_EQ(hoverOn("@weights"),
            "Defined on line 7:|memref.global @weights : !row|");
  EXPECT_THAT(hoverOn("arith.cmpf"),
              StartsWith("arith.cmpf: floating-point comparison "
                         "operation|arith.cmpf $predicate"));
  EXPECT_THAT(hoverOn("arith.cmpf"), HasSubstr("\"arith.cmpf\"("));
  EXPECT_THAT(hoverOn("affine.for"), HasSubstr("|For example:|"));
  EXPECT_THAT(hoverOn("return"), StartsWith("func.return: "));
  EXPECT_EQ(hoverOn("acme.split"),
            "acme.split: an op of a dialect that is not loaded|");
  EXPECT_EQ(hoverOn("Two lines"), "");
}

TEST(Describe, EveryUpstreamOpHasAReference) {
  auto context =
      testEngine().contexts().lendFor("struct<", ContextPool::Checking);
  context->loadAllAvailableDialects();
  for (RegisteredOperationName op : context->getRegisteredOperations())
    // The DMA ops are written in C++.
    if (!op.getStringRef().starts_with("mlir_assist.") &&
        !op.getStringRef().starts_with("affine.dma_"))
      EXPECT_TRUE(findUpstreamOp(op.getStringRef())) << op.getStringRef().str();
}

TEST(InlayHints, ShowHiddenTypesAndTripCounts) {
  Marked source(kText);
  auto hintsIn = [&](TextRange range) {
    std::vector<std::string> shown;
    for (const InlayHint &hint :
         Inspector(testEngine().contexts()).hintsIn(source, range))
      shown.push_back(source.text()
                          .slice(lineStart(kText, hint.offset), hint.offset)
                          .trim()
                          .str() +
                      "|" + hint.label);
    return shown;
  };
  EXPECT_THAT(hintsIn({0, kText.size()}),
              ElementsAre("%less|: i1",
                          "affine.for %i = 0 to 7 step 2 {|4 iterations",
                          "%item|: f32",
                          "scf.forall (%j, %k) in (2, 3) {|2 × 3 iterations"));
  EXPECT_THAT(hintsIn({kText.find("%item"), kText.find("affine.load")}),
              ElementsAre("%item|: f32"));
}

std::string spell(ArrayRef<OutlineEntry> entries) {
  std::string text;
  for (const OutlineEntry &entry : entries)
    text +=
        entry.name +
        (entry.children.empty() ? " " : "( " + spell(entry.children) + ") ");
  return text;
}

TEST(Outline, HasEveryOpThatNamesASymbol) {
  EXPECT_EQ(spell(outlineOf(Marked(kText).tree())),
            "outer( weights f( cores ) ) v <module>( g ) ");
}

TEST(Outline, FoldsRegionsChunksAndComments) {
  auto folds = [](size_t limit) {
    std::string text;
    for (Fold fold : foldsOf(Marked(kText).tree(), limit))
      text +=
          llvm::formatv("{0}-{1}{2} ", fold.firstLine + 1, fold.lastLine + 1,
                        std::array{"", "#", "/"}[fold.kind]);
    return text;
  };
  EXPECT_EQ(folds(100),
            "1-23# 4-5/ 6-22 8-9 9-21 13-14 16-19 17-18 24-28# 26-27 ");
  EXPECT_EQ(folds(2), "1-23# 24-28# ");
}

TEST(Outline, SelectionsGrowOutward) {
  Marked source(kText);
  std::vector<std::string> texts;
  for (TextRange range : selectionsAt(source.tree(), kText.find("%i]") + 1))
    texts.push_back(range.in(kText).split('\n').first.str());
  texts.resize(6);
  EXPECT_THAT(texts,
              ElementsAre("%i", "[%i]", "%item = affine.load %m[%i] : !row",
                          "{", "affine.for %i = 0 to 7 step 2 {",
                          "%half = arith.addf %x,"));
}

} // namespace
} // namespace mlir::assist
