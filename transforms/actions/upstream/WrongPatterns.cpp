// Every pattern driver asks the context's action handler before it tries a
// pattern. A pattern that the handler does not run has not matched.

#include "transforms/actions/upstream/WrongPatterns.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/upstream/TransferFences.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

Action foldCastIntoForallAction();

static bool isPattern(const tracing::Action &action, StringRef name) {
  // The action shows its pattern in no other way.
  std::string description;
  llvm::raw_string_ostream stream(description);
  action.print(stream);
  return StringRef(description).contains(name);
}

/// The op, if `action` is about to try the pattern of that class on an `Op`.
template <typename Op>
static Op rootOfPattern(const tracing::Action &action, StringRef pattern) {
  if (action.getTag() != ApplyPatternAction::tag)
    return nullptr;
  auto root =
      dyn_cast<Op>(cast<Operation *>(action.getContextIRUnits().front()));
  return root && isPattern(action, pattern) ? root : nullptr;
}

/// Upstream counts in the counter's width, and divides as if it were signed.
static bool upstreamCountsRightly(scf::ForOp loop) {
  std::optional<APInt> count = loop.getStaticTripCount();
  return !count || loop.getLowerBound() == loop.getUpperBound() ||
         count->getLimitedValue() == staticTripCount(loop);
}

/// Upstream pairs inserts with outputs by position.
static bool hasInsertsInOrder(scf::ForallOp loop) {
  return llvm::equal(loop.getTerminator().getYieldingOps(),
                     loop.getRegionIterArgs(), [](Operation &op, Value output) {
                       auto insert =
                           dyn_cast<tensor::ParallelInsertSliceOp>(op);
                       return insert && insert.getDest() == output;
                     });
}

/// The driver does not hear of this, which is safe since no op is erased.
static void foldOurWay(scf::ForallOp loop) {
  static const Action action = foldCastIntoForallAction();
  llvm::Expected<Plan> plan =
      action.plan(loop.getOperation(),
                  llvm::cantFail(Options::check(action.options, nullptr)));
  Rewriter rewriter(loop.getContext());
  // A refusal leaves the loop as it is.
  llvm::consumeError(plan ? plan->rewrite(rewriter).takeError()
                          : plan.takeError());
}

static bool wouldComposeUnsafely(const tracing::Action &action) {
  if (action.getTag() != ApplyPatternAction::tag)
    return false;
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  auto map = op->getAttrOfType<AffineMapAttr>("map");
  return map && isa<affine::AffineDialect>(op->getDialect()) &&
         isPattern(action, "SimplifyAffine") &&
         !isSafeToCompose(map.getValue(),
                          getAsOpFoldResult(op->getOperands().take_back(
                              map.getValue().getNumInputs())));
}

static void runIfRight(function_ref<void()> run,
                       const tracing::Action &action) {
  if (action.getTag() == "GreedyPatternRewriteIteration")
    return withTransferFences(
        *cast<Region *>(action.getContextIRUnits().front()), run);
  if (auto loop = rootOfPattern<scf::ForallOp>(
          action, "FoldTensorCastOfOutputIntoForallOp");
      loop && !(hasInsertsInOrder(loop) &&
                loop->getDiscardableAttrDictionary().empty()))
    return foldOurWay(loop);
  if (auto loop = rootOfPattern<scf::ForallOp>(
          action, "ForallOpSingleOrZeroIterationDimsFolder");
      loop && !hasInsertsInOrder(loop))
    return;
  if (auto copy =
          rootOfPattern<linalg::LinalgOp>(action, "EraseIdentityLinalgOp");
      copy && usesBuffers(copy))
    return;
  if (auto loop = rootOfPattern<scf::ForOp>(action, "SimplifyTrivialLoops");
      loop && !upstreamCountsRightly(loop))
    return;
  if (wouldComposeUnsafely(action))
    return;
  run();
}

WrongPatternGuard::WrongPatternGuard(MLIRContext *context) : context(context) {
  context->registerActionHandler(runIfRight);
}

} // namespace mlir::assist
