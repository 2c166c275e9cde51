// Handles, through real actions.

#include "tests/recipes/Fixture.h"

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace mlir::assist {
namespace {

const std::string kUnroll =
    R"({"action": "unroll", "at": {"op": "scf.for"}, "as": "u"})";

TEST(Handle, NamesWhatTheActionReturns) {
  EXPECT_THAT(tagged(sumOf(10), kUnroll, R"("u.main")"),
              ElementsAre("%sum_main = scf.for"));
  EXPECT_THAT(tagged(sumOf(10), kUnroll, R"("u.epilogue")"),
              ElementsAre("%sum = scf.for"));
}

TEST(Handle, IsEmptyForALoopThatIsNotNeededOrWrittenOut) {
  EXPECT_THAT(tagged(sumOf(8), kUnroll, R"("u.epilogue")"), IsEmpty());
  EXPECT_THAT(tagged(sumOf(9), kUnroll, R"("u.epilogue")"), IsEmpty());
  EXPECT_THAT(tagged(sumOf(6), kUnroll, R"("u.main")"), IsEmpty());
  EXPECT_THAT(tagged(sumOf(8), kUnroll, R"({"in": "u.epilogue"})"), IsEmpty());
}

TEST(Handle, DiesWithItsLoopAndNamesTheStep) {
  std::string steps = kUnroll + R"(, {"action": "unroll", "at": "u.epilogue"})";
  EXPECT_THAT(
      tagged(sumOf(10), steps, R"("u.epilogue")"),
      ElementsAre("refused: step 3 (set-attribute): the handle \"u.epilogue\" "
                  "is dead: step 2 (unroll) removed %sum, and no op took its "
                  "place"));
  EXPECT_THAT(tagged(sumOf(10), steps, R"("u.main")"),
              ElementsAre("%sum_main = scf.for"));
  EXPECT_THAT(tagged(sumOf(6), kUnroll, R"({"name": "%sum"})"),
              ElementsAre(HasSubstr("dead: step 1 (unroll)")));
}

TEST(Handle, FollowsAnOpOutOfALoopThatIsWrittenOut) {
  EXPECT_THAT(tagged(sumOf(5), kUnroll, R"({"name": "%x"})"),
              ElementsAre("%x = memref.load"));
}

TEST(Handle, StaysOnItsOpWhileOtherFunctionsGrow) {
  std::string text = "module @all {\n" + sumOf(10, "a") + sumOf(10, "b") +
                     "}\n// -----\n" + sumOf(10, "c");
  std::string steps = R"(
      {"action": "select", "at": {"op": "func.func", "in": "@c"}, "as": "f"},
      {"action": "unroll", "at": {"in": "@all"}, "as": "u"},
      {"action": "unroll", "at": {"in": "f"}, "options": {"factor": 2}})";
  EXPECT_THAT(tagged(text, steps, R"("u.main")"),
              ElementsAre("%sum_main = scf.for", "%sum_main = scf.for"));
  EXPECT_THAT(tagged(text, steps, R"("f")"), ElementsAre("func.func"));
  EXPECT_THAT(tagged(text, steps, R"({"line": 32})"),
              ElementsAre("%sum = scf.for"));
}

TEST(Handle, FollowsAForallBehindItsNewCast) {
  const char *text = R"(
func.func @f(%dest: tensor<8xf32>, %part: tensor<4xf32>) -> tensor<?xf32> {
  %any = tensor.cast %dest : tensor<8xf32> to tensor<?xf32>
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%out = %any) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
})";
  const char *fold =
      R"({"action": "fold-cast-into-forall", "at": {"name": "%any"}})";
  EXPECT_THAT(tagged(text, fold, R"({"name": "%r"})"),
              ElementsAre("%r_static = scf.forall"));
  EXPECT_THAT(tagged(text, fold, R"({"name": "%any"})"),
              ElementsAre(HasSubstr("dead")));
}

const char *kReshaped = R"(
func.func @f(%in: tensor<1x2x4xf32>, %init: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %flat = tensor.collapse_shape %in [[0], [1, 2]] : tensor<1x2x4xf32> into tensor<1x8xf32>
  %exp = linalg.exp ins(%flat : tensor<1x8xf32>) outs(%init : tensor<1x8xf32>) -> tensor<1x8xf32>
  %abs = linalg.abs ins(%exp : tensor<1x8xf32>) outs(%init : tensor<1x8xf32>) -> tensor<1x8xf32>
  return %abs : tensor<1x8xf32>
})";

TEST(Handle, FollowsALinalgOpBehindReshapesAndInserts) {
  const std::pair<std::string, const char *> steps[] = {
      {R"("fuse-reshape-by-expansion")", "%exp = tensor.collapse_shape"},
      {R"("drop-unit-dims")", "%exp = tensor.expand_shape"},
      {R"("drop-unit-dims", "options": {"via": "slice"})",
       "%exp = tensor.insert_slice"}};
  for (const auto &[action, result] : steps) {
    std::string step = R"({"at": {"name": "%exp"}, "action": )" + action + "}";
    EXPECT_THAT(run(kReshaped, step).text, HasSubstr(result));
    EXPECT_THAT(tagged(kReshaped, step, R"({"name": "%exp"})"),
                ElementsAre(testing::EndsWith("linalg.generic")));
  }
}

TEST(Handle, FollowsALinalgOpThatTakesInAnExpansion) {
  const char *text = R"(
func.func @f(%in: tensor<8xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %rows = tensor.expand_shape %in [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %exp = linalg.exp ins(%rows : tensor<2x4xf32>) outs(%init : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %exp : tensor<2x4xf32>
})";
  for (std::string by : {"collapsing", "linearization"})
    EXPECT_THAT(
        tagged(text,
               R"({"at": {"name": "%rows"}, "action": "fuse-reshape-by-)" + by +
                   "\"}",
               R"({"name": "%exp"})"),
        ElementsAre(testing::EndsWith("linalg.generic")));
}

TEST(Handle, FollowsAnOpIntoTheOpThatFusesIt) {
  const char *fuse =
      R"({"action": "fuse-elementwise", "at": {"name": "%abs"}})";
  EXPECT_THAT(tagged(kReshaped, fuse, R"({"name": "%exp"})"),
              ElementsAre("%abs = linalg.generic"));
  EXPECT_THAT(tagged(kReshaped, fuse, R"({"line": 5})"),
              ElementsAre("%abs = linalg.generic"));
}

TEST(Handle, FollowsAnOpIntoItsTile) {
  const char *tile = R"({"action": "tile-and-fuse", "at": {"name": "%abs"},
                         "options": {"sizes": [0, 4]}, "as": "t"})";
  EXPECT_THAT(tagged(kReshaped, tile, R"({"name": "%exp", "in": "t.loop0"})"),
              ElementsAre("%exp_tile = linalg.exp"));
  EXPECT_THAT(tagged(kReshaped, tile, R"("t.loop1")"), IsEmpty());
}

} // namespace
} // namespace mlir::assist
