// Peel the partial last iteration, or the first one.
//
//   scf.for %i = %c0 to %n step %c4 { %size = min(4, %n - %i) ... }
// becomes
//   scf.for %i = %c0 to %i_split step %c4 { ... 4 ... }
//   scf.for %i = %i_split to %n step %c4 { %size = min(4, %n - %i) ... }
//
// The iterations keep their order, so only the bounds need care.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/loops/LoopSplitting.h"
#include "transforms/actions/loops/StaticSizes.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/TripCount.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::assist {

using affine::AffineForOp;
using Cases = IndexModel::Cases;

namespace {
/// An affine.min, an arith.minsi or the upper bound of an affine.for.
struct Minimum {
  Operation *op;
  /// The terms that may be the least.
  llvm::SmallBitVector kept;
};
} // namespace

static SmallVector<Cases> termsOf(IndexModel &model, Operation *op) {
  auto loop = dyn_cast<AffineForOp>(op);
  if (!loop)
    return model.termsOfMinimum(op);
  AffineMap map = loop.getUpperBoundMap();
  return llvm::map_to_vector(llvm::seq(map.getNumResults()), [&](unsigned i) {
    return model.minimum(map.getSubMap(i), loop.getUpperBoundOperands());
  });
}

/// The minimums with a term that exceeds another by what is left after a step,
/// and so is never the least in a whole step.
static SmallVector<Minimum> findTileLimits(Loop loop) {
  IndexModel model(loop.getContext());
  SmallVector<Cases> uppers;
  Cases step;
  if (auto forOp = dyn_cast<scf::ForOp>(*loop)) {
    if (!forOp.getStep().getType().isIndex() || forOp.getUnsignedCmp())
      return {};
    uppers = {model.of(forOp.getUpperBound())};
    step = model.of(forOp.getStep());
  } else {
    uppers = termsOf(model, loop);
    step = model.constant(*staticStep(loop));
  }
  auto isNeverLess = [&](const Cases &term, const Cases &other) {
    return llvm::any_of(uppers, [&](const Cases &upper) {
      Cases sum = model.combine(
          {other, upper, model.of(counterOf(loop)), step},
          [](ArrayRef<AffineExpr> e) { return e[0] + e[1] - e[2] - e[3]; });
      return IndexModel::constantDifference(term, sum) >= 0;
    });
  };
  SmallVector<Minimum> found;
  bodyOf(loop)->walk([&](Operation *op) {
    SmallVector<Cases> terms = termsOf(model, op);
    llvm::SmallBitVector kept(terms.size(), true);
    for (auto [i, term] : llvm::enumerate(terms))
      for (auto [j, other] : llvm::enumerate(terms))
        if (i != j && kept[j] && isNeverLess(term, other))
          kept.reset(i);
    if (!kept.all())
      found.push_back({op, kept});
  });
  return found;
}

static void dropTerms(Rewriter &rewriter, const Minimum &minimum) {
  Operation *op = minimum.op;
  if (isa<arith::MinSIOp>(op))
    return rewriter.replaceOp(op, op->getOperand(minimum.kept.find_first()));
  auto loop = dyn_cast<AffineForOp>(op);
  AffineMap map =
      loop ? loop.getUpperBoundMap() : cast<affine::AffineMinOp>(op).getMap();
  SmallVector<Value> operands(loop ? loop.getUpperBoundOperands()
                                   : op->getOperands());
  map = map.dropResults(~minimum.kept);
  affine::canonicalizeMapAndOperands(&map, &operands);
  if (loop)
    return rewriter.modifyOpInPlace(loop,
                                    [&] { loop.setUpperBound(operands, map); });
  rewriter.setInsertionPoint(op);
  Location loc = helperLocation(op);
  rewriter.replaceKeepingNames(
      op, map.getNumResults() == 1
              ? rewriter.createOrFold<affine::AffineApplyOp>(loc, map, operands)
              : rewriter.createOrFold<affine::AffineMinOp>(loc, map, operands));
}

/// The ops in the body, in the order of the text.
static SmallVector<Operation *> opsIn(Loop loop) {
  SmallVector<Operation *> ops;
  for (Operation &op : bodyOf(loop)->without_terminator())
    op.walk<WalkOrder::PreOrder>(
        [&](Operation *nested) { ops.push_back(nested); });
  return ops;
}

/// Replaces the loop by its first iteration, in which tile sizes may be
/// constants.
static void writeOut(Rewriter &rewriter, Loop loop) {
  SmallVector<Operation *> ops = opsIn(loop);
  inlineOnlyIteration(rewriter, loop);
  bool hasTiles = false;
  llvm::erase_if(ops, [&](Operation *op) {
    IndexModel model(op->getContext());
    if (model.termsOfMinimum(op).empty())
      return false;
    auto size = IndexModel::constantDifference(model.of(op->getResult(0)),
                                               model.constant(0));
    if (!size)
      return false;
    rewriter.setInsertionPoint(op);
    rewriter.replaceOp(op, arith::ConstantIndexOp::create(
                               rewriter, rewriter.getUnknownLoc(), *size));
    return hasTiles = true;
  });
  if (hasTiles)
    makeSizesStatic(rewriter, ops);
}

static std::string peelLast(Rewriter &rewriter, Loop loop) {
  SmallVector<Minimum> limits = findTileLimits(loop);
  bool runsOnce =
      mainTripCount(loop, {.wholeSteps = true}) && !startsAtMovingMaximum(loop);
  SmallVector<Loop> epilogues =
      splitOffEpilogue(rewriter, loop, {.wholeSteps = true});
  rewriter.addHandle("main", loop);
  for (const Minimum &limit : limits)
    dropTerms(rewriter, limit);
  if (!limits.empty())
    makeSizesStatic(rewriter, opsIn(loop));
  for (Loop epilogue : epilogues) {
    if (runsOnce)
      writeOut(rewriter, epilogue);
    else
      rewriter.addHandle("epilogue", epilogue);
  }
  return std::string("The main loop takes only whole steps") +
         (limits.empty() ? "" : ", so its tiles have one size") +
         (runsOnce ? "; the last iteration is written out" : "");
}

/// The ops that test whether the counter is, or is not, at the lower bound.
static SmallVector<arith::CmpIOp> testsOfFirst(Loop loop) {
  std::optional<OpFoldResult> lower = loop.getSingleLowerBound();
  SmallVector<arith::CmpIOp> tests;
  for (OpOperand &use : counterOf(loop).getUses()) {
    auto test = dyn_cast<arith::CmpIOp>(use.getOwner());
    using enum arith::CmpIPredicate;
    if (lower && test &&
        (test.getPredicate() == eq || test.getPredicate() == ne) &&
        isEqualConstantIntOrValue(test.getOperand(1 - use.getOperandNumber()),
                                  *lower))
      tests.push_back(test);
  }
  return tests;
}

/// Settles these tests, and the selects and branches on them.
static void settleTestsOfFirst(Rewriter &rewriter, Loop loop,
                               ArrayRef<arith::CmpIOp> tests, bool isFirst) {
  DenseSet<Operation *> decided;
  for (arith::CmpIOp test : tests) {
    decided.insert_range(test->getUsers());
    rewriter.setInsertionPoint(test);
    rewriter.replaceOp(
        test, arith::ConstantOp::create(
                  rewriter, rewriter.getUnknownLoc(),
                  rewriter.getBoolAttr(isFirst == (test.getPredicate() ==
                                                   arith::CmpIPredicate::eq))));
  }
  loop->walk([&](Operation *op) {
    if (!decided.contains(op) || !isa<arith::SelectOp, scf::IfOp>(op) ||
        !matchPattern(op->getOperand(0), m_Constant()))
      return;
    bool holds = matchPattern(op->getOperand(0), m_One());
    if (isa<arith::SelectOp>(op))
      return rewriter.replaceOp(op, op->getOperand(holds ? 1 : 2));
    Region &taken = op->getRegion(holds ? 0 : 1);
    if (taken.empty())
      return rewriter.eraseOp(op);
    Operation *yield = taken.front().getTerminator();
    rewriter.inlineBlockBefore(&taken.front(), op);
    rewriter.replaceOp(op, yield->getOperands());
    rewriter.eraseOp(yield);
  });
}

static void skipFirstIteration(Rewriter &rewriter, Loop loop) {
  rewriter.setInsertionPoint(loop);
  rewriter.modifyOpInPlace(loop, [&] {
    if (auto forOp = dyn_cast<scf::ForOp>(*loop))
      return forOp.setLowerBound(nameIfNew(
          rewriter.createOrFold<arith::AddIOp>(
              rewriter.getUnknownLoc(), forOp.getLowerBound(), forOp.getStep()),
          counterOf(loop), "second"));
    auto affineLoop = cast<AffineForOp>(*loop);
    AffineMap map = affineLoop.getLowerBoundMap();
    auto terms = llvm::map_to_vector(map.getResults(), [&](AffineExpr term) {
      return term + affineLoop.getStepAsInt();
    });
    affineLoop.setLowerBoundMap(AffineMap::get(
        map.getNumDims(), map.getNumSymbols(), terms, map.getContext()));
  });
}

static std::string peelFirst(Rewriter &rewriter, Loop loop) {
  bool needsGuard = !surelyRuns(loop);
  // Widening puts a cast between the counter and its tests.
  SmallVector<arith::CmpIOp> tests = testsOfFirst(loop);
  if (staticStep(loop) != 1)
    widenForOvershoot(rewriter, loop, 1);
  // The second value of the counter may wrap around if there is no first.
  if (needsGuard)
    guardWithRunCondition(rewriter, loop);
  rewriter.setInsertionPoint(loop);
  IRMapping copies;
  auto first = cast<Loop>(rewriter.clone(*loop, copies));
  first.walk([](Operation *op) {
    for (Value result : op->getResults())
      if (!nameOf(result).isNumbered() && !matchPattern(result, m_Constant()))
        suggestName(result, result, "first");
  });
  for (auto [init, result] :
       llvm::zip(loop.getInitsMutable(), first->getResults()))
    init.set(result);
  // An opaque op must not be erased with its branch.
  if (!holdsUnknownOp(loop)) {
    auto copiedTests = llvm::map_to_vector(tests, [&](Operation *test) {
      return cast<arith::CmpIOp>(copies.lookup(test));
    });
    settleTestsOfFirst(rewriter, first, copiedTests, /*isFirst=*/true);
    settleTestsOfFirst(rewriter, loop, tests, /*isFirst=*/false);
  }
  skipFirstIteration(rewriter, loop);
  writeOut(rewriter, first);
  rewriter.addHandle("main", loop);
  return std::string("The first iteration is written out") +
         (needsGuard ? ", if the loop runs" : "");
}

static llvm::Expected<Plan> planFirst(Loop loop) {
  if (staticTripCount(loop).value_or(2) < 2)
    return refuse("{0} runs less than twice", describe(loop));
  if (startsAtMovingMaximum(loop))
    return refuse("{0} starts at a maximum that depends on an outer loop, "
                  "which no affine map in its first iteration could use",
                  describe(loop));
  return Plan{"Peel the first iteration (" + describe(loop) + ")",
              [=](Rewriter &rewriter) { return peelFirst(rewriter, loop); }};
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto loop = cast<Loop>(op);
  if (llvm::Error error = checkStep(loop))
    return error;
  if (llvm::Error error = checkCanCopy(loop, 2))
    return error;
  if (options.boolean("front"))
    return planFirst(loop);
  if (staticStep(op) == 1 || leavesNothingOver(loop, {.wholeSteps = true}))
    return refuse("every step of {0} is whole", describe(op));
  if (mainTripCount(loop, {.wholeSteps = true}) == 0u)
    return refuse("{0} has no whole step", describe(op));
  return Plan{"Peel the partial last iteration (" + describe(op) + ")",
              [=](Rewriter &rewriter) { return peelLast(rewriter, loop); }};
}

static Presets presets(Operation *op) {
  auto loop = cast<Loop>(op);
  Presets presets = presetIf(staticStep(op) != 1 &&
                             !leavesNothingOver(loop, {.wholeSteps = true}));
  if (!testsOfFirst(loop).empty())
    presets.push_back({{"front", true}});
  return presets;
}

Action peelAction() {
  return {
      .id = "peel",
      .title = "Peel an iteration",
      .description =
          "Moves a last iteration that has less than a whole step left into an "
          "epilogue, which is written out if the trip count is known. In the "
          "main loop, `min(step, bound - counter)` becomes the step, and tiles "
          "get static types. With `front`, it writes the first iteration out "
          "instead, and settles the tests of whether an iteration is the "
          "first.",
      .cursor = "an scf.for or affine.for",
      .refusals =
          "Every step is whole, or none is. With `front`: the loop runs "
          "less than twice, or is an affine.for that starts at a "
          "maximum that depends on an outer loop.",
      .options = {{.name = "front",
                   .type = OptionSpec::Boolean,
                   .description = "Peel the first iteration, not the last",
                   .fallback = false}},
      .handles = {"main", "epilogue"},
      .worksOn = isCountedLoop,
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
