// Fold splat constant.
//
//   %threes = arith.constant dense<3.0> : tensor<4xf32>
//   linalg.generic ins(%a, %threes) { ^bb0(%x, %factor, ...) }
// becomes
//   %factor = arith.constant 3.0 : f32
//   linalg.generic ins(%a) { ^bb0(%x, ...) }
//
// Legal when other operands give the loops' sizes.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/linalg/GenericEditing.h"

namespace mlir::assist {

static SplatElementsAttr splatOf(Value value) {
  SplatElementsAttr splat;
  return isa<RankedTensorType>(value.getType()) &&
                 matchPattern(value, m_Constant(&splat))
             ? splat
             : nullptr;
}

static SmallVector<OpOperand *> splatInputs(Operation *op) {
  return llvm::filter_to_vector(
      cast<LinalgOp>(op).getDpsInputOperands(),
      [](OpOperand *input) { return bool(splatOf(input->get())); });
}

static std::string rewrite(Rewriter &rewriter, LinalgOp linalgOp,
                           unsigned position) {
  Value splat = linalgOp->getOperand(position);
  std::string summary =
      describe(linalgOp) + " uses a scalar in place of " + describe(splat);
  GenericOp op = generalize(rewriter, linalgOp);
  // If the splat goes, the scalar takes its place and its comments.
  Operation *place = splat.hasOneUse() ? splat.getDefiningOp() : op;
  rewriter.setInsertionPoint(place);
  Value scalar =
      arith::ConstantOp::create(rewriter, rewriter.getUnknownLoc(),
                                splatOf(splat).getSplatValue<TypedAttr>());
  scalar.setLoc(helperLocation(place));
  rewriter.replaceAllUsesWith(op.getBody()->getArgument(position), scalar);
  rewriter.eraseIfUnused(scalar.getDefiningOp());
  eraseInput(rewriter, op, position);
  rewriter.addHandle("result", op);
  return summary;
}

static llvm::Expected<Plan> planOperand(OpOperand *operand) {
  auto op = cast<LinalgOp>(operand->getOwner());
  std::string name = describe(operand->get());
  SplatElementsAttr splat = splatOf(operand->get());
  if (!splat || !op.isDpsInput(operand))
    return refuse("{0} is not an input that is a splat constant", name);
  if (!splat.getElementType().isSignlessIntOrIndexOrFloat())
    return refuse(
        "arith.constant cannot make a scalar of the element type of {0}", name);
  if (llvm::Error error = checkEditable(op))
    return error;
  unsigned position = operand->getOperandNumber();
  SmallVector<OperandView> views = viewsOf(op);
  views.erase(views.begin() + position);
  if (!boundsEveryLoop(views, op.getNumLoops()))
    return refuse("only {0} gives the size of a loop of {1}", name,
                  describe(op));
  return Plan{
      llvm::formatv("Fold splat constant {0} into {1}", name, describe(op)),
      [=](Rewriter &rewriter) { return rewrite(rewriter, op, position); }};
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto operands = chooseOperands(op, splatInputs(op), options);
  if (!operands)
    return operands.takeError();
  return firstLegal(*operands, planOperand,
                    "no input of " + describe(op) + " is a splat constant");
}

Action foldSplatConstantAction() {
  return {
      .id = "fold-splat-constant",
      .title = "Fold splat constant",
      .description = "Drops an input whose elements are all one constant, and "
                     "uses the scalar in the body.",
      .cursor = "a linalg op",
      .refusals = "Only the splat gives a loop's size. Its elements are "
                  "signed, unsigned or complex.",
      .options = {operandOption()},
      .handles = {"result"},
      .worksOn = isLinalgOp,
      .presets = [](Operation *op) { return operandPresets(splatInputs(op)); },
      .plan = plan};
}

} // namespace mlir::assist
