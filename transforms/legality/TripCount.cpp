#include "transforms/legality/TripCount.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/IndexModel.h"

namespace mlir::assist {

bool isCountedLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}

bool isBoundedLoop(Operation *op) {
  return isCountedLoop(op) ||
         isa<scf::ForallOp, scf::ParallelOp, affine::AffineParallelOp>(op);
}

bool haveSameIterations(Operation *a, Operation *b) {
  if (a->getName() != b->getName())
    return false;
  IndexModel model(a->getContext());
  auto areSame = [](const IndexModel::Cases &x, const IndexModel::Cases &y) {
    return llvm::equal(x, y, [](auto &one, auto &other) {
      return areEqual(one.value, other.value) &&
             one.conditions == other.conditions;
    });
  };
  if (auto first = dyn_cast<scf::ForOp>(a)) {
    auto second = cast<scf::ForOp>(b);
    Type type = first.getStep().getType();
    return first.getUnsignedCmp() == second.getUnsignedCmp() &&
           type == second.getStep().getType() &&
           llvm::equal(a->getOperands().take_front(3),
                       b->getOperands().take_front(3), [&](Value x, Value y) {
                         auto constant = exactConstant(first, x);
                         return x == y ||
                                (constant
                                     ? constant == exactConstant(second, y)
                                     : type.isIndex() &&
                                           areSame(model.of(x), model.of(y)));
                       });
  }
  auto lower = [&](affine::AffineForOp loop) {
    return model.maximum(loop.getLowerBoundMap(), loop.getLowerBoundOperands());
  };
  auto upper = [&](affine::AffineForOp loop) {
    return model.minimum(loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  };
  auto first = cast<affine::AffineForOp>(a),
       second = cast<affine::AffineForOp>(b);
  return first.getStepAsInt() == second.getStepAsInt() &&
         areSame(lower(first), lower(second)) &&
         areSame(upper(first), upper(second));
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

std::pair<IntegerSet, SmallVector<Value>>
runCondition(affine::AffineForOp loop) {
  AffineMap lower = loop.getLowerBoundMap(), upper = loop.getUpperBoundMap();
  ValueRange from = loop.getLowerBoundOperands(),
             to = loop.getUpperBoundOperands();
  unsigned dims = lower.getNumDims() + upper.getNumDims();
  SmallVector<Value> operands;
  for (ValueRange part :
       {from.take_front(lower.getNumDims()), to.take_front(upper.getNumDims()),
        from.drop_front(lower.getNumDims()), to.drop_front(upper.getNumDims())})
    llvm::append_range(operands, part);
  upper =
      upper.shiftDims(lower.getNumDims()).shiftSymbols(lower.getNumSymbols());
  SmallVector<AffineExpr> constraints;
  for (AffineExpr start : lower.getResults())
    for (AffineExpr end : upper.getResults())
      constraints.push_back(simplified(end - start - 1));
  IntegerSet set =
      IntegerSet::get(dims, operands.size() - dims, constraints,
                      SmallVector<bool>(constraints.size(), false));
  affine::canonicalizeSetAndOperands(&set, &operands);
  return {set, operands};
}

/// Whether the loop stands in an `if` that tests just that it runs.
static bool isGuarded(Operation *op) {
  Operation *guard = op->getParentOp();
  if (op->getParentRegion()->getRegionNumber() != 0)
    return false;
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    auto [set, operands] = runCondition(loop);
    auto test = dyn_cast<affine::AffineIfOp>(guard);
    return test && test.getIntegerSet() == set &&
           llvm::equal(test.getOperands(), operands);
  }
  auto loop = cast<scf::ForOp>(op);
  auto test = isa<scf::IfOp>(guard)
                  ? guard->getOperand(0).getDefiningOp<arith::CmpIOp>()
                  : nullptr;
  auto compares = [&](Value lhs, Value rhs, arith::CmpIPredicate ifSigned,
                      arith::CmpIPredicate ifUnsigned) {
    return test && test.getLhs() == lhs && test.getRhs() == rhs &&
           test.getPredicate() ==
               (loop.getUnsignedCmp() ? ifUnsigned : ifSigned);
  };
  using enum arith::CmpIPredicate;
  return compares(loop.getLowerBound(), loop.getUpperBound(), slt, ult) ||
         compares(loop.getUpperBound(), loop.getLowerBound(), sgt, ugt);
}

bool surelyRuns(Operation *op) {
  if (isCountedLoop(op)) {
    std::optional<int64_t> span = staticSpan(op);
    return span ? *span > 0 : isGuarded(op);
  }
  if (auto parallel = dyn_cast<affine::AffineParallelOp>(op)) {
    auto ranges = parallel.getConstantRanges();
    return ranges &&
           llvm::all_of(*ranges, [](int64_t size) { return size > 0; });
  }
  auto loop = cast<LoopLikeOpInterface>(op);
  auto lowers = getConstantIntValues(*loop.getLoopLowerBounds()),
       uppers = getConstantIntValues(*loop.getLoopUpperBounds());
  return lowers && uppers && llvm::equal(*lowers, *uppers, std::less<>());
}

} // namespace mlir::assist
