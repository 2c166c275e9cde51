// Actions that change only how the IR is written, at a cursor and in recipes.

#include "tests/recipes/Fixture.h"

using nlohmann::json;
using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kText = R"(#pair = [affine_map<(i) -> (i + 1)>, 2 : i8]

func.func @f(%arg0: tensor<4xvector<2xf32>>, %arg1: i32) -> i32 {
  %0 = arith.addi %arg1, %arg1 {app.pair = #pair, app.list = [1, 2]} : i32
  %1 = arith.muli %0, %0 {app.list = [1,2]} : i32
  return %1 : i32
}

func.func @g(%arg0: vector<2xf32>) -> vector<2xf32> {
  return %arg0 : vector<2xf32>
}
)";

/// Also checks that the recipe step for it gives the same text.
std::string applyAt(llvm::StringRef at, llvm::StringRef action) {
  Document document(sharedEngine(), kText);
  auto change = document.transform(kText.find(at), action, nullptr);
  if (!change)
    return toString(change.takeError());
  std::string edited = applyEdits(kText, change->edits);
  json step =
      llvm::cantFail(document.recipeStep(kText.find(at), action, nullptr));
  EXPECT_EQ(run(kText, step.dump()).text, edited) << step;
  return edited;
}

TEST(Respell, TakesWhatTheCursorIsOn) {
  EXPECT_THAT(applyAt("4xvector", "extract-alias"),
              HasSubstr("= tensor<4xvector<2xf32>>\n"));
  EXPECT_THAT(applyAt("2xf32>>", "extract-alias"),
              HasSubstr("tensor<4x!vector_2xf32>"));
  EXPECT_THAT(applyAt("i32) ->", "extract-alias"),
              HasSubstr("%0 {app.list = [1,2]} : !element"));
  EXPECT_THAT(applyAt("1, 2]", "extract-alias"),
              HasSubstr("%0 {app.list = #app_list}"));
}

TEST(Respell, WorksInTheDefinitionOfAnAlias) {
  EXPECT_THAT(applyAt("i + 1", "extract-alias"),
              testing::StartsWith("#map = affine_map<(i) -> (i + 1)>\n"
                                  "#pair = [#map, 2 : i8]\n"));
  EXPECT_THAT(applyAt("#pair", "inline-alias"),
              testing::StartsWith("func.func @f"));
  EXPECT_EQ(applyAt("#pair", "to-generic-form"),
            "to-generic-form needs the cursor on an op");
}

TEST(Respell, OffersEntriesThatLeadBackToTheCursor) {
  Document document(sharedEngine(), kText);
  for (const char *at : {"i32) ->", "#pair,", "i + 1", "%1 ="})
    for (const MenuEntry &entry : llvm::cantFail(document.menu(kText.find(at))))
      EXPECT_EQ(llvm::cantFail(document.tryEntry(entry)).title, entry.title);
}

TEST(Respell, AStepTakesEachMatchAndKeepsHandles) {
  EXPECT_THAT(run(kText, R"({"action": "name-values", "at": {}})").text,
              testing::Not(HasSubstr("%arg")));
  Outcome outcome = run(kText, R"(
      {"action": "to-generic-form", "at": {"op": ["arith.addi", "func.func"]},
       "as": "generic"},
      {"action": "to-custom-form", "at": "generic.result"})");
  EXPECT_EQ(outcome.error, "");
  EXPECT_THAT(outcome.text, testing::Not(HasSubstr("\"")));
  EXPECT_THAT(outcome.steps.back().applied, testing::SizeIs(3));
}

TEST(Respell, OnPassesOverMatchesThatLackTheText) {
  auto extract = [](const std::string &on) {
    return run(kText, R"({"action": "extract-alias", "at": {},
                          "options": {"name": "v"}, "on": ")" +
                          on + "\"}");
  };
  EXPECT_THAT(extract("vector<2xf32>").text, HasSubstr("return %arg0 : !v"));
  EXPECT_THAT(extract("vector<3xf32>").error,
              HasSubstr("has \"vector<3xf32>\""));
  EXPECT_THAT(run(kText, R"({"action": "unroll", "at": {}, "on": "x"})").error,
              HasSubstr("unroll works on a whole op"));
}

} // namespace
} // namespace mlir::assist
