#include "transforms/syntax/Outline.h"
#include <gmock/gmock.h>
#include <random>

namespace mlir::assist {
namespace {

using testing::ElementsAre;

std::vector<std::string> functionsOf(const Outline &outline, StringRef text) {
  std::vector<std::string> functions;
  for (const Outline::Chunk &chunk : outline.chunks())
    for (const Outline::Function &function : chunk.functions)
      functions.push_back(function.range.in(text).str());
  return functions;
}

std::vector<std::string> functionsOf(StringRef text) {
  return functionsOf(Outline(text), text);
}

TEST(Outline, FindsFunctionsInModulesAndOnOneLine) {
  EXPECT_THAT(
      functionsOf("module { gpu.module @m { gpu.func @a() { } loc(#l) } "
                  "func.func private @b() }"),
      ElementsAre("gpu.func @a() { } loc(#l)", "func.func private @b()"));
}

TEST(Outline, FindsWhatIsWrittenLikeAFunction) {
  for (std::string function : {"acme.kernel public @k(%a: i1) {\n}",
                               "acme.module @top(in %a : i1, out b : i1) {\n}",
                               "util.initializer {\n}"})
    EXPECT_THAT(functionsOf("acme.module @m(%n: index) {\n" + function + "\n}"),
                ElementsAre(function));
}

TEST(Outline, IgnoresBracketsInStringsAndComments) {
  std::string function =
      "func.func @a() attributes {s = \"}\\\"// -----\"} { // }\n}";
  EXPECT_THAT(functionsOf(function + "\n#a = 1"), ElementsAre(function));
}

TEST(Outline, RecoversAfterAHalfTypedFunction) {
  EXPECT_THAT(functionsOf("func.func @a(%x: tensor<4\nfunc.func @b() {\n}"),
              ElementsAre("func.func @a(%x: tensor<4", "func.func @b() {\n}"));
}

TEST(Outline, SplitsOnlyAtAMarkerOnItsOwnLine) {
  EXPECT_EQ(Outline("a // -----\n// ------\nfunc.func @f() {\n  // -----\n}")
                .chunks()
                .size(),
            1u);
  EXPECT_EQ(Outline("a\r\n// ----- \r\nb\n// -----// IR Dump After X\nc")
                .chunks()
                .size(),
            3u);
}

TEST(Outline, FindsAliasesThatSpanLines) {
  StringRef text = "#a = {\n  x.y = #b\n}\n!t = tensor<4x\n  f32>\nmodule {}";
  Outline outline(text);
  const auto &aliases = outline.chunks()[0].aliases;
  ASSERT_EQ(aliases.size(), 2u);
  EXPECT_EQ(aliases[0].range.in(text), "#a = {\n  x.y = #b\n}");
  EXPECT_EQ(text.slice(aliases[1].valueBegin, aliases[1].range.end),
            "tensor<4x\n  f32>");
}

TEST(Outline, UpdatesAsAFreshScanWould) {
  std::string function = "  func.func @f(%a: i32) {\n    %b = x.y %a {\n      "
                         "z.z\n    }\n    return\n  }\n";
  const char *pieces[] = {"{",
                          "}",
                          "\"",
                          "//",
                          "\n",
                          "x",
                          "%v",
                          "(",
                          "<",
                          "\n// -----\n",
                          "\nfunc.func @g()"};
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    std::string text =
        "#m = 1\nmodule {\n" + function + function + "}\n// -----\n" + function;
    Outline outline(text);
    for (int step = 0; step < 4; ++step) {
      size_t begin = random() % (text.size() - 2);
      TextRange range{begin, begin + random() % 3};
      StringRef piece = pieces[random() % std::size(pieces)];
      text.replace(range.begin, range.size(), piece);
      outline.update(text, range, piece.size());
      ASSERT_EQ(functionsOf(outline, text), functionsOf(text))
          << "seed " << seed << "\n"
          << text;
    }
  }
}

} // namespace
} // namespace mlir::assist
