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
    if (isa<tensor::ExtractOp>(nested))
      return refuse("{0} gathers from a tensor", describe(&nested));
    if (!runsLanewise(&nested))
      return refuse("{0} has no form that works on vectors", describe(&nested));
    if (masked && !isa<linalg::IndexOp>(nested) && !isSafeToSpeculate(&nested))
      return refuse("{0} could trap in a lane that is masked off",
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

/// Vector code combines all the terms at once, so there is no running value.
static llvm::Error proveResultsIndependent(LinalgOp op) {
  bool reduces = op.getNumReductionLoops() > 0;
  for (auto [index, init] : llvm::enumerate(op.getDpsInitsMutable())) {
    if (reduces ? !reducedTerm(op, index) : !writesEachElementOnce(op, index))
      return refuse("{0} is not a plain reduction", describe(init.get()));
    AffineMap map = op.getMatchingIndexingMap(&init);
    for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
      if (map.isFunctionOfDim(loop) !=
          (iterator == utils::IteratorType::parallel))
        return refuse("the iterator types of {0} do not match its output",
                      describe(op));
  }
  return llvm::Error::success();
}

static llvm::Error proveMapsSelectLoops(LinalgOp op) {
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
      return refuse("{0} indexes {1} with other than distinct loops",
                    describe(op), describe(operand.get()));
    // No mask covers this index, although the op may have no iteration.
    for (auto [expr, size] : llvm::zip(map.getResults(), op.getShape(&operand)))
      if (isa<AffineConstantExpr>(expr) && ShapedType::isDynamic(size))
        return refuse("{0} takes element 0 of a dimension of {1} that may be "
                      "empty",
                      describe(op), describe(operand.get()));
  }
  return llvm::Error::success();
}

/// The two values that `term` multiplies, if the body adds their product.
static std::optional<std::array<Value, 2>> factorsOf(OpOperand &term) {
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
  auto factors = factorsOf(*reducedTerm(op, 0));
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

/// What `value` is converted from by one of `Casts`, or else `value`.
template <typename... Casts> static Value before(Value value) {
  Operation *op = value.getDefiningOp();
  return isa_and_present<Casts...>(op) ? op->getOperand(0) : value;
}

/// Upstream builds a convolution's body anew: it widens both inputs as signed,
/// multiplies and adds. Of a pooling's body it keeps the cast and the combiner.
static llvm::Error proveConvolutionPlain(LinalgOp op, ArrayRef<int64_t> sizes) {
  using namespace linalg;
  bool pools = isa<PoolingNwcSumOp, PoolingNwcMaxOp, PoolingNwcMaxUnsignedOp,
                   PoolingNwcMinOp, PoolingNwcMinUnsignedOp, PoolingNcwSumOp,
                   PoolingNcwMaxOp>(op);
  if (!pools &&
      !isa<Conv1DOp, Conv1DNwcWcfOp, Conv1DNcwFcwOp, DepthwiseConv1DNwcWcOp>(
          op))
    return refuse("MLIR has no vector form for {0}", op->getName());
  OpOperand &term = *reducedTerm(op, 0);
  if (pools) {
    // The cast loses its attributes.
    auto truncation = term.get().getDefiningOp<arith::TruncFOp>();
    if (before<CastOpInterface>(term.get()) != op.getBlock()->getArgument(0) ||
        (truncation && truncation.getRoundingmode()))
      return refuse("{0} pools other than the elements of {1}", describe(op),
                    describe(op->getOperand(0)));
  } else {
    auto narrow = before<arith::ExtSIOp, arith::ExtFOp, arith::SIToFPOp>;
    auto factors = factorsOf(term);
    if (!factors || term.get().getType().isIndex() ||
        !areTheInputs(op, {narrow((*factors)[0]), narrow((*factors)[1])}))
      return refuse("{0} does not add the products of its inputs, as they are "
                    "or widened with their sign",
                    describe(op));
  }
  // Upstream masks nothing but the channels of this one op.
  if (needsMasks(op, sizes) &&
      !(isa<DepthwiseConv1DNwcWcOp>(op) &&
        llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
          ArrayRef<int64_t> shape = op.getShape(&operand);
          return ShapedType::isStaticShape(shape.drop_back());
        })))
    return refuse("{0} is a convolution, whose loops must fill their vectors",
                  describe(op));
  return llvm::Error::success();
}

llvm::Expected<VectorForm> proveVectorizable(LinalgOp op,
                                             ArrayRef<int64_t> sizes) {
  if (llvm::Error error = proveBodyLanewise(op, needsMasks(op, sizes)))
    return error;
  for (OpOperand &operand : op->getOpOperands())
    if (llvm::Error error = proveTransferable(op, operand))
      return error;
  for (OpOperand &operand : op->getOpOperands())
    if (op.getRank(&operand) > op.getNumLoops() &&
        op.getMatchingIndexingMap(&operand).getNumOfZeroResults() > 0)
      return refuse("{0} has more dimensions than {1} has loops; drop the unit "
                    "dimensions first",
                    describe(operand.get()), describe(op));
  if (llvm::Error error = proveResultsIndependent(op))
    return error;
  if (llvm::Error error = proveIterationsReorderable(op))
    return error;
  if (isa<linalg::ConvolutionOpInterface>(*op)) {
    if (llvm::Error error = proveConvolutionPlain(op, sizes))
      return error;
    return VectorForm::Convolution;
  }
  if (llvm::Error error = proveMapsSelectLoops(op))
    return error;
  return isPlainContraction(op) ? VectorForm::Contraction
                                : VectorForm::Lanewise;
}

} // namespace mlir::assist
