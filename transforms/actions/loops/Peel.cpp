// Peel the partial last iteration.
//
//   scf.for %i = %c0 to %n step %c4 { %size = min(4, %n - %i) ... }
// becomes
//   scf.for %i = %c0 to %i_split step %c4 { ... %c4 ... }
//   scf.for %i = %i_split to %n step %c4 { %size = min(4, %n - %i) ... }
//
// The iterations keep their order, so only the bounds need care.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/loops/LoopSplitting.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

/// The ops that compute min(step, upper bound - counter).
static SmallVector<Operation *> findTileSizes(scf::ForOp loop) {
  SmallVector<Operation *> sizes;
  if (!loop.getStep().getType().isIndex() || loop.getUnsignedCmp())
    return sizes;
  IndexModel model(loop.getContext());
  auto step = model.of(loop.getStep());
  auto rest = model.combine(
      {model.of(loop.getUpperBound()), model.of(loop.getInductionVar())},
      [](ArrayRef<AffineExpr> e) { return e[0] - e[1]; });
  loop.walk([&](Operation *op) {
    SmallVector<IndexModel::Cases> terms = model.termsOfMinimum(op);
    auto has = [&](const IndexModel::Cases &wanted) {
      return llvm::any_of(terms, [&](auto &term) {
        return IndexModel::constantDifference(term, wanted) == 0;
      });
    };
    if (terms.size() == 2 && has(step) && has(rest))
      sizes.push_back(op);
  });
  return sizes;
}

static std::string rewrite(Rewriter &rewriter, Loop loop) {
  auto forOp = dyn_cast<scf::ForOp>(*loop);
  SmallVector<Operation *> sizes =
      forOp ? findTileSizes(forOp) : SmallVector<Operation *>();
  for (Loop epilogue : splitOffEpilogue(rewriter, loop, {.wholeSteps = true}))
    rewriter.addHandle("epilogue", epilogue);
  rewriter.addHandle("main", loop);
  for (Operation *size : sizes)
    rewriter.replaceOp(size, forOp.getStep());
  return std::string("The main loop takes only whole steps") +
         (sizes.empty() ? "" : ", so its tiles have one size");
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  auto loop = cast<Loop>(op);
  if (llvm::Error error = checkCanSplit(loop))
    return error;
  if (llvm::Error error = checkCanCopy(loop, 2))
    return error;
  std::optional<uint64_t> whole = mainTripCount(loop, {.wholeSteps = true});
  if (staticStep(op) == 1 || (whole && whole == staticTripCount(op)))
    return refuse("every step of {0} is whole", describe(op));
  if (whole == 0u)
    return refuse("{0} has no whole step", describe(op));
  return Plan{"Peel the partial last iteration (" + describe(op) + ")",
              [=](Rewriter &rewriter) { return rewrite(rewriter, loop); }};
}

Action peelAction() {
  return {
      .id = "peel",
      .title = "Peel the partial last iteration",
      .description =
          "Moves a last iteration that has less than a whole step left into an "
          "epilogue. In the main loop, `min(step, bound - counter)` becomes "
          "the step.",
      .cursor = "an scf.for or affine.for",
      .refusals = "Every step is whole, or none is.",
      .handles = {"main", "epilogue"},
      .worksOn = isCountedLoop,
      .presets =
          [](Operation *op) {
            auto whole = mainTripCount(cast<Loop>(op), {.wholeSteps = true});
            return presetIf(staticStep(op) != 1 &&
                            (!whole || whole != staticTripCount(op)));
          },
      .plan = plan};
}

} // namespace mlir::assist
