#include "transforms/legality/TripCount.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/legality/IndexModel.h"

namespace mlir::assist {

bool isCountedLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}

bool hasWideCounter(scf::ForOp loop) {
  Type type = loop.getInductionVar().getType();
  return type.isIndex() || type.getIntOrFloatBitWidth() >= 64;
}

std::optional<APInt> exactConstant(scf::ForOp loop, Value value) {
  APInt constant;
  if (!matchPattern(value, m_ConstantInt(&constant)))
    return std::nullopt;
  unsigned width = constant.getBitWidth() + 128;
  return loop.getUnsignedCmp() ? constant.zext(width) : constant.sext(width);
}

std::optional<int64_t> staticStep(Operation *loop) {
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(loop))
    return affineLoop.getStepAsInt();
  auto forOp = cast<scf::ForOp>(loop);
  std::optional<APInt> step = exactConstant(forOp, forOp.getStep());
  return step && step->isStrictlyPositive() ? step->trySExtValue()
                                            : std::nullopt;
}

static std::optional<int64_t> spanOf(scf::ForOp loop) {
  auto lower = exactConstant(loop, loop.getLowerBound());
  auto upper = exactConstant(loop, loop.getUpperBound());
  if (lower && upper)
    return (*upper - *lower).trySExtValue();
  if (loop.getInductionVar().getType().isIndex() && !loop.getUnsignedCmp()) {
    IndexModel model(loop.getContext());
    return IndexModel::constantDifference(model.of(loop.getUpperBound()),
                                          model.of(loop.getLowerBound()));
  }
  auto sum = loop.getUpperBound().getDefiningOp<arith::AddIOp>();
  if (!sum || sum.getLhs() != loop.getLowerBound() ||
      !(loop.getUnsignedCmp() ? sum.hasNoUnsignedWrap()
                              : sum.hasNoSignedWrap() || hasWideCounter(loop)))
    return std::nullopt;
  auto distance = exactConstant(loop, sum.getRhs());
  return distance ? distance->trySExtValue() : std::nullopt;
}

static std::optional<int64_t> spanOf(affine::AffineForOp loop) {
  IndexModel model(loop.getContext());
  return IndexModel::constantDifference(
      model.minimum(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
      model.maximum(loop.getLowerBoundMap(), loop.getLowerBoundOperands()));
}

std::optional<int64_t> staticSpan(Operation *loop) {
  auto forOp = dyn_cast<scf::ForOp>(loop);
  return forOp ? spanOf(forOp) : spanOf(cast<affine::AffineForOp>(loop));
}

std::optional<uint64_t> staticTripCount(Operation *loop) {
  std::optional<int64_t> span = staticSpan(loop);
  if (span && *span <= 0)
    return 0;
  std::optional<int64_t> step = staticStep(loop);
  if (!span || !step)
    return std::nullopt;
  return (*span - 1) / *step + 1;
}

} // namespace mlir::assist
