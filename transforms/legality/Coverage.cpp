#include "transforms/legality/Coverage.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/IntEqClasses.h"

namespace mlir::assist {

using Cases = IndexModel::Cases;
using Exprs = ArrayRef<AffineExpr>;

constexpr size_t kMaxPieces = 64;

static bool isSingle(const Cases &cases, AffineExpr expected) {
  return cases.size() == 1 && areEqual(cases[0].value, expected);
}

bool spansDimension(Value tensor, unsigned dim, OpFoldResult offset,
                    OpFoldResult size) {
  if (!isZeroInteger(offset))
    return false;
  IndexModel model(tensor.getContext());
  if (Operation *producer = tensor.getDefiningOp())
    model.assumeShapesAgreeAround(producer);
  return IndexModel::constantDifference(model.of(size),
                                        model.extent(tensor, dim)) == 0;
}

// The variables are the element's indices, then the iteration numbers, then all
// of these again for a second iteration.

AffineExpr Coverage::element(unsigned dim) const {
  return getAffineDimExpr(dim, tensor.getContext());
}

AffineExpr Coverage::counter(unsigned number) const {
  return element(rank + number);
}

AffineExpr Coverage::primed(AffineExpr expr) const {
  unsigned variables = rank + counters.size();
  return expr.shiftDims(variables, variables);
}

Coverage::Coverage(ArrayRef<LoopLikeOpInterface> nest, Value tensor,
                   ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                   ArrayRef<int64_t> strides)
    : tensor(tensor), rank(offsets.size()),
      model(tensor.getContext(), nest.front()) {
  if (Operation *producer = tensor.getDefiningOp())
    model.assumeShapesAgreeAround(producer);
  modelLoops(nest);
  for (unsigned dim = 0; dim < rank; ++dim)
    extents.push_back(model.extent(tensor, dim));
  for (unsigned dim = 0; dim < rank; ++dim)
    modelDim(dim, offsets[dim], sizes[dim], strides.empty() ? 1 : strides[dim]);
  formGroups();
}

void Coverage::modelLoops(ArrayRef<LoopLikeOpInterface> nest) {
  for (LoopLikeOpInterface loop : nest) {
    auto variables = *loop.getLoopInductionVars();
    auto lowers = *loop.getLoopLowerBounds(),
         uppers = *loop.getLoopUpperBounds(), steps = *loop.getLoopSteps();
    for (auto [variable, lower, upper, step] :
         llvm::zip(variables, lowers, uppers, steps)) {
      AffineExpr number = counter(counters.size());
      Counter added{{}, model.of(lower), model.of(upper), model.of(step)};
      Cases value = model.combine({added.lower, added.step}, [&](Exprs e) {
        return e[0] + number * e[1];
      });
      added.runs =
          both({{number}},
               nonNegative(model.combine({added.upper, value}, [](Exprs e) {
                 return e[0] - e[1] - 1;
               })));
      // With a negative start, an unsigned loop is not the one modelled here.
      auto forOp = dyn_cast<scf::ForOp>(*loop);
      if (forOp && forOp.getUnsignedCmp() &&
          getConstantIntValue(lower).value_or(-1) < 0)
        added.runs = {{number * number}};
      model.bind(variable, std::move(value));
      counters.push_back(std::move(added));
    }
  }
}

/// Tiles of a run-time size S are not linear, but their usual form is known:
/// tile k has offset k * S and size min(S, extent - k * S). Returns k's number.
std::optional<unsigned> Coverage::findSymbolicTiling(unsigned dim,
                                                     OpFoldResult offset,
                                                     OpFoldResult size) {
  Cases starts = model.of(offset);
  auto sizeValue = dyn_cast<Value>(size);
  SmallVector<Cases> choices =
      model.termsOfMinimum(sizeValue ? sizeValue.getDefiningOp() : nullptr);
  auto start = starts.size() == 1
                   ? dyn_cast<AffineBinaryOpExpr>(starts[0].value)
                   : AffineBinaryOpExpr(nullptr);
  if (!start || start.getKind() != AffineExprKind::Mul ||
      start.isPureAffine() || choices.size() != 2 || extents[dim].size() != 1)
    return std::nullopt;
  auto number = dyn_cast<AffineDimExpr>(start.getLHS());
  AffineExpr tile = start.getRHS(), extent = extents[dim][0].value;
  if (!number || !tile.isSymbolicOrConstant())
    return std::nullopt;
  // With the product as one variable, the rest is linear.
  for (Cases &choice : choices)
    choice[0].value = choice[0].value.replace(start, number);
  if (!(isSingle(choices[0], tile) && isSingle(choices[1], extent - number)) &&
      !(isSingle(choices[1], tile) && isSingle(choices[0], extent - number)))
    return std::nullopt;
  const Counter &loop = counters[number.getPosition() - rank];
  AffineExpr zero = getAffineConstantExpr(0, tensor.getContext());
  bool byOffset = isSingle(loop.step, tile) && isSingle(loop.upper, extent);
  bool byNumber = isSingle(loop.step, zero + 1) && loop.upper.size() == 1 &&
                  (loop.upper[0].value == extent.ceilDiv(tile) ||
                   tile == extent.ceilDiv(loop.upper[0].value));
  if (!isSingle(loop.lower, zero) || !(byOffset || byNumber))
    return std::nullopt;
  return number.getPosition() - rank;
}

void Coverage::modelDim(unsigned dim, OpFoldResult offset, OpFoldResult size,
                        int64_t stride) {
  AffineExpr index = element(dim);
  if (auto number = findSymbolicTiling(dim, offset, size);
      number && stride == 1 && !llvm::is_contained(symbolic, *number)) {
    // It partitions the dimension in order, just as tiles of one element do.
    AffineExpr k = counter(*number);
    symbolic.push_back(*number);
    counters[*number].runs = {{k, extents[dim][0].value - k - 1}};
    inTile.push_back({{index - k, k - index}});
    return;
  }
  Cases start = model.of(offset);
  inTile.push_back(
      both(nonNegative(
               model.combine({start}, [&](Exprs e) { return index - e[0]; })),
           nonNegative(model.combine({start, model.of(size)}, [&](Exprs e) {
             return e[0] + (e[1] - 1) * stride - index;
           }))));
  if (stride > 1)
    inTile.back() =
        both(inTile.back(), nonNegative(model.combine({start}, [&](Exprs e) {
               return -((index - e[0]) % stride);
             })));
}

void Coverage::formGroups() {
  llvm::IntEqClasses classes(rank + counters.size());
  auto join = [&](unsigned variable, const Disjunction &set) {
    for (const Conjunction &part : set)
      for (AffineExpr constraint : part)
        constraint.walk([&](AffineExpr expr) {
          if (auto other = dyn_cast<AffineDimExpr>(expr))
            classes.join(variable, other.getPosition());
        });
  };
  for (auto [dim, set] : llvm::enumerate(inTile))
    join(dim, set);
  for (auto [number, loop] : llvm::enumerate(counters))
    join(rank + number, loop.runs);
  classes.compress();
  groups.resize(classes.getNumClasses());
  for (unsigned dim = 0; dim < rank; ++dim)
    groups[classes[dim]].dims.push_back(dim);
  for (unsigned number = 0; number < counters.size(); ++number)
    groups[classes[rank + number]].counters.push_back(number);
}

Disjunction Coverage::visited(const Group &group) const {
  Disjunction set{{}};
  for (unsigned number : group.counters)
    set = both(set, counters[number].runs);
  for (unsigned dim : group.dims)
    set = both(set, inTile[dim]);
  return set;
}

llvm::Error Coverage::checkModelled() const {
  if (Value value = model.unmodelled())
    return refuse("the tiles depend on {0}, whose values are not known",
                  describe(value));
  for (const Group &group : groups) {
    size_t pieces = 1;
    bool standsIn = false;
    for (unsigned number : group.counters) {
      pieces = std::min(pieces * counters[number].runs.size(), kMaxPieces + 1);
      standsIn |= llvm::is_contained(symbolic, number);
    }
    for (unsigned dim : group.dims)
      pieces = std::min(pieces * inTile[dim].size(), kMaxPieces + 1);
    if (model.isTooComplex() || pieces > kMaxPieces ||
        !isLinear(visited(group)) ||
        (standsIn && group.dims.size() + group.counters.size() > 2))
      return refuse("the loop's bounds and tiles are too irregular to check");
  }
  return llvm::Error::success();
}

/// An empty tensor needs no proof, so each size may be taken to be positive.
Disjunction Coverage::assumptions() const {
  Conjunction positive;
  for (const Cases &extent : extents)
    if (extent.size() == 1 && extent[0].value.isPureAffine())
      positive.push_back(extent[0].value - 1);
  return {positive};
}

llvm::Error Coverage::proveCovered() const {
  if (llvm::Error error = checkModelled())
    return error;
  auto type = cast<ShapedType>(tensor.getType());
  for (const Group &group : groups) {
    Disjunction all = assumptions();
    SmallVector<AffineExpr> indices;
    for (unsigned dim : group.dims) {
      AffineExpr index = indices.emplace_back(element(dim));
      Cases room = extents[dim];
      for (IndexModel::Case &one : room)
        one.value = one.value - index - 1;
      all = both(both(all, {{index}}), nonNegative(room));
    }
    if (!isLinear(all))
      return refuse("its size is too irregular to check");
    auto missed = findUncovered(all, visited(group), indices);
    if (!missed)
      continue;
    if (group.dims.empty())
      return refuse("the loop may not run at all");
    if (!type.hasStaticShape() || hasSymbols(visited(group)))
      return refuse(
          "for some sizes or bounds the loop does not visit all of it");
    SmallVector<int64_t> point(rank, 0);
    for (auto [dim, index] : llvm::zip(group.dims, *missed))
      point[dim] = index;
    return refuse("the loop never visits element [{0}] of {1:$[x]}",
                  llvm::iterator_range(point),
                  llvm::iterator_range(type.getShape()));
  }
  return llvm::Error::success();
}

Disjunction Coverage::twoIterations(const Group &group) const {
  Disjunction first = visited(group), second = first, later;
  for (Conjunction &part : second)
    for (AffineExpr &constraint : part)
      constraint = primed(constraint);
  Conjunction equalSoFar;
  for (unsigned number : group.counters) {
    AffineExpr advance = primed(counter(number)) - counter(number);
    later.emplace_back(equalSoFar).push_back(advance - 1);
    llvm::append_values(equalSoFar, advance, -advance);
  }
  return both(both(first, second), later);
}

llvm::Error Coverage::proveDisjoint() const {
  if (llvm::Error error = checkModelled())
    return error;
  for (const Group &group : groups) {
    Conjunction sameElement;
    for (unsigned dim : group.dims) {
      AffineExpr distance = primed(element(dim)) - element(dim);
      llvm::append_values(sameElement, distance, -distance);
    }
    if (isSatisfiable(both(twoIterations(group), {sameElement})))
      return refuse("several iterations visit the same elements");
  }
  return llvm::Error::success();
}

const Coverage::Group &Coverage::groupOf(unsigned dim) const {
  return *llvm::find_if(groups, [&](const Group &candidate) {
    return llvm::is_contained(candidate.dims, dim);
  });
}

bool Coverage::staysWithin(unsigned dim) const {
  if (llvm::errorToBool(checkModelled()))
    return false;
  Cases excess = extents[dim];
  for (IndexModel::Case &one : excess)
    one.value = element(dim) - one.value;
  Disjunction outside = nonNegative(excess);
  outside.push_back({-element(dim) - 1});
  return isLinear(outside) &&
         !isSatisfiable(both(visited(groupOf(dim)), outside));
}

bool Coverage::ascendsAlong(unsigned dim) const {
  return !llvm::errorToBool(checkModelled()) &&
         !isSatisfiable(both(twoIterations(groupOf(dim)),
                             {{element(dim) - primed(element(dim)) - 1}}));
}

} // namespace mlir::assist
