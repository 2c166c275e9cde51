#include "tests/syntax/Properties.h"
#include <gmock/gmock.h>
#include <random>

namespace mlir::assist {
namespace {

using testing::ElementsAre;

std::vector<std::string> functionsOf(StringRef text) {
  std::vector<std::string> functions;
  SyntaxTree tree(text);
  for (const SyntaxChunk &chunk : tree.chunks())
    for (const SyntaxNode *function : chunk.functions)
      functions.push_back(function->text().str());
  return functions;
}

TEST(Tree, FindsFunctionsInModulesAndOnOneLine) {
  EXPECT_THAT(
      functionsOf("module { gpu.module @m { gpu.func @a() { } loc(#l) } "
                  "func.func private @b() }"),
      ElementsAre("gpu.func @a() { } loc(#l)", "func.func private @b()"));
}

TEST(Tree, FindsWhatIsWrittenLikeAFunction) {
  for (std::string function : {"acme.kernel public @k(%a: i1) {\n}",
                               "acme.module @top(in %a : i1, out b : i1) {\n}",
                               "util.initializer {\n}"})
    EXPECT_THAT(functionsOf("acme.module @m(%n: index) {\n" + function + "\n}"),
                ElementsAre(function));
}

TEST(Tree, IgnoresBracketsInStringsAndComments) {
  std::string function =
      "func.func @a() attributes {s = \"}\\\"// -----\"} { // }\n}";
  EXPECT_THAT(functionsOf(function + "\n#a = 1"), ElementsAre(function));
}

TEST(Tree, RecoversAfterAHalfTypedFunction) {
  EXPECT_THAT(functionsOf("func.func @a(%x: tensor<4\nfunc.func @b() {\n}"),
              ElementsAre("func.func @a(%x: tensor<4", "func.func @b() {\n}"));
}

TEST(Tree, SplitsOnlyAtAMarkerOnItsOwnLine) {
  EXPECT_EQ(SyntaxTree("a // -----\n// ------\nfunc.func @f() {\n  // -----\n}")
                .chunks()
                .size(),
            1u);
  EXPECT_EQ(SyntaxTree("a\r\n// ----- \r\nb\n// -----// IR Dump After X\nc")
                .chunks()
                .size(),
            3u);
}

TEST(Tree, FindsAliasesThatSpanLines) {
  StringRef text = "#a = {\n  x.y = #b\n}\n!t = tensor<4x\n  f32>\nmodule {}";
  SyntaxTree tree(text);
  const SyntaxChunk &chunk = tree.chunks()[0];
  ASSERT_EQ(chunk.aliases.size(), 2u);
  EXPECT_EQ(chunk.aliases[0]->text(), "#a = {\n  x.y = #b\n}");
  EXPECT_EQ(chunk.aliasNamed("!t")->aliasValue().in(text), "tensor<4x\n  f32>");
}

TEST(Tree, KeepsAHalfTypedLineWithinItsFunction) {
  std::string function = "  func.func @a() {\n    x.y(%a[\n  }";
  EXPECT_THAT(functionsOf("module {\n" + function + "\n  %\n  x.z\n}"),
              ElementsAre(function.substr(2)));
}

TEST(Tree, HasThePartsOfAnOp) {
  StringRef text = "%a, %b:2 = x.y %c {k = 1} { // Note.\n  x.z\n"
                   "^next(%d: i1):\n  x.z\n  x.z\n} : i1";
  SyntaxTree tree(text);
  const SyntaxNode &op = tree.nodeAt(0);
  EXPECT_EQ(op.text(), text);
  EXPECT_EQ(op.opName(), "x.y");
  ASSERT_EQ(op.results().size(), 2u);
  EXPECT_EQ(op.results()[1].name.text, "%b");
  EXPECT_EQ(op.results()[1].count, 2u);
  std::string head;
  for (Token token : op.head())
    head += token.text;
  EXPECT_EQ(head, "%c{k=1}{:i1");

  ASSERT_EQ(op.regions().size(), 1u);
  SmallVector<SyntaxBlock, 1> blocks = op.regions()[0].blocks();
  ASSERT_EQ(blocks.size(), 2u);
  EXPECT_EQ(blocks[0].label, nullptr);
  EXPECT_EQ(blocks[1].label->text(), "^next(%d: i1):");
  EXPECT_EQ(blocks[1].ops.size(), 2u);
  EXPECT_EQ(&tree.nodeAt(text.find("Note")), &op);
}

TEST(Tree, TakesAnyDepth) {
  for (StringRef opening :
       {"x.y {\n", "func.func @f() { x.y {", "(", "^a(\n"}) {
    std::string text;
    for (int i = 0; i < 20000; ++i)
      text += opening;
    EXPECT_NO_THROW(checkTree(SyntaxTree(text))) << opening.str();
  }
}

constexpr char kFunction[] = R"(  func.func @f(%a: i32) {
    %b = acme.y %a { // Note.
      acme.z "text" : tensor<4xf32>
    ^next(%c: i1):
      yield
    }
    return
  }
)";

std::string sampleFile() {
  std::string function = kFunction;
  return "// Title.\n#m = 1\n#n = [#m]\nmodule {\n" + function + "  // Gap.\n" +
         function + "  %g = acme.loose {\n    acme.a\n    acme.b %g\n  }\n" +
         function + "}\n// -----\n" + function + function + "{-# a: 1 #-}\n";
}

TEST(Tree, ReadsOnlyTheFunctionsAroundAnEditAgain) {
  for (StringRef place : {"Gap", "@f(%a: i32) {", "Note", "  return"}) {
    std::string text = sampleFile();
    SyntaxTree tree(text);
    size_t last = text.rfind("acme.z", text.find("// -----"));
    const SyntaxNode *op = &tree.nodeAt(last);
    size_t at = text.find(place, text.find("Gap")) + 2;
    checkUpdate(tree, nullptr, text, {{at, at}, "x"});
    EXPECT_EQ(&tree.nodeAt(last + 1), op) << place.str();
  }
}

TEST(Tree, HoldsAnyTextAndUpdatesAsAFreshParseWould) {
  const char *pieces[] = {"{",
                          "}",
                          "\"",
                          "//",
                          "\n",
                          "\r",
                          "x",
                          "%v",
                          "(",
                          ")",
                          "<",
                          ">",
                          ",",
                          " = ",
                          ":",
                          "^b",
                          "acme.op ",
                          "module",
                          "{-#",
                          "\xEF\xBB\xBF",
                          "\n#m =",
                          "",
                          "\n// -----\n",
                          "\n  // -----\n",
                          "\nfunc.func @g()"};
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    KnowsDialect knows = seed % 2 ? knowsAllButAcme : KnowsDialect();
    std::string text = sampleFile();
    SyntaxTree tree(text, knows);
    for (int step = 0; step < 12; ++step) {
      size_t begin = random() % (text.size() + 1);
      size_t removed = random() % 8 ? random() % 3 : random() % 60;
      TextEdit edit{{begin, std::min(begin + removed, text.size())},
                    pieces[random() % std::size(pieces)]};
      ASSERT_NO_THROW(checkUpdate(tree, knows, text, edit)) << "seed " << seed;
      ASSERT_NO_THROW(checkTree(tree)) << text;
    }
  }
}

} // namespace
} // namespace mlir::assist
