#include "transforms/legality/LinearIndices.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/IntegerSets.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::assist {

using MaybeIndex = std::optional<LinearIndex>;

constexpr unsigned kMaxDepth = 24;

bool LinearIndices::isInvariant(Value value) {
  if (!nest->isAncestor(value.getParentBlock()->getParentOp()))
    return true;
  if (auto found = invariant.find(value); found != invariant.end())
    return found->second;
  Operation *op = value.getDefiningOp();
  bool is = op && isSafeToSpeculate(op) &&
            llvm::all_of(op->getOperands(),
                         [&](Value operand) { return isInvariant(operand); });
  return invariant[value] = is;
}

/// Small enough that sums and products of two do not overflow.
static std::optional<int64_t> smallConstant(const LinearIndex &index) {
  auto constant = dyn_cast<AffineConstantExpr>(index.offset);
  return constant && index.weights.empty() &&
                 llvm::isInt<32>(constant.getValue())
             ? std::optional(constant.getValue())
             : std::nullopt;
}

/// `sum + term * factor`.
static MaybeIndex addScaled(LinearIndex sum, const LinearIndex &term,
                            int64_t factor) {
  sum.offset = simplified(sum.offset + term.offset * factor);
  for (auto [axis, weight] : term.weights) {
    int64_t total = sum.weights[axis] += weight * factor;
    if (!llvm::isInt<32>(total))
      return std::nullopt;
    if (total == 0)
      sum.weights.erase(axis);
  }
  return sum;
}

static MaybeIndex combine(AffineExprKind kind, MaybeIndex a, MaybeIndex b) {
  if (!a || !b)
    return std::nullopt;
  if (kind == AffineExprKind::Add)
    return addScaled(*a, *b, 1);
  if (kind == AffineExprKind::Mul && smallConstant(*a))
    std::swap(a, b);
  std::optional<int64_t> constant = smallConstant(*b);
  if (constant && kind == AffineExprKind::Mul)
    return addScaled({a->offset * 0}, *a, *constant);
  if (constant > 0 && a->weights.empty())
    return LinearIndex{getAffineBinaryOpExpr(kind, a->offset, b->offset)};
  return std::nullopt;
}

MaybeIndex LinearIndices::of(AffineExpr expr, AffineMap map,
                             ArrayRef<OpFoldResult> operands) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return of(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return of(operands[map.getNumDims() + symbol.getPosition()]);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return LinearIndex{expr};
  MaybeIndex left = of(binary.getLHS(), map, operands);
  return combine(expr.getKind(), left, of(binary.getRHS(), map, operands));
}

MaybeIndex LinearIndices::lookThrough(Operation *op) {
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op)) {
    // Nested divisions could make the offset grow without limit.
    AffineExpr expr = apply.getMap().getResult(0);
    bool divides = false;
    expr.walk([&](AffineExpr part) { divides |= isDivision(part); });
    return divides
               ? std::nullopt
               : of(expr, apply.getMap(), getAsOpFoldResult(op->getOperands()));
  }
  Type type = op->getResult(0).getType();
  if (isa<arith::IndexCastOp>(op) && type.isIndex() &&
      op->getOperand(0).getType().getIntOrFloatBitWidth() <= 64)
    return of(op->getOperand(0));
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) ||
      !(type.isIndex() ||
        cast<arith::ArithIntegerOverflowFlagsInterface>(op).hasNoSignedWrap()))
    return std::nullopt;
  MaybeIndex a = of(op->getOperand(0)), b = of(op->getOperand(1));
  if (isa<arith::SubIOp>(op))
    return a && b ? addScaled(*a, *b, -1) : std::nullopt;
  return combine(
      isa<arith::AddIOp>(op) ? AffineExprKind::Add : AffineExprKind::Mul, a, b);
}

MaybeIndex LinearIndices::of(OpFoldResult operand) {
  MLIRContext *context = nest->getContext();
  if (auto constant = getConstantIntValue(operand))
    return LinearIndex{getAffineConstantExpr(*constant, context)};
  auto value = cast<Value>(operand);
  if (auto found = known.find(value); found != known.end())
    return found->second;
  MaybeIndex index;
  if (Operation *op = value.getDefiningOp(); op && depth < kMaxDepth) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    index = lookThrough(op);
  }
  if (!index && isInvariant(value)) {
    index = {getAffineSymbolExpr(symbols.size(), context)};
    symbols.push_back(value);
  }
  return known[value] = index;
}

} // namespace mlir::assist
