#include "transforms/legality/Alignment.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::assist {

using Known = DenseMap<Value, bool>;

static bool isMultipleOf(OpFoldResult index, int64_t factor, Known &known);

static bool isComputedMultiple(Value value, int64_t factor, Known &known) {
  auto isMultiple = [&](OpFoldResult part) {
    return isMultipleOf(part, factor, known);
  };
  if (auto product = value.getDefiningOp<arith::MulIOp>())
    return isMultiple(product.getLhs()) || isMultiple(product.getRhs());
  if (auto sum = value.getDefiningOp<arith::AddIOp>())
    return isMultiple(sum.getLhs()) && isMultiple(sum.getRhs());
  if (auto apply = value.getDefiningOp<affine::AffineApplyOp>()) {
    AffineMap map = apply.getAffineMap();
    SmallVector<AffineExpr> scaled;
    for (auto [i, operand] : llvm::enumerate(apply.getMapOperands()))
      scaled.push_back(getAffineDimExpr(i, map.getContext()) *
                       (isMultiple(operand) ? factor : 1));
    AffineExpr result = map.getResult(0).replaceDimsAndSymbols(
        ArrayRef(scaled).take_front(map.getNumDims()),
        ArrayRef(scaled).drop_front(map.getNumDims()));
    // `AffineExpr::isMultipleOf` would take 4x floordiv 8 for a multiple of 4.
    return result.getLargestKnownDivisor() % factor == 0;
  }
  auto loop =
      dyn_cast<LoopLikeOpInterface>(value.getParentBlock()->getParentOp());
  if (!loop)
    return false;
  auto counters = loop.getLoopInductionVars();
  auto starts = loop.getLoopLowerBounds(), steps = loop.getLoopSteps();
  if (counters && starts && steps)
    for (auto [counter, start, step] : llvm::zip(*counters, *starts, *steps))
      if (counter == value)
        return isMultiple(start) && isMultiple(step);
  return false;
}

static bool isMultipleOf(OpFoldResult index, int64_t factor, Known &known) {
  constexpr unsigned kMaxValues = 256;
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return *constant % factor == 0;
  auto value = cast<Value>(index);
  if (known.size() < kMaxValues && known.try_emplace(value, false).second) {
    bool isMultiple = isComputedMultiple(value, factor, known);
    known[value] = isMultiple;
  }
  return known.lookup(value);
}

bool isMultipleOf(OpFoldResult index, int64_t factor) {
  Known known;
  return factor == 1 || isMultipleOf(index, factor, known);
}

} // namespace mlir::assist
