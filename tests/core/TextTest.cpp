#include "transforms/support/LineDiff.h"
#include "transforms/writeback/TextMerge.h"
#include <gtest/gtest.h>
#include <random>

namespace mlir::assist {
namespace {

std::string merge(StringRef written, StringRef before, StringRef after) {
  return mergeChange(written, before, after,
                     {[](StringRef text) { return text.str(); }});
}

TEST(TextMerge, KeepsSpellingAndCommentsThatDoNotChange) {
  EXPECT_EQ(merge("op  0.0, // why\n  %a : !t loc(#l)",
                  "op 0.000000e+00, %a : tensor<4xf32>",
                  "op 0.000000e+00, %b : tensor<4xf32>"),
            "op  0.0, // why\n  %b : !t loc(#l)");
}

TEST(TextMerge, AddsBracketsOnlyWhenTheyAreNeeded) {
  EXPECT_EQ(merge("op -> f32", "op -> (f32)", "op -> (f64)"), "op -> f64");
  EXPECT_EQ(merge("op -> f32", "op -> (f32)", "op -> (f32, f64)"),
            "op -> (f32, f64)");
}

TEST(TextMerge, KeepsTheOrderOfADictionary) {
  EXPECT_EQ(
      merge("op {z = 1, a = 2}", "op {a = 2, z = 1}", "op {a = 3, m, z = 1}"),
      "op {z = 1, a = 3, m}");
}

TEST(TextMerge, GivesANewItemItsOwnLineIfTheOthersHaveOne) {
  EXPECT_EQ(merge("op [%a,\n    %b]", "op [%a, %b]", "op [%n, %a, %b]"),
            "op [%n,\n    %a,\n    %b]");
}

TEST(LineDiff, EditsReproduceTheTextAndSplitNoCharacter) {
  const char *pieces[] = {"a\n", "b\r\n", "é", "è", "\r", "\n", "c"};
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    std::string before, after;
    for (std::string *text : {&before, &after})
      for (unsigned n = random() % 12; n > 0; --n)
        *text += pieces[random() % std::size(pieces)];
    std::vector<TextEdit> edits = diffAsEdits(before, after);
    ASSERT_EQ(applyEdits(before, edits), after) << "seed " << seed;
    for (const TextEdit &edit : edits)
      for (size_t at : {edit.range.begin, edit.range.end})
        EXPECT_TRUE(at == 0 || ((before[at] & 0xC0) != 0x80 &&
                                before.substr(at - 1, 2) != "\r\n"))
            << "seed " << seed;
  }
}

TEST(LineDiff, KeepsManyChangesApart) {
  std::string before, after;
  for (int i = 0; i < 5000; ++i) {
    before += "line " + std::to_string(i) + "\n}\n";
    after += "line " + std::to_string(i) + "\nnew\n}\n";
  }
  EXPECT_EQ(diffAsEdits(before, after).size(), 5000u);
}

} // namespace
} // namespace mlir::assist
