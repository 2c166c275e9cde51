#include "transforms/legality/Dependences.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "transforms/legality/TripCount.h"
#include "transforms/source/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using Cases = IndexModel::Cases;
using Exprs = ArrayRef<AffineExpr>;

constexpr size_t kMaxPieces = 16;
constexpr size_t kMaxPairs = 20'000;

// Loop n has the variable 2n in the first run and 2n + 1 in the second. The
// indices of the element that both touch come after these.

Dependences::Dependences(Operation *outer, bool assumeNoAlias)
    : outer(outer), assumeNoAlias(assumeNoAlias),
      model(outer->getContext(), outer) {
  outer->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isCountedLoop(op))
      modelLoop(op);
  });
}

Disjunction Dependences::atLeastZero(const Cases &value) const {
  Disjunction set = nonNegative(value);
  return model.isExact(value) && isLinear(set) ? set : Disjunction{{}};
}

/// Both, or just `set` if that would be too many pieces.
static Disjunction narrowed(const Disjunction &set, const Disjunction &more) {
  return more.size() > 1 && set.size() * more.size() > kMaxPieces
             ? set
             : both(set, more);
}

void Dependences::modelLoop(Operation *loop) {
  ModelledLoop modelled{unsigned(2 * loops.size()), false, {{}}};
  AffineExpr variable = getAffineDimExpr(modelled.variable, loop->getContext());
  auto forOp = dyn_cast<scf::ForOp>(loop);
  auto affineFor = dyn_cast<affine::AffineForOp>(loop);
  if (!forOp || !forOp.getUnsignedCmp()) {
    Cases lower = forOp ? model.of(forOp.getLowerBound())
                        : model.maximum(affineFor.getLowerBoundMap(),
                                        affineFor.getLowerBoundOperands());
    Cases upper = forOp ? model.of(forOp.getUpperBound())
                        : model.minimum(affineFor.getUpperBoundMap(),
                                        affineFor.getUpperBoundOperands());
    std::optional<int64_t> step = staticStep(loop);
    modelled.countsIterations =
        step && lower.size() == 1 && model.isExact(lower);
    Cases value{{modelled.countsIterations ? lower[0].value + variable * *step
                                           : variable,
                 {}}};
    modelled.runs = narrowed(
        atLeastZero(
            model.combine({value, lower}, [](Exprs e) { return e[0] - e[1]; })),
        atLeastZero(model.combine({upper, value},
                                  [](Exprs e) { return e[0] - e[1] - 1; })));
    model.bind(loop->getRegion(0).getArgument(0), value);
  }
  loops[loop] = std::move(modelled);
}

AffineExpr Dependences::advance(Operation *loop) const {
  unsigned variable = loops.lookup(loop).variable;
  return getAffineDimExpr(variable + 1, loop->getContext()) -
         getAffineDimExpr(variable, loop->getContext());
}

Disjunction Dependences::primed(Disjunction set) const {
  SmallVector<AffineExpr> second;
  for (unsigned variable = 0; variable < 2 * loops.size(); ++variable)
    second.push_back(getAffineDimExpr(variable | 1, outer->getContext()));
  for (Conjunction &part : set)
    for (AffineExpr &constraint : part)
      constraint = constraint.replaceDims(second);
  return set;
}

Disjunction Dependences::runsOf(const Access &access) const {
  Disjunction set{{}};
  for (Operation *around = access.op; around != outer->getParentOp();
       around = around->getParentOp())
    if (auto loop = loops.find(around); loop != loops.end())
      set = narrowed(set, loop->second.runs);
  return set;
}

Disjunction Dependences::holds(const Access &access, unsigned dim) {
  AffineExpr element =
      getAffineDimExpr(2 * loops.size() + dim, outer->getContext());
  Cases start = model.apply(access.map, dim, access.indices);
  return narrowed(atLeastZero(model.combine(
                      {start}, [&](Exprs e) { return element - e[0]; })),
                  atLeastZero(model.combine(
                      {start, model.of(access.sizes[dim])},
                      [&](Exprs e) { return e[0] + e[1] - element - 1; })));
}

llvm::Expected<bool> Dependences::proveNoneReversed(
    ArrayRef<Access> accesses,
    function_ref<Disjunction(const Access &, const Access &)> reversed) {
  if (accesses.size() *
          llvm::count_if(accesses, [](auto &a) { return a.writes; }) >
      kMaxPairs)
    return refuse("the loop has too many memory accesses to check");
  std::optional<std::pair<Value, Value>> assumed;
  for (const Access &first : accesses) {
    for (const Access &second : accesses) {
      bool same = first.buffer == second.buffer;
      Overlap overlap = !first.writes && !second.writes ? Overlap::None
                        : same ? Overlap::Possible
                               : overlapOf(first.buffer, second.buffer);
      if (overlap == Overlap::None ||
          (overlap == Overlap::UnlessAssumed && assumed))
        continue;
      Disjunction set =
          narrowed(narrowed(reversed(first, second), runsOf(first)),
                   primed(runsOf(second)));
      // Different indices are different elements, unless a layout folds them.
      auto type = dyn_cast<MemRefType>(first.buffer.getType());
      bool distinct =
          !type || type.getLayout().isIdentity() ||
          (first.buffer.getDefiningOp<memref::SubViewOp>() &&
           cast<MemRefType>(
               first.buffer.getDefiningOp()->getOperand(0).getType())
               .getLayout()
               .isIdentity());
      for (unsigned dim = 0; same && distinct && first.map && second.map &&
                             dim < first.sizes.size();
           ++dim)
        set = narrowed(narrowed(set, holds(first, dim)),
                       primed(holds(second, dim)));
      // A view made in the loop may be of another part in each iteration.
      if (same && type &&
          outer->isAncestor(
              Value(first.buffer).getParentBlock()->getParentOp()))
        set = reversed(first, second);
      if (!isSatisfiable(set))
        continue;
      if (overlap == Overlap::UnlessAssumed) {
        assumed = {underlyingBuffer(first.buffer),
                   underlyingBuffer(second.buffer)};
        continue;
      }
      return refuse("{0} and {1} may touch the same element of {2} in "
                    "iterations whose order would change",
                    describe(first.op), describe(second.op),
                    describe(first.buffer));
    }
  }
  if (assumed && !assumeNoAlias)
    return refuse(
        "{0} and {1} may overlap; set assume-no-alias if they never do",
        describe(assumed->first), describe(assumed->second));
  return assumed.has_value();
}

} // namespace mlir::assist
