// What a hover is given to show.

#include "transforms/document/Preview.h"
#include "tests/recipes/Fixture.h"

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

namespace mlir::assist {
namespace {

std::optional<Preview> previewAt(const std::string &text, const char *word) {
  Document document(sharedEngine(), text);
  const Preview *preview = document.preview(text.find(word));
  return preview ? std::optional(*preview) : std::nullopt;
}

TEST(Preview, IsOnlyForTheNameOfAnOpWithActions) {
  std::string text = replaceAll(sumOf(10), "Running", "An scf.for");
  EXPECT_TRUE(previewAt(text, "for %i"));
  for (const char *word :
       {"%sum =", "iter_args", "scf.for total", "arith.addf"})
    EXPECT_FALSE(previewAt(text, word)) << word;
  EXPECT_FALSE(previewAt(replaceAll(text, "addf", "adf"), "for %i"));
}

TEST(Preview, StartsAtTheLoopAndCountsWhatItCuts) {
  std::vector<std::string> diff = previewAt(sumOf(10), "scf.for")->diff;
  ASSERT_EQ(diff.size(), 9u);
  EXPECT_THAT(diff[0], StartsWith("-%sum = scf.for"));
  EXPECT_THAT(diff[1], StartsWith("+%sum_main = scf.for"));
  EXPECT_THAT(diff.back(),
              testing::MatchesRegex("… [0-9]+ more changed lines"));
  EXPECT_EQ(previewAt(replaceAll(sumOf(10), "\n", "\r\n"), "scf.for")->diff,
            diff);
}

TEST(Preview, ShortensLongLinesBetweenCharacters) {
  std::string wide = replaceAll(std::string(100, 'x'), "x", "é");
  Change change{{{{0, 1}, "op {" + wide + "} ins\n" + wide}}};
  EXPECT_THAT(
      excerptOfDiff("a\n", change, 9),
      ElementsAre("-a", "+op {…} ins", "+" + wide.substr(0, 2 * 84) + "…"));
}

TEST(Preview, FollowsEdits) {
  Document document(sharedEngine(), sumOf(10));
  size_t loop = document.text().find("scf.for"),
         ten = document.text().find("10");
  EXPECT_THAT(document.preview(loop)->summary, StartsWith("10 "));
  document.replace({ten, ten + 2}, "14");
  EXPECT_THAT(document.preview(loop)->summary, StartsWith("14 "));
}

const std::string kChain = R"(
func.func @f(%a: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %empty = tensor.empty() : tensor<512x512xf32>
  %exp = linalg.exp ins(%a : tensor<512x512xf32>) outs(%empty : tensor<512x512xf32>) -> tensor<512x512xf32>
  %abs = linalg.abs ins(%exp : tensor<512x512xf32>) outs(%empty : tensor<512x512xf32>) -> tensor<512x512xf32>
  return %abs : tensor<512x512xf32>
})";

TEST(Preview, PutsFusionFirst) {
  Preview preview = previewAt(kChain, "linalg.abs").value();
  EXPECT_EQ(preview.entry.action, "fuse-elementwise");
  EXPECT_THAT(preview.summary, HasSubstr("1 MiB"));
  EXPECT_THAT(preview.diff, Contains(StartsWith("+%abs = linalg.generic")));
  EXPECT_THAT(preview.others,
              Contains(testing::Field(&MenuEntry::action, "tile")));
}

TEST(Preview, GivesTheReasonWhereFusionNearlyApplies) {
  std::string text = replaceAll(
      kChain, "exp ins(%a :", "matmul ins(%a, %a : tensor<512x512xf32>,");
  Preview preview = previewAt(text, "linalg.matmul").value();
  EXPECT_THAT(preview.entry.refusal.value_or(""), HasSubstr("reduction"));
  EXPECT_TRUE(preview.diff.empty());
  EXPECT_FALSE(preview.others.empty());
}

} // namespace
} // namespace mlir::assist
