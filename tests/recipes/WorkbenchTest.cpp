// Several steps on IR, with a way back, and one write-back.

#include "transforms/recipes/Workbench.h"
#include "tests/recipes/Fixture.h"
#include "transforms/reading/UnitCache.h"

using nlohmann::json;
using testing::HasSubstr;

namespace mlir::assist {
namespace {

class Bench : public testing::Test {
protected:
  Workbench::Applied apply(const char *id, Workbench::Slot target,
                           const json &given) {
    const Action *action = llvm::cantFail(sharedEngine().findAction(id));
    return llvm::cantFail(bench.apply(
        *action, llvm::cantFail(Options::check(action->options, given)),
        target));
  }
  std::string written() {
    return applyEdits(text, llvm::cantFail(bench.writeBack({}, {})).edits);
  }

  const std::string text = sumOf(43);
  UnitCache units{sharedEngine().contexts(), text};
  const Unit &unit = llvm::cantFail(units.unitAt(units.tree().placeAt(0)));
  Workbench bench{unit, &unit.opAt(text.find("scf.for"))};
};

TEST_F(Bench, GoesBackToTryOtherSteps) {
  Workbench::Checkpoint start = bench.checkpoint();
  Workbench::Slot epilogue =
      apply("unroll", 0, {{"factor", 8}}).handles.at(0).second;
  Workbench::Checkpoint unrolled = bench.checkpoint();
  std::string once = written();

  apply("unroll-full", epilogue, nullptr);
  EXPECT_EQ(bench.opOf(epilogue), nullptr);
  EXPECT_EQ(StringRef(written()).count("scf.for"), 1u);
  EXPECT_EQ(StringRef(written()).count("memref.load"), 11u);

  llvm::cantFail(bench.restore(unrolled));
  EXPECT_EQ(written(), once);
  apply("set-attribute", epilogue, {{"name", "tag"}});
  EXPECT_EQ(written(), run(text, R"(
      {"action": "unroll", "at": {"op": "scf.for"}, "options": {"factor": 8}, "as": "u"},
      {"action": "set-attribute", "at": "u.epilogue", "options": {"name": "tag"}})")
                           .text);

  llvm::cantFail(bench.restore(start));
  EXPECT_EQ(written(), text);
}

TEST_F(Bench, FollowsAnOpThatAStepMade) {
  apply("unroll", 0, {{"factor", 2}});
  Operation *yield = &bench.opOf(0)->getRegion(0).front().back();
  Workbench::Slot copy = bench.follow(yield->getPrevNode());
  llvm::cantFail(bench.restore(bench.checkpoint()));
  apply("set-attribute", copy, {{"name", "tag"}});
  EXPECT_THAT(written(),
              HasSubstr("%next_1 = arith.addf %next, %x_1 {tag} : f32"));
}

} // namespace
} // namespace mlir::assist
