// Collects linear facts about the values that a size is computed from, and asks
// a simplex for its extremes. Upstream's ValueBounds takes a splat's value for
// its size, and bounds the result of a loop that does not run too low.

#include "transforms/legality/LoopSizeBounds.h"
#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Analysis/Presburger/Simplex.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/legality/IndexModel.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

/// A dimension of a shaped value, or with `kItself`, an index value.
using Quantity = std::pair<Value, int64_t>;
constexpr int64_t kItself = -1;

/// The cost grows with the cube of the number of values that are looked into.
constexpr unsigned kMaxValues = 64;

static std::optional<Quantity> measuredBy(Value size) {
  auto op = size.getDefiningOp<ShapedDimOpInterface>();
  if (!op)
    return std::nullopt;
  auto type = cast<ShapedType>(op.getShapedValue().getType());
  std::optional<int64_t> dim = getConstantIntValue(op.getDimension());
  if (!dim || !type.hasRank() || *dim < 0 || *dim >= type.getRank())
    return std::nullopt;
  return Quantity(op.getShapedValue(), *dim);
}

/// What an earlier value's size is known to be equal to, if anything.
static std::optional<Quantity> copiedFrom(Value value, int64_t dim) {
  if (dim == kItself)
    return measuredBy(value);
  auto type = cast<ShapedType>(value.getType());
  if (!type.isDynamicDim(dim))
    return std::nullopt;
  using Result = std::optional<Quantity>;
  auto given = [&](ValueRange sizes) {
    return Quantity(sizes[type.getDynamicDimIndex(dim)], kItself);
  };
  auto sameAs = [&](Value other) -> Result {
    if (other == value || !cast<ShapedType>(other.getType()).hasRank())
      return std::nullopt;
    return Quantity(other, dim);
  };
  if (!value.getDefiningOp())
    return sameAs(shapeSource(value));
  return llvm::TypeSwitch<Operation *, Result>(value.getDefiningOp())
      .Case<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp>(
          [&](auto op) { return given(op.getDynamicSizes()); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>([&](auto op) -> Result {
        if (op.getSizes().size() != type.getNumDynamicDims())
          return std::nullopt;
        return given(op.getSizes());
      })
      // One step at a time, since a type on the way may be static.
      .Case<tensor::CastOp, memref::CastOp>(
          [&](auto op) { return sameAs(op.getSource()); })
      .Case([&](DestinationStyleOpInterface op) {
        return sameAs(op.getTiedOpOperand(cast<OpResult>(value))->get());
      })
      .Default([&](Operation *) { return sameAs(shapeSource(value)); });
}

namespace {

/// Only values that dominate the size are looked into, so every fact holds
/// wherever the size is used.
class SizeFacts {
public:
  explicit SizeFacts(MLIRContext *context) : context(context) {}

  SizeRange rangeOf(Value shaped, int64_t dim);

private:
  AffineExpr of(Value value, int64_t dim);
  AffineExpr of(OpFoldResult index);
  SmallVector<AffineExpr> resultsOf(AffineMap map, ValueRange operands);

  void learnSize(AffineExpr size, Value shaped, int64_t dim);
  void learnCounter(AffineExpr counter, BlockArgument argument);
  void learnResult(AffineExpr result, Operation *op);
  void atMost(AffineExpr small, AffineExpr large);
  void equal(AffineExpr a, AffineExpr b) { atMost(a, b), atMost(b, a); }
  void oneOf(AffineExpr value, ArrayRef<AffineExpr> alternatives);

  MLIRContext *context;
  llvm::MapVector<Quantity, AffineExpr> variables;
  /// Each is at least 0.
  SmallVector<AffineExpr> facts;
  /// In each list, the first is equal to one of the others.
  SmallVector<SmallVector<AffineExpr>> choices;
};

} // namespace

AffineExpr SizeFacts::of(Value value, int64_t dim) {
  // Copies cost nothing, so a size can be followed through all of a model's
  // layers. In a graph region, the chain may be a cycle.
  for (DenseSet<Quantity> seen; seen.insert({value, dim}).second;)
    std::tie(value, dim) =
        copiedFrom(value, dim).value_or(Quantity(value, dim));
  int64_t known =
      dim == kItself ? getConstantIntValue(value).value_or(ShapedType::kDynamic)
                     : cast<ShapedType>(value.getType()).getDimSize(dim);
  // Sums and products of larger constants could overflow.
  if (llvm::isInt<32>(known))
    return getAffineConstantExpr(known, context);
  return variables
      .try_emplace({value, dim}, getAffineDimExpr(variables.size(), context))
      .first->second;
}

AffineExpr SizeFacts::of(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return of(value, kItself);
  return getAffineConstantExpr(*getConstantIntValue(index), context);
}

SmallVector<AffineExpr> SizeFacts::resultsOf(AffineMap map,
                                             ValueRange operands) {
  SmallVector<AffineExpr> inputs =
      llvm::map_to_vector(operands, [&](Value value) { return of(value); });
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    return expr.replaceDimsAndSymbols(
        ArrayRef(inputs).take_front(map.getNumDims()),
        ArrayRef(inputs).drop_front(map.getNumDims()));
  });
}

/// Whether the simplex can take it: constant factors and positive divisors.
static bool isFlattenable(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (expr.getKind() == AffineExprKind::Add)
    return isFlattenable(binary.getLHS()) && isFlattenable(binary.getRHS());
  return constant && isFlattenable(binary.getLHS()) &&
         (expr.getKind() == AffineExprKind::Mul || constant.getValue() > 0);
}

void SizeFacts::atMost(AffineExpr small, AffineExpr large) {
  if (isFlattenable(large - small))
    facts.push_back(large - small);
}

void SizeFacts::oneOf(AffineExpr value, ArrayRef<AffineExpr> alternatives) {
  if (llvm::all_of(alternatives, isFlattenable))
    llvm::append_range(choices.emplace_back(1, value), alternatives);
}

void SizeFacts::learnSize(AffineExpr size, Value shaped, int64_t dim) {
  facts.push_back(size);
  if (auto pad = shaped.getDefiningOp<tensor::PadOp>())
    equal(size, of(pad.getSource(), dim) + of(pad.getMixedLowPad()[dim]) +
                    of(pad.getMixedHighPad()[dim]));
  if (auto expand = shaped.getDefiningOp<tensor::ExpandShapeOp>())
    equal(size, of(expand.getMixedOutputShape()[dim]));
  if (auto collapse = shaped.getDefiningOp<tensor::CollapseShapeOp>()) {
    AffineExpr product = getAffineConstantExpr(1, context);
    SmallVector<ReassociationIndices> groups =
        collapse.getReassociationIndices();
    for (int64_t part : groups[dim])
      product = product * of(collapse.getSrc(), part);
    equal(size, product);
  }
}

void SizeFacts::learnCounter(AffineExpr counter, BlockArgument argument) {
  Operation *owner = argument.getOwner()->getParentOp();
  if (auto loop = dyn_cast<affine::AffineForOp>(owner);
      loop && argument == loop.getInductionVar()) {
    for (AffineExpr first :
         resultsOf(loop.getLowerBoundMap(), loop.getLowerBoundOperands()))
      atMost(first, counter);
    for (AffineExpr end :
         resultsOf(loop.getUpperBoundMap(), loop.getUpperBoundOperands()))
      atMost(counter + 1, end);
  }
  auto forOp = dyn_cast<scf::ForOp>(owner);
  if (forOp ? forOp.getUnsignedCmp()
            : !isa<scf::ForallOp, scf::ParallelOp>(owner))
    return;
  auto loop = cast<LoopLikeOpInterface>(owner);
  unsigned position = argument.getArgNumber();
  if (position >= loop.getLoopInductionVars()->size())
    return;
  AffineExpr first = of((*loop.getLoopLowerBounds())[position]);
  atMost(first, counter);
  atMost(counter + 1, of((*loop.getLoopUpperBounds())[position]));
}

void SizeFacts::learnResult(AffineExpr result, Operation *op) {
  auto operand = [&](unsigned position) {
    return of(op->getOperand(position));
  };
  auto least = [&](ArrayRef<AffineExpr> terms) {
    for (AffineExpr term : terms)
      atMost(result, term);
    oneOf(result, terms);
  };
  auto greatest = [&](ArrayRef<AffineExpr> terms) {
    for (AffineExpr term : terms)
      atMost(term, result);
    oneOf(result, terms);
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](affine::AffineApplyOp apply) {
        equal(result, resultsOf(apply.getMap(), apply.getOperands())[0]);
      })
      .Case([&](affine::AffineMinOp min) {
        least(resultsOf(min.getMap(), min.getOperands()));
      })
      .Case([&](affine::AffineMaxOp max) {
        greatest(resultsOf(max.getMap(), max.getOperands()));
      })
      .Case([&](arith::MinSIOp) { least({operand(0), operand(1)}); })
      .Case([&](arith::MaxSIOp) { greatest({operand(0), operand(1)}); })
      .Case([&](arith::SelectOp) { oneOf(result, {operand(1), operand(2)}); })
      .Case([&](arith::AddIOp) { equal(result, operand(0) + operand(1)); })
      .Case([&](arith::SubIOp) { equal(result, operand(0) - operand(1)); })
      .Case([&](arith::MulIOp) { equal(result, operand(0) * operand(1)); })
      .Case([&](arith::FloorDivSIOp) {
        equal(result, operand(0).floorDiv(operand(1)));
      })
      .Case([&](arith::CeilDivSIOp) {
        equal(result, operand(0).ceilDiv(operand(1)));
      });
}

SizeRange SizeFacts::rangeOf(Value shaped, int64_t dim) {
  AffineExpr size = of(shaped, dim);
  if (auto constant = dyn_cast<AffineConstantExpr>(size))
    return {constant.getValue(), constant.getValue()};
  for (unsigned i = 0; i < variables.size() && i < kMaxValues; ++i) {
    auto [quantity, variable] = variables.begin()[i];
    auto [value, position] = quantity;
    if (position != kItself)
      learnSize(variable, value, position);
    else if (auto argument = dyn_cast<BlockArgument>(value))
      learnCounter(variable, argument);
    else
      learnResult(variable, value.getDefiningOp());
  }

  // All are flattened at once, so that they share the variables for quotients.
  SmallVector<AffineExpr> exprs{size};
  llvm::append_range(exprs, facts);
  for (ArrayRef<AffineExpr> choice : choices)
    llvm::append_range(exprs, choice);
  std::vector<SmallVector<int64_t, 8>> flat;
  FlatLinearConstraints system;
  if (failed(getFlattenedAffineExprs(
          AffineMap::get(variables.size(), 0, exprs, context), &flat, &system)))
    return {};
  using Row = SmallVector<DynamicAPInt, 8>;
  auto rowOf = [&](AffineExpr expr, int64_t sign) {
    return llvm::map_to_vector<8>(
        flat[llvm::find(exprs, expr) - exprs.begin()],
        [&](int64_t coefficient) { return DynamicAPInt(coefficient) * sign; });
  };
  presburger::Simplex simplex(system);
  for (AffineExpr fact : facts)
    simplex.addInequality(rowOf(fact, 1));
  // The most that `sign` times any of `terms` can be.
  auto most = [&](ArrayRef<AffineExpr> terms, int64_t sign) {
    std::optional<DynamicAPInt> all;
    for (AffineExpr term : terms) {
      auto optimum = simplex.computeOptimum(presburger::Simplex::Direction::Up,
                                            rowOf(term, sign));
      if (!optimum.isBounded())
        return std::optional<DynamicAPInt>();
      all = std::max(floor(*optimum), all.value_or(floor(*optimum)));
    }
    return all;
  };
  for (ArrayRef<AffineExpr> choice : llvm::reverse(choices)) {
    for (int64_t sign : {1, -1}) {
      if (auto limit = most(choice.drop_front(), sign)) {
        Row row = rowOf(choice.front(), -sign);
        row.back() += *limit;
        simplex.addInequality(row);
      }
    }
  }
  SizeRange range;
  constexpr int64_t kHuge = std::numeric_limits<int64_t>::max();
  if (auto limit = most(size, 1); limit && abs(*limit) < kHuge)
    range.most = int64_t(*limit);
  if (auto limit = most(size, -1); limit && abs(*limit) < kHuge)
    range.least = -int64_t(*limit);
  return range;
}

SizeRange sizeBounds(Value shaped, int64_t dim) {
  int64_t size = cast<ShapedType>(shaped.getType()).getDimSize(dim);
  return ShapedType::isStatic(size)
             ? SizeRange{size, size}
             : SizeFacts(shaped.getContext()).rangeOf(shaped, dim);
}

SmallVector<SizeRange> loopSizeBounds(linalg::LinalgOp op) {
  SmallVector<SizeRange> ranges(op.getNumLoops());
  for (OpOperand &operand : op->getOpOperands()) {
    for (auto [dim, expr] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop || !ShapedType::isDynamic(ranges[loop.getPosition()].most))
        continue;
      ranges[loop.getPosition()] = sizeBounds(operand.get(), dim);
    }
  }
  return ranges;
}

} // namespace mlir::assist
