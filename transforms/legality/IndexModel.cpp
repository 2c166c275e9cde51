#include "transforms/legality/IndexModel.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/legality/AffineMaps.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::assist {

using Cases = IndexModel::Cases;
using Exprs = ArrayRef<AffineExpr>;

constexpr size_t kMaxCases = 32;
/// Each product can double an expression, and each division its cases.
constexpr unsigned kMaxNodes = 128, kMaxDivisions = 6;
constexpr unsigned kMaxDepth = 24;
constexpr unsigned kMaxNeighbours = 24;

bool areEqual(AffineExpr a, AffineExpr b) {
  return a == b || simplified(a - b) == 0;
}

std::optional<int64_t> IndexModel::constantDifference(const Cases &a,
                                                      const Cases &b) {
  if (a.size() != 1 || b.size() != 1)
    return std::nullopt;
  auto constant =
      dyn_cast<AffineConstantExpr>(simplified(a[0].value - b[0].value));
  return constant ? std::optional(constant.getValue()) : std::nullopt;
}

/// The value whose shape `shaped` has by construction, or null.
static Value previousOfSameShape(Value shaped) {
  auto keepsShape = [](scf::ForOp loop, BlockArgument carried) {
    // It is enough to look through what this iteration does to the value.
    Value yielded = loop.getTiedLoopYieldedValue(carried)->get();
    while (yielded && yielded.getDefiningOp() &&
           loop->isAncestor(yielded.getDefiningOp()))
      yielded = previousOfSameShape(yielded);
    return yielded == carried;
  };
  if (auto argument = dyn_cast<BlockArgument>(shaped)) {
    Operation *owner = argument.getOwner()->getParentOp();
    if (auto forall = dyn_cast<scf::ForallOp>(owner))
      return forall.getTiedOpOperand(argument)->get();
    auto loop = dyn_cast<scf::ForOp>(owner);
    return loop && keepsShape(loop, argument)
               ? loop.getTiedLoopInit(argument)->get()
               : Value();
  }
  auto result = cast<OpResult>(shaped);
  if (auto loop = dyn_cast<scf::ForOp>(result.getOwner()))
    return previousOfSameShape(loop.getTiedLoopRegionIterArg(result));
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(result.getOwner()))
    return dps.getTiedOpOperand(result)->get();
  auto cast = dyn_cast<tensor::CastOp>(result.getOwner());
  return cast && cast.getSource().getType().hasRank() ? cast.getSource()
                                                      : Value();
}

Value shapeSource(Value shaped) {
  while (Value previous = previousOfSameShape(shaped))
    shaped = previous;
  return shaped;
}

/// Recognises constants, sizes, counters that start at one of these, and the
/// distance from a counter to its upper bound.
static bool isNonNegative(Value value) {
  auto loopOf = [](Value counter) {
    auto argument = dyn_cast<BlockArgument>(counter);
    auto loop =
        argument
            ? dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp())
            : LoopLikeOpInterface();
    bool counts =
        isa_and_present<scf::ForOp, scf::ForallOp>(loop.getOperation()) &&
        argument.getArgNumber() < loop.getLoopInductionVars()->size();
    return std::pair(counts ? loop : LoopLikeOpInterface(),
                     counts ? argument.getArgNumber() : 0);
  };
  if (auto constant = getConstantIntValue(value))
    return *constant >= 0;
  if (auto [loop, i] = loopOf(value); loop)
    return getConstantIntValue((*loop.getLoopLowerBounds())[i]).value_or(-1) >=
           0;
  if (auto rest = value.getDefiningOp<arith::SubIOp>())
    if (auto [loop, i] = loopOf(rest.getRhs()); loop)
      return isEqualConstantIntOrValue((*loop.getLoopUpperBounds())[i],
                                       rest.getLhs());
  return isa_and_present<ShapedDimOpInterface>(value.getDefiningOp());
}

bool IndexModel::isInScope(Value value) const {
  return llvm::any_of(scopes, [&](Operation *scope) {
    return scope->isAncestor(value.getParentBlock()->getParentOp());
  });
}

Cases IndexModel::symbolFor(Value value, int64_t dim) {
  auto [entry, isNew] = symbols.try_emplace({value, dim}, freshSymbols);
  freshSymbols += isNew;
  if (isInScope(value)) {
    varying.insert(entry->second);
    if (!firstUnmodelled)
      firstUnmodelled = value;
  }
  return substituted({{getAffineSymbolExpr(entry->second, context), {}}});
}

bool IndexModel::isExact(const Cases &cases) const {
  return llvm::none_of(varying, [&](unsigned symbol) {
    auto mentions = [&](AffineExpr expr) {
      return expr.isFunctionOfSymbol(symbol);
    };
    return llvm::any_of(cases, [&](const Case &one) {
      return mentions(one.value) || llvm::any_of(one.conditions, mentions);
    });
  });
}

Disjunction nonNegative(const Cases &cases) {
  Disjunction set;
  for (const IndexModel::Case &one : cases)
    set.emplace_back(one.conditions).push_back(one.value);
  return set;
}

SmallVector<Cases> IndexModel::termsOfMinimum(Operation *op) {
  SmallVector<Cases> terms;
  if (auto min = dyn_cast_if_present<affine::AffineMinOp>(op))
    for (unsigned i = 0; i < min.getMap().getNumResults(); ++i)
      terms.push_back(minimum(min.getMap().getSubMap(i), min.getOperands()));
  else if (isa_and_present<arith::MinSIOp>(op) &&
           op->getResultTypes()[0].isIndex())
    terms = {of(op->getOperand(0)), of(op->getOperand(1))};
  return terms;
}

Cases IndexModel::substituted(Cases cases) const {
  for (Case &one : cases) {
    one.value = one.value.replace(equalities);
    for (AffineExpr &condition : one.conditions)
      condition = condition.replace(equalities);
  }
  return cases;
}

Cases IndexModel::combine(ArrayRef<Cases> inputs,
                          function_ref<AffineExpr(Exprs)> function) {
  size_t total = 1;
  for (const Cases &input : inputs)
    total = std::min(total * input.size(), kMaxCases + 1);
  if (total > kMaxCases) {
    tooComplex = true;
    varying.insert(freshSymbols);
    return {{getAffineSymbolExpr(freshSymbols++, context), {}}};
  }
  Cases result;
  for (size_t number = 0; number < total; ++number) {
    SmallVector<AffineExpr> values;
    Case combined;
    size_t rest = number;
    for (const Cases &input : inputs) {
      const Case &chosen = input[rest % input.size()];
      rest /= input.size();
      values.push_back(chosen.value);
      llvm::append_range(combined.conditions, chosen.conditions);
    }
    combined.value = simplified(function(values));
    result.push_back(std::move(combined));
  }
  return result;
}

Cases IndexModel::extreme(ArrayRef<Cases> choices, bool least) {
  Cases best = choices.front();
  for (const Cases &choice : choices.drop_front()) {
    Cases next;
    for (const Case &a : best) {
      for (const Case &b : choice) {
        AffineExpr lead =
            simplified(least ? b.value - a.value : a.value - b.value);
        for (auto [value, condition] :
             {std::pair(a.value, lead),
              std::pair(b.value, simplified(-lead - 1))}) {
          auto constant = dyn_cast<AffineConstantExpr>(condition);
          if (constant && constant.getValue() < 0)
            continue;
          Case &added = next.emplace_back(Case{value, a.conditions});
          llvm::append_range(added.conditions, b.conditions);
          if (!constant)
            added.conditions.push_back(condition);
        }
      }
    }
    best = combine({next}, [](Exprs e) { return e[0]; });
  }
  return best;
}

Cases IndexModel::apply(AffineMap map, unsigned result,
                        ArrayRef<OpFoldResult> operands) {
  AffineExpr expr = map.getResult(result);
  SmallVector<Cases> inputs;
  for (auto [i, operand] : llvm::enumerate(operands)) {
    bool used = i < map.getNumDims()
                    ? expr.isFunctionOfDim(i)
                    : expr.isFunctionOfSymbol(i - map.getNumDims());
    inputs.push_back(used ? of(operand) : constant(0));
  }
  return combine(inputs, [&](Exprs values) {
    return expr.replaceDimsAndSymbols(values.take_front(map.getNumDims()),
                                      values.drop_front(map.getNumDims()));
  });
}

Cases IndexModel::minimum(AffineMap map, ValueRange operands) {
  return extreme(llvm::map_to_vector(llvm::seq(map.getNumResults()),
                                     [&](unsigned i) {
                                       return apply(
                                           map, i, getAsOpFoldResult(operands));
                                     }),
                 /*least=*/true);
}

Cases IndexModel::maximum(AffineMap map, ValueRange operands) {
  return extreme(llvm::map_to_vector(llvm::seq(map.getNumResults()),
                                     [&](unsigned i) {
                                       return apply(
                                           map, i, getAsOpFoldResult(operands));
                                     }),
                 /*least=*/false);
}

Cases IndexModel::compute(Value value) {
  Operation *op = value.getDefiningOp();
  auto flags =
      dyn_cast_if_present<arith::ArithIntegerOverflowFlagsInterface>(op);
  bool cannotWrap =
      value.getType().isIndex() || (flags && flags.hasNoSignedWrap());
  if (!op || !cannotWrap || depth > kMaxDepth)
    return symbolFor(value, -1);
  llvm::SaveAndRestore deeper(depth, depth + 1);
  auto both = [&] {
    return SmallVector<Cases>{of(op->getOperand(0)), of(op->getOperand(1))};
  };
  auto divisor = [&] {
    return getConstantIntValue(op->getOperand(1)).value_or(0);
  };
  // Signed division rounds towards zero: floor(max(x, 0)) + ceil(min(x, 0)).
  auto truncated = [&](bool remainder) {
    Cases cases;
    for (const Case &x : of(op->getOperand(0))) {
      for (bool negative : {false, true}) {
        AffineExpr quotient =
            negative ? x.value.ceilDiv(divisor()) : x.value.floorDiv(divisor());
        Case &added = cases.emplace_back(
            Case{remainder ? x.value - quotient * divisor() : quotient,
                 x.conditions});
        added.conditions.push_back(negative ? -x.value - 1 : x.value);
      }
    }
    return cases;
  };
  if (auto dim = dyn_cast<ShapedDimOpInterface>(op))
    if (auto index = getConstantIntValue(dim.getDimension());
        index && cast<ShapedType>(dim.getShapedValue().getType()).hasRank())
      return extent(dim.getShapedValue(), *index);
  if (auto affineOp = dyn_cast<affine::AffineApplyOp>(op))
    return apply(affineOp.getMap(), 0, getAsOpFoldResult(op->getOperands()));
  if (auto affineOp = dyn_cast<affine::AffineMinOp>(op))
    return minimum(affineOp.getMap(), op->getOperands());
  if (auto affineOp = dyn_cast<affine::AffineMaxOp>(op))
    return maximum(affineOp.getMap(), op->getOperands());
  if (isa<arith::IndexCastOp>(op) &&
      op->getOperand(0).getType().getIntOrFloatBitWidth() <= 64)
    return of(op->getOperand(0));
  if (isa<arith::AddIOp, index::AddOp>(op))
    return combine(both(), [](Exprs e) { return e[0] + e[1]; });
  if (isa<arith::SubIOp, index::SubOp>(op))
    return combine(both(), [](Exprs e) { return e[0] - e[1]; });
  if (isa<arith::ShLIOp>(op) && divisor() > 0 && divisor() < 32)
    return combine(both(),
                   [&](Exprs e) { return e[0] * (int64_t(1) << divisor()); });
  if (auto flat = dyn_cast<affine::AffineLinearizeIndexOp>(op)) {
    Cases sum = of(flat.getMultiIndex().front());
    for (auto [index, size] :
         llvm::zip(flat.getMultiIndex().drop_front(), flat.getEffectiveBasis()))
      sum = combine({sum, of(size), of(index)},
                    [](Exprs e) { return e[0] * e[1] + e[2]; });
    return sum;
  }
  if (isa<arith::MulIOp, index::MulOp>(op))
    return combine(both(), [](Exprs e) { return e[0] * e[1]; });
  if (isa<arith::MinSIOp, arith::MaxSIOp>(op))
    return extreme(both(), isa<arith::MinSIOp>(op));
  if (isa<arith::CeilDivSIOp>(op) && divisor() > 0)
    return combine(both(), [](Exprs e) { return e[0].ceilDiv(e[1]); });
  if (isa<arith::FloorDivSIOp>(op) && divisor() > 0)
    return combine(both(), [](Exprs e) { return e[0].floorDiv(e[1]); });
  if (isa<arith::DivSIOp, arith::RemSIOp>(op) && divisor() > 0 &&
      !isNonNegative(op->getOperand(0)))
    return truncated(isa<arith::RemSIOp>(op));
  // Unsigned operations agree with signed ones on values that are not negative.
  if (isa<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp, arith::MinUIOp,
          arith::DivSIOp, arith::RemSIOp>(op) &&
      llvm::all_of(op->getOperands(), isNonNegative)) {
    if (isa<arith::MinUIOp>(op))
      return extreme(both(), /*least=*/true);
    if (divisor() > 0)
      return combine(both(), [&](Exprs e) {
        return isa<arith::DivUIOp, arith::DivSIOp>(op)   ? e[0].floorDiv(e[1])
               : isa<arith::RemUIOp, arith::RemSIOp>(op) ? e[0] % e[1]
                                                         : e[0].ceilDiv(e[1]);
      });
  }
  return symbolFor(value, -1);
}

bool isManageable(const Cases &cases) {
  return cases.size() <= kMaxCases && llvm::all_of(cases, [](auto &one) {
           unsigned nodes = 0, divisions = 0;
           auto count = [&](AffineExpr part) {
             divisions += isDivision(part);
             return ++nodes > kMaxNodes || divisions > kMaxDivisions
                        ? WalkResult::interrupt()
                        : WalkResult::advance();
           };
           return !one.value.walk(count).wasInterrupted();
         });
}

Cases IndexModel::of(OpFoldResult operand) {
  if (auto number = getConstantIntValue(operand))
    return constant(*number);
  auto value = cast<Value>(operand);
  if (!known.contains(value)) {
    Cases cases = compute(value);
    known[value] = isManageable(cases) ? cases : symbolFor(value, -1);
  }
  return substituted(known[value]);
}

std::optional<Cases> IndexModel::computeExtent(Value shaped, int64_t dim) {
  using Result = std::optional<Cases>;
  if (!shaped.getDefiningOp() || depth > kMaxDepth)
    return std::nullopt;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  return llvm::TypeSwitch<Operation *, Result>(shaped.getDefiningOp())
      .Case([&](tensor::EmptyOp op) { return of(op.getMixedSizes()[dim]); })
      .Case([&](tensor::ExpandShapeOp op) {
        return of(op.getMixedOutputShape()[dim]);
      })
      .Case<memref::AllocOp, memref::AllocaOp, memref::ReinterpretCastOp>(
          [&](auto op) { return of(op.getMixedSizes()[dim]); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>([&](auto op) {
        llvm::SmallBitVector kept = ~op.getDroppedDims();
        return of(op.getMixedSizes()[*std::next(kept.set_bits_begin(), dim)]);
      })
      .Case([&](tensor::PadOp op) {
        return combine({extent(op.getSource(), dim),
                        of(op.getMixedLowPad()[dim]),
                        of(op.getMixedHighPad()[dim])},
                       [](Exprs e) { return e[0] + e[1] + e[2]; });
      })
      .Default([](Operation *) { return std::nullopt; });
}

Cases IndexModel::extent(Value shaped, int64_t dim) {
  for (Value next = shaped; next; next = previousOfSameShape(next)) {
    shaped = next;
    auto type = cast<ShapedType>(shaped.getType());
    if (dim < 0 || dim >= type.getRank())
      return symbolFor(shaped, -2);
    if (!type.isDynamicDim(dim))
      return constant(type.getDimSize(dim));
  }
  std::optional<Cases> computed = computeExtent(shaped, dim);
  return computed ? *computed : symbolFor(shaped, dim);
}

void IndexModel::equate(const Cases &a, const Cases &b) {
  if (a.size() != 1 || b.size() != 1)
    return;
  AffineExpr from = a[0].value.replace(equalities),
             to = b[0].value.replace(equalities);
  if (!isa<AffineSymbolExpr>(from))
    std::swap(from, to);
  auto symbol = dyn_cast<AffineSymbolExpr>(from);
  if (!symbol || to.isFunctionOfSymbol(symbol.getPosition()))
    return;
  for (auto &entry : equalities)
    entry.second = entry.second.replace(from, to);
  equalities[from] = to;
}

void IndexModel::assumeShapesAgreeAround(Operation *op) {
  // Ops of one block all run, so each one's requirements hold for the others.
  llvm::SetVector<Operation *> neighbours;
  neighbours.insert(op);
  auto visit = [&](Operation *other) {
    if (isa_and_present<linalg::LinalgOp>(other) &&
        other->getBlock() == op->getBlock() &&
        neighbours.size() < kMaxNeighbours)
      neighbours.insert(other);
  };
  for (size_t i = 0; i < neighbours.size(); ++i) {
    llvm::for_each(neighbours[i]->getUsers(), visit);
    for (Value operand : neighbours[i]->getOperands())
      visit(operand.getDefiningOp());
    auto linalgOp = dyn_cast<linalg::LinalgOp>(neighbours[i]);
    if (!linalgOp || !linalgOp.hasDynamicShape())
      continue;
    for (unsigned loop = 0; loop < linalgOp.getNumLoops(); ++loop) {
      SmallVector<std::pair<Value, unsigned>> dims;
      linalgOp.mapIterationSpaceDimToAllOperandDims(loop, dims);
      for (auto [operand, dim] : llvm::drop_begin(dims, !dims.empty()))
        equate(extent(operand, dim), extent(dims[0].first, dims[0].second));
    }
  }
}

} // namespace mlir::assist
