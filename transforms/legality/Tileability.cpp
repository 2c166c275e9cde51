#include "transforms/legality/Tileability.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/legality/Combiners.h"
#include "transforms/legality/Dependences.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using linalg::LinalgOp;
using llvm::SmallBitVector;

bool involvesAny(AffineExpr expr, const SmallBitVector &loops) {
  return llvm::any_of(loops.set_bits(), [&](unsigned loop) {
    return expr.isFunctionOfDim(loop);
  });
}

bool isAscendingSum(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary) {
    auto constant = dyn_cast<AffineConstantExpr>(expr);
    return !constant || constant.getValue() >= 0;
  }
  return (expr.getKind() == AffineExprKind::Add ||
          expr.getKind() == AffineExprKind::Mul) &&
         expr.isPureAffine() && isAscendingSum(binary.getLHS()) &&
         isAscendingSum(binary.getRHS());
}

bool isWinogradTransform(Operation *op) {
  return isa<linalg::WinogradFilterTransformOp,
             linalg::WinogradInputTransformOp,
             linalg::WinogradOutputTransformOp>(op);
}

llvm::Error proveOperandsTileable(Operation *op, const SmallBitVector &tiled) {
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op);
      softmax && tiled[softmax.getDimension()])
    return refuse(
        "{0} needs all of dimension {1} to normalize it; `decompose` it first",
        describe(op), softmax.getDimension());
  if (auto pad = dyn_cast<tensor::PadOp>(op);
      pad && !pad.getConstantPaddingValue())
    return refuse("{0} pads with a value that depends on the position",
                  describe(op));
  if (isa<tensor::PadOp>(op) && declaresEffects(op))
    return refuse("the body of {0} has effects, which its tiles would not keep",
                  describe(op));
  if (isWinogradTransform(op) && (tiled[0] || tiled[1]))
    return refuse("{0} needs all of its first two loops at once", describe(op));
  if (isWinogradTransform(op) &&
      llvm::any_of(op->getOperandTypes(), [](Type type) {
        return !cast<ShapedType>(type).hasStaticShape();
      }))
    return refuse("MLIR tiles {0} only if its sizes are static", describe(op));
  auto linalgOp = dyn_cast<LinalgOp>(op);
  if (!linalgOp)
    return llvm::Error::success();
  if (!isa<linalg::GenericOp>(op) && linalgOp.hasIndexSemantics())
    return refuse(
        "{0} has no way to say where its tile starts; `generalize` it first",
        describe(op));
  if (llvm::Error error = proveInitIsCopied(linalgOp))
    return error;
  if (llvm::Error error =
          proveUpdateStaysInPlace(linalgOp, /*keepsItPlain=*/true))
    return error;
  if (tiled.any() && llvm::is_contained(linalgOp.getStaticLoopRanges(), 0))
    return refuse("{0} has a loop of size 0, so there is nothing to tile",
                  describe(op));
  for (OpOperand &operand : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(operand.get().getType());
    for (AffineExpr expr :
         linalgOp.getMatchingIndexingMap(&operand).getResults()) {
      if (!involvesAny(expr, tiled))
        continue;
      std::string index;
      llvm::raw_string_ostream(index) << expr;
      if (!isAscendingSum(expr))
        return refuse("{0} indexes {1} with `{2}`, which does not simply shift "
                      "from tile to tile",
                      describe(op), describe(operand.get()), index);
      if (type && type.getEncoding())
        return refuse("{0} has an encoding, which a slice may not support",
                      describe(operand.get()));
      if (auto memref = dyn_cast<MemRefType>(operand.get().getType());
          memref && !memref.isStrided())
        return refuse("{0} has a layout without known strides, so it has no "
                      "subviews",
                      describe(operand.get()));
      if (linalgOp.isDpsInit(&operand) && !isa<AffineDimExpr>(expr))
        return refuse(
            "{0} writes {1} at `{2}`, so its tiles would overlap or leave gaps",
            describe(op), describe(operand.get()), index);
    }
  }
  return llvm::Error::success();
}

static AffineMap resultMap(LinalgOp op, unsigned index) {
  return op.getMatchingIndexingMap(op.getDpsInitOperand(index));
}

SmallBitVector tiledLoopsReducing(LinalgOp op, unsigned index,
                                  const SmallBitVector &tiled) {
  SmallBitVector reducing = tiled;
  for (AffineExpr expr : resultMap(op, index).getResults())
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      reducing.reset(dim.getPosition());
  return reducing;
}

bool isOrderFreeUpdate(Value partial, Value updated) {
  // A partial sum in another order might overflow.
  auto flags =
      updated.getDefiningOp<arith::ArithIntegerOverflowFlagsInterface>();
  return isExactReduction(partial, updated) &&
         !(flags && (flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap()));
}

bool keepsReductionOrder(LinalgOp op, unsigned index,
                         ArrayRef<int64_t> tileSizes, ArrayRef<int64_t> order) {
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  SmallBitVector reducing =
      tiledLoopsReducing(op, index, SmallBitVector(extents.size(), true));
  // The terms are met by the loops over tiles, and then those within a tile.
  // That is the old order if it lists the reduction loops in ascending order.
  SmallVector<int64_t> met;
  for (int64_t loop : order)
    if (reducing[loop] && tileSizes[loop] != 0 && extents[loop] != 1)
      met.push_back(loop);
  for (unsigned loop : reducing.set_bits())
    if (tileSizes[loop] != 1 && extents[loop] != 1)
      met.push_back(loop);
  return llvm::is_sorted(met) ||
         isOrderFreeUpdate(op.getRegionOutputArgs()[index],
                           op.getBlock()->getTerminator()->getOperand(index));
}

llvm::Error proveOutputsApart(Operation *op) {
  auto dps = dyn_cast<DestinationStyleOpInterface>(op);
  auto linalgOp = dyn_cast<LinalgOp>(op);
  SmallVector<Access> accesses;
  for (OpOperand &operand : op->getOpOperands()) {
    bool isMemref = isa<BaseMemRefType>(operand.get().getType()),
         writes = !dps || dps.isDpsInit(&operand);
    if (isMemref ? writes && selfOverlapOf(operand.get()) == Overlap::Visible
                 : mayWriteElementTwice(operand))
      return refuse("different indices of {0} may be the same element, whose "
                    "writes would change their order",
                    describe(operand.get()));
    if (isMemref)
      accesses.push_back(
          {op, operand.get(), writes,
           linalgOp ? linalgOp.getMatchingIndexingMap(&operand) : AffineMap()});
  }
  const Access *shared = llvm::find_if(accesses, [&](const Access &output) {
    return output.writes && llvm::any_of(accesses, [&](const Access &other) {
             return &other != &output &&
                    overlapOf(output, other) == Overlap::Visible;
           });
  });
  if (shared == accesses.end())
    return llvm::Error::success();
  if (!linalgOp)
    return refuse("{0} may overlap another operand of {1}",
                  describe(shared->buffer), describe(op));
  Dependences dependences(op, std::move(accesses), Overlap::Unseen);
  return dependences
      .proveNoneReversed([&](const Access &first, const Access &second) {
        Disjunction later;
        // An output meets itself only as a reduction does.
        for (unsigned loop = 0;
             &first != &second && loop < linalgOp.getNumLoops(); ++loop)
          later.push_back({dependences.advance(op, loop) - 1});
        return later;
      })
      .takeError();
}

llvm::Error proveIterationsReorderable(LinalgOp op) {
  for (Operation &nested : *op.getBlock())
    if (mayWrite(&nested) ||
        (!op.hasPureTensorSemantics() && declaresEffects(&nested)))
      return refuse(
          "the body of {0} has memory effects, whose order would change",
          describe(op));
  return proveOutputsApart(op);
}

llvm::Error proveLoopOrderLegal(LinalgOp op, ArrayRef<int64_t> order) {
  if (llvm::is_sorted(order))
    return llvm::Error::success();
  for (auto [index, init] : llvm::enumerate(op.getDpsInits()))
    if (!keepsReductionOrder(op, index, SmallVector<int64_t>(order.size(), 1),
                             order))
      return refuse(
          "the reduction into {0} would meet its terms in another order",
          describe(init));
  return proveIterationsReorderable(op);
}

llvm::Expected<SmallVector<int64_t>> completeOrder(ArrayRef<int64_t> order,
                                                   int64_t loops) {
  SmallVector<int64_t> complete(order);
  for (int64_t loop : order)
    if (loop >= loops || llvm::count(order, loop) > 1)
      return badRequest("option \"order\" must list different loops below {0}",
                        loops);
  for (int64_t loop = 0; loop < loops; ++loop)
    if (!llvm::is_contained(order, loop))
      complete.push_back(loop);
  return complete;
}

bool writesEachElementOnce(LinalgOp op, unsigned index) {
  AffineMap map = resultMap(op, index);
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
      !map.isPermutation())
    return false;
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  for (auto [expr, size] :
       llvm::zip(map.getResults(), op.getShape(op.getDpsInitOperand(index))))
    if (isa<AffineConstantExpr>(expr) && size != 1)
      return false;
  return llvm::all_of(llvm::seq(map.getNumDims()), [&](unsigned loop) {
    return map.isFunctionOfDim(loop) || extents[loop] == 1;
  });
}

bool bodyReads(LinalgOp op, OpOperand &operand) {
  return !op.getMatchingBlockArgument(&operand).use_empty();
}

llvm::Error proveInitIsCopied(LinalgOp op) {
  for (OpOperand &init : op.getDpsInitsMutable())
    if (isa<TensorType>(init.get().getType()) && bodyReads(op, init) &&
        !op.payloadUsesValueFromOperand(&init))
      return refuse("{0} reads its output {1}, which MLIR's bufferizer "
                    "overlooks in a {2}; `generalize` it first",
                    describe(op), describe(init.get()),
                    op->getName().getStringRef());
  return llvm::Error::success();
}

bool resultReads(LinalgOp op, unsigned index, OpOperand &operand) {
  Operation *yield = op.getBlock()->getTerminator();
  llvm::SetVector<Value> reached;
  reached.insert(op.getMatchingBlockArgument(&operand));
  for (size_t i = 0; i < reached.size(); ++i)
    for (Operation *user : reached[i].getUsers())
      reached.insert_range(
          op.getBlock()->findAncestorOpInBlock(*user)->getResults());
  return reached.contains(yield->getOperand(index));
}

} // namespace mlir::assist
