#include "transforms/legality/VectorForm.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/Tileability.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using linalg::LinalgOp;

bool needsMasks(LinalgOp op, ArrayRef<int64_t> sizes) {
  return op.hasDynamicShape() || sizes != ArrayRef(op.getStaticLoopRanges());
}

bool hasSameLayoutInVectors(Type element) {
  return element.isIndex() ||
         (element.isIntOrFloat() && element.getIntOrFloatBitWidth() >= 8 &&
          llvm::isPowerOf2_32(element.getIntOrFloatBitWidth()));
}

static llvm::Error proveTransferable(LinalgOp op, OpOperand &operand) {
  Type type = operand.get().getType();
  // Nothing reads a pooling's window.
  if (op.isDpsInput(&operand) && !op.payloadUsesValueFromOperand(&operand) &&
      VectorType::isValidElementType(getElementTypeOrSelf(type)))
    return llvm::Error::success();
  if (type.isIntOrIndexOrFloat())
    return llvm::Error::success();
  if (!isa<RankedTensorType, MemRefType>(type))
    return refuse("{0} is no tensor, memref or number",
                  describe(operand.get()));
  Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndexOrFloat())
    return refuse("{0} has elements of type {1}, which a vector cannot hold",
                  describe(operand.get()), element);
  // It is widened by a linalg.copy, so nothing is gained for one.
  bool canWiden = isa<TensorType>(type) && element.isSignlessInteger() &&
                  !isa<linalg::CopyOp>(op);
  if (!hasSameLayoutInVectors(element) && !canWiden)
    return refuse("{0} has elements of type {1}, which a vector packs more "
                  "tightly than memory does",
                  describe(operand.get()), element);
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.isStrided())
    return refuse("{0} has a layout without known strides",
                  describe(operand.get()));
  return llvm::Error::success();
}

static bool hasOnlyPositiveConstantDivisors(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return (expr.getKind() <= AffineExprKind::Mul || !constant ||
          constant.getValue() > 0) &&
         hasOnlyPositiveConstantDivisors(binary.getLHS()) &&
         hasOnlyPositiveConstantDivisors(binary.getRHS());
}

static bool runsLanewise(Operation *op) {
  auto isNumber = [](Type type) { return type.isIntOrIndexOrFloat(); };
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return hasOnlyPositiveConstantDivisors(apply.getMap().getResult(0));
  // The stock passes lower neither a vector of exponents nor, in more than one
  // dimension, an op with two results.
  if (isa<math::FPowIOp>(op) || op->getNumResults() != 1)
    return false;
  return (isa<arith::ConstantOp, linalg::IndexOp>(op) ||
          OpTrait::hasElementwiseMappableTraits(op)) &&
         op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
         llvm::all_of(op->getOperandTypes(), isNumber) &&
         llvm::all_of(op->getResultTypes(), isNumber);
}

static llvm::Error proveBodyLanewise(LinalgOp op, bool masked) {
  for (Operation &nested : op.getBlock()->without_terminator()) {
    if (auto extract = dyn_cast<tensor::ExtractOp>(nested);
        extract && extract.getType().isIntOrIndexOrFloat() &&
        !extract.getTensor().getType().getEncoding())
      continue;
    if (!runsLanewise(&nested))
      return refuse("{0} has no form that works on vectors", describe(&nested));
    if (masked && !isa<linalg::IndexOp>(nested) && !isSafeToSpeculate(&nested))
      return refuse("{0} could trap in a lane that is masked off; `peel` the "
                    "loop around it first",
                    describe(&nested));
  }
  return llvm::Error::success();
}

OpOperand *reducedTerm(LinalgOp op, unsigned index) {
  Value partial = op.getMatchingBlockArgument(op.getDpsInitOperand(index));
  Value yielded = op.getBlock()->getTerminator()->getOperand(index);
  Operation *combiner = yielded.getDefiningOp();
  if (!partial.hasOneUse() || *partial.user_begin() != combiner ||
      !yielded.hasOneUse() || !linalg::getCombinerOpKind(combiner))
    return nullptr;
  return &combiner->getOpOperand(combiner->getOperand(0) == partial);
}

std::optional<arith::AtomicRMWKind> selectedExtremum(LinalgOp op,
                                                     unsigned index) {
  using Kind = arith::AtomicRMWKind;
  using enum arith::CmpIPredicate;
  Value partial = op.getMatchingBlockArgument(op.getDpsInitOperand(index));
  Value yielded = op.getBlock()->getTerminator()->getOperand(index);
  auto select = yielded.getDefiningOp<arith::SelectOp>();
  auto test =
      select ? select.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  if (!test || !test->hasOneUse() || !yielded.hasOneUse() ||
      !partial.hasNUses(2) ||
      !llvm::is_contained(test.getOperands(), partial) ||
      !std::is_permutation(test->operand_begin(), test->operand_end(),
                           select->operand_begin() + 1))
    return std::nullopt;
  arith::CmpIPredicate predicate = test.getPredicate();
  if (predicate == eq || predicate == ne)
    return std::nullopt;
  bool takesGreater = llvm::is_contained({sgt, sge, ugt, uge}, predicate) ==
                      (select.getTrueValue() == test.getLhs());
  if (llvm::is_contained({sgt, sge, slt, sle}, predicate))
    return takesGreater ? Kind::maxs : Kind::mins;
  return takesGreater ? Kind::maxu : Kind::minu;
}

bool hasPlainReductions(LinalgOp op) {
  return op.getNumReductionLoops() == 0 ||
         llvm::all_of(llvm::seq(op.getNumDpsInits()), [&](unsigned index) {
           return reducedTerm(op, index) || selectedExtremum(op, index);
         });
}

/// Each lane of the parallel loops must have its own element of each output.
static llvm::Error proveResultsIndependent(LinalgOp op) {
  bool reduces = op.getNumReductionLoops() > 0;
  for (auto [index, init] : llvm::enumerate(op.getDpsInitsMutable())) {
    if (!reduces && !writesEachElementOnce(op, index))
      return refuse("{0} does not write each element of {1} exactly once",
                    describe(op), describe(init.get()));
    AffineMap map = op.getMatchingIndexingMap(&init);
    for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
      if (map.isFunctionOfDim(loop) !=
          (iterator == utils::IteratorType::parallel))
        return refuse("the iterator types of {0} do not match its output",
                      describe(op));
  }
  return llvm::Error::success();
}

/// Whether each index is a different loop, or 0.
static bool selectsLoops(LinalgOp op, OpOperand &operand) {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  // No mask covers a 0, although the op may have no iteration.
  for (auto [expr, size] : llvm::zip(map.getResults(), op.getShape(&operand)))
    if (isa<AffineConstantExpr>(expr) && ShapedType::isDynamic(size))
      return false;
  return map.isProjectedPermutation(/*allowZeroInResults=*/true);
}

std::optional<std::array<Value, 2>> factorsOf(OpOperand &term) {
  Operation *product = term.get().getDefiningOp();
  if (!isa<arith::AddIOp, arith::AddFOp>(term.getOwner()) ||
      !isa_and_present<arith::MulIOp, arith::MulFOp>(product))
    return std::nullopt;
  return std::array{product->getOperand(0), product->getOperand(1)};
}

static bool areTheInputs(LinalgOp op, std::array<Value, 2> values) {
  return op.getNumDpsInputs() == 2 &&
         std::is_permutation(values.begin(), values.end(),
                             op.getBlock()->args_begin());
}

/// Upstream looks at neither the casts nor the product of a named contraction.
static bool isPlainContraction(LinalgOp op) {
  if (!isa<linalg::ContractionOpInterface>(*op) ||
      op.getNumReductionLoops() == 0 ||
      op.getRank(op.getDpsInitOperand(0)) == 0)
    return false;
  OpOperand *term = reducedTerm(op, 0);
  auto factors = term ? factorsOf(*term) : std::nullopt;
  if (!factors || !areTheInputs(op, *factors) ||
      factors->front().getType().isIndex())
    return false;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  return llvm::all_of(maps,
                      [](AffineMap map) {
                        return map.getNumResults() > 0 &&
                               map.isProjectedPermutation();
                      }) &&
         llvm::all_of(llvm::seq(op.getNumLoops()), [&](unsigned loop) {
           return llvm::count_if(maps, [&](AffineMap map) {
                    return map.isFunctionOfDim(loop);
                  }) >= 2;
         });
}

llvm::Expected<VectorForm> proveVectorizable(LinalgOp op,
                                             ArrayRef<int64_t> sizes) {
  if (llvm::Error error = proveBodyLanewise(op, needsMasks(op, sizes)))
    return error;
  for (OpOperand &operand : op->getOpOperands())
    if (llvm::Error error = proveTransferable(op, operand))
      return error;
  if (llvm::Error error = proveResultsIndependent(op))
    return error;
  if (llvm::Error error = proveIterationsReorderable(op))
    return error;
  if (isa<linalg::ConvolutionOpInterface>(*op) || !hasPlainReductions(op) ||
      !op.getBlock()->getOps<tensor::ExtractOp>().empty() ||
      !llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
        return selectsLoops(op, operand);
      }))
    return VectorForm::Stepped;
  return isPlainContraction(op) ? VectorForm::Contraction
                                : VectorForm::Lanewise;
}

} // namespace mlir::assist
