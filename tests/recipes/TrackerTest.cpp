// Which op succeeds one that is replaced.

#include "transforms/recipes/Tracker.h"
#include "mlir/Parser/Parser.h"
#include "tests/recipes/Fixture.h"
#include "transforms/actions/Action.h"

using testing::ElementsAre;
using testing::HasSubstr;

namespace mlir::assist {
namespace {

/// Replaces the op that has the attribute `old` with the operands of
/// `test.with`. Returns the `id` of the op that its slot then leads to.
std::string successorIn(const std::string &body) {
  MLIRContext context(upstreamDialects(), MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  auto root = parseSourceString(
      "func.func @f(%n: index, %m: index) {" + body + "\nreturn }", &context);
  if (!root)
    return "invalid";
  Operation *old = nullptr, *with = nullptr;
  root->walk([&](Operation *op) {
    if (op->hasAttr("old"))
      old = op;
    if (op->getName().getStringRef() == "test.with")
      with = op;
  });
  Tracker tracker(*root);
  Tracker::Slot slot = tracker.follow(old);
  Rewriter(&context, &tracker).replaceOp(old, with->getOperands());
  Operation *found = tracker.opOf(slot);
  return found ? found->getAttrOfType<StringAttr>("id").str() : "dead";
}

/// `casts` turns %new, of type `from`, into %r, of type `to`.
std::string successorThrough(const std::string &from, const std::string &to,
                             const std::string &casts) {
  return successorIn(R"(%old = "test.op"() {old} : () -> )" + to +
                     R"( %new = "test.op"() {id = "new"} : () -> )" + from +
                     "\n" + casts + R"( "test.with"(%r) : ()" + to + ") -> ()");
}

TEST(Successor, IsFoundThroughEachCastLikeOp) {
  EXPECT_EQ(successorThrough(
                "tensor<8xf32>", "tensor<?xf32>",
                "%r = tensor.cast %new : tensor<8xf32> to tensor<?xf32>"),
            "new");
  EXPECT_EQ(successorThrough("tensor<2x4xf32>", "tensor<8xf32>", R"(
      %r = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>)"),
            "new");
  EXPECT_EQ(successorThrough("tensor<8xf32>", "tensor<2x4xf32>", R"(
      %r = tensor.expand_shape %new [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>)"),
            "new");
  EXPECT_EQ(successorThrough("tensor<8xf32>", "tensor<2x4xf32>", R"(
      %shape = arith.constant dense<[2, 4]> : tensor<2xindex>
      %r = tensor.reshape %new(%shape) : (tensor<8xf32>, tensor<2xindex>) -> tensor<2x4xf32>)"),
            "new");
}

TEST(Successor, IsFoundThroughAChain) {
  EXPECT_EQ(successorThrough("tensor<2x4xf32>", "tensor<?x?xf32>", R"(
      %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
      %empty = tensor.empty() : tensor<1x8xf32>
      %row = tensor.insert_slice %flat into %empty[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
      %r = tensor.cast %row : tensor<1x8xf32> to tensor<?x?xf32>)"),
            "new");
}

TEST(Successor, AnInsertIsCastLikeOnlyIfItFillsItsDestination) {
  auto insertInto = [](const std::string &type) {
    return successorThrough("tensor<8xf32>", type,
                            "%empty = tensor.empty() : " + type + R"(
        %r = tensor.insert_slice %new into %empty[0, 0] [1, 8] [1, 1] : tensor<8xf32> into )" +
                                type);
  };
  EXPECT_EQ(insertInto("tensor<1x8xf32>"), "new");
  EXPECT_EQ(insertInto("tensor<2x8xf32>"), "dead");
  EXPECT_EQ(insertInto("tensor<1x9xf32>"), "dead");
}

TEST(Successor, ADynamicInsertNeedsAProof) {
  auto insertIntoSize = [](const std::string &size) {
    return successorThrough("tensor<?xf32>", "tensor<1x?xf32>", R"(
        %c0 = arith.constant 0 : index
        %size = tensor.dim %new, %c0 : tensor<?xf32>
        %empty = tensor.empty()" + size + R"() : tensor<1x?xf32>
        %r = tensor.insert_slice %new into %empty[0, 0] [1, %size] [1, 1] : tensor<?xf32> into tensor<1x?xf32>)");
  };
  EXPECT_EQ(insertIntoSize("%size"), "new");
  EXPECT_EQ(insertIntoSize("%m"), "dead");
}

TEST(Successor, MustBeOfTheSameKind) {
  EXPECT_EQ(successorThrough("f32", "f32", "%r = arith.negf %new : f32"),
            "dead");
  EXPECT_EQ(successorIn(R"(%old = "test.op"() {old} : () -> index
                           "test.with"(%n) : (index) -> ())"),
            "dead");
}

TEST(Successor, MustGiveAllResults) {
  auto replaceWith = [](const std::string &second) {
    return successorIn(R"(
        %old:2 = "test.op"() {old} : () -> (tensor<?xf32>, f32)
        %a:2 = "test.op"() {id = "a"} : () -> (tensor<8xf32>, f32)
        %b:2 = "test.op"() {id = "b"} : () -> (tensor<8xf32>, f32)
        %cast = tensor.cast %a#0 : tensor<8xf32> to tensor<?xf32>
        "test.with"(%cast, )" +
                       second + ") : (tensor<?xf32>, f32) -> ()");
  };
  EXPECT_EQ(replaceWith("%a#1"), "a");
  EXPECT_EQ(replaceWith("%b#1"), "dead");
}

Action makeAction(std::string id,
                  llvm::Expected<Plan> (*plan)(Operation *, const Options &)) {
  return {.id = std::move(id),
          .worksOn = [](Operation *) { return true; },
          .plan = plan};
}

TEST(Tracking, OpsAreFoundAgainAfterAChangeThatNobodyHeard) {
  // It moves the function's ops to new addresses, and drops the unused one.
  Action rebuild = makeAction(
      "rebuild", [](Operation *op, const Options &) -> llvm::Expected<Plan> {
        return Plan{"Rebuild", [=](Rewriter &rewriter) {
                      OwningOpRef<Operation *> copy = op->clone();
                      op->getRegion(0).takeBody(copy->getRegion(0));
                      op->getRegion(0).front().front().erase();
                      rewriter.forgetOps();
                      return std::string("done");
                    }};
      });
  Engine engine(upstreamDialects(), {&rebuild});
  std::string text = replaceAll(
      sumOf(10), "  %c0 =", "  %unused = arith.constant 7 : index\n  %c0 =");
  const char *step = R"({"action": "rebuild", "at": {"op": "func.func"}})";
  EXPECT_THAT(tagged(text, step, R"({"name": "%next"})", engine),
              ElementsAre("%next = arith.addf"));
  EXPECT_THAT(tagged(text, step, R"({"name": "%unused"})", engine),
              ElementsAre(HasSubstr("step 1 (rebuild) removed %unused")));
}

TEST(Tracking, ARewriteThatGivesUpLeavesNoTrace) {
  Action fickle = makeAction(
      "fickle", [](Operation *op, const Options &) -> llvm::Expected<Plan> {
        return Plan{"Try",
                    [=](Rewriter &rewriter) -> llvm::Expected<std::string> {
                      op->setAttr("seen", rewriter.getUnitAttr());
                      if (describe(op) == "%c1")
                        return refuse("on second thoughts, no");
                      return "done";
                    }};
      });
  Engine engine(upstreamDialects(), {&fickle});
  Outcome outcome = run(
      sumOf(10),
      R"({"action": "fickle", "at": {"op": "arith.constant"}, "optional": true})",
      engine);
  EXPECT_THAT(outcome.text, HasSubstr("%c0 = arith.constant {seen} 0"));
  EXPECT_THAT(outcome.text, HasSubstr("%c1 = arith.constant 1"));
  EXPECT_THAT(outcome.text, HasSubstr("%n = arith.constant {seen} 10"));
  ASSERT_EQ(outcome.steps.at(0).refused.size(), 1u);
  EXPECT_EQ(outcome.steps[0].refused[0].line, 3u);
}

} // namespace
} // namespace mlir::assist
