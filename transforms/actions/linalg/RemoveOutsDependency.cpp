// Remove outs dependency.
//
//   linalg.generic ... outs(%scratch)
// becomes
//   %r_init = tensor.empty()
//   linalg.generic ... outs(%r_init)
//
// Legal when the op never reads the output and writes all of it.

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

static bool isCandidate(OpOperand *operand) {
  return cast<LinalgOp>(operand->getOwner()).isDpsInit(operand) &&
         isa<RankedTensorType>(operand->get().getType()) &&
         !operand->get().getDefiningOp<tensor::EmptyOp>();
}

static bool isRead(OpOperand *init) {
  return bodyReads(cast<LinalgOp>(init->getOwner()), *init);
}

static SmallVector<OpOperand *> candidates(Operation *op) {
  return llvm::filter_to_vector(llvm::make_pointer_range(op->getOpOperands()),
                                isCandidate);
}

static std::string rewrite(Rewriter &rewriter, OpOperand *init) {
  auto op = cast<LinalgOp>(init->getOwner());
  std::string summary =
      describe(op) + " no longer waits for " + describe(init->get());
  rewriter.setInsertionPoint(op);
  Location loc = helperLocation(op);
  auto type = cast<RankedTensorType>(init->get().getType());
  // The loops' sizes come from the inputs where they can.
  SmallVector<OpFoldResult> extents = loopSizesOf(rewriter, op);
  SmallVector<Value> dynamicSizes;
  for (auto [dim, expr] :
       llvm::enumerate(op.getMatchingIndexingMap(init).getResults()))
    if (type.isDynamicDim(dim))
      dynamicSizes.push_back(getValueOrCreateConstantIndexOp(
          rewriter, loc, extents[cast<AffineDimExpr>(expr).getPosition()]));
  Value empty = tensor::EmptyOp::create(rewriter, loc, type, dynamicSizes);
  suggestName(empty, op.getTiedOpResult(init), "init");
  rewriter.modifyOpInPlace(op, [&] { init->set(empty); });
  rewriter.addHandle("result", op);
  return summary;
}

static llvm::Expected<Plan> planOperand(OpOperand *init) {
  auto op = cast<LinalgOp>(init->getOwner());
  std::string name = describe(init->get());
  if (!isCandidate(init))
    return refuse("{0} is not a tensor output, or is a tensor.empty already",
                  name);
  if (llvm::Error error = checkEditable(op))
    return error;
  if (llvm::Error error = proveInitCanGo(*init))
    return error;
  if (isRead(init))
    return refuse("{0} reads its output {1}", describe(op), name);
  AffineMap map = op.getMatchingIndexingMap(init);
  for (auto [expr, size] : llvm::zip(map.getResults(), op.getShape(init)))
    if (isa<AffineDimExpr>(expr) ? llvm::count(map.getResults(), expr) > 1
                                 : expr != 0 || size != 1)
      return refuse(
          "{0} may write only part of {1}, and the rest is in its result",
          describe(op), name);
  for (auto [loop, extent] : llvm::enumerate(op.getStaticLoopRanges()))
    if (!map.isFunctionOfDim(loop) && extent <= 0)
      return refuse("loop {0} of {1} may be empty, and then its result is {2}",
                    loop, describe(op), name);
  return Plan{
      llvm::formatv("Remove outs dependency on {0} ({1})", name, describe(op)),
      [=](Rewriter &rewriter) { return rewrite(rewriter, init); }};
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto operands = chooseOperands(op, candidates(op), options);
  if (!operands)
    return operands.takeError();
  return firstLegal(*operands, planOperand,
                    describe(op) +
                        " has no tensor output other than a tensor.empty");
}

Action removeOutsDependencyAction() {
  return {.id = "remove-outs-dependency",
          .title = "Remove outs dependency",
          .description =
              "Replaces an output that only lends its shape by a tensor.empty.",
          .cursor = "a linalg op",
          .refusals = "The op reads the output, writes only part of it, or has "
                      "a reduction that may be empty.",
          .options = {operandOption()},
          .handles = {"result"},
          .worksOn = isLinalgOp,
          .presets =
              [](Operation *op) {
                SmallVector<OpOperand *> operands = candidates(op);
                llvm::erase_if(operands, isRead);
                return operandPresets(operands);
              },
          .plan = plan};
}

} // namespace mlir::assist
