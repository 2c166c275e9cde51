#include "transforms/legality/IntegerSets.h"
#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Analysis/Presburger/PresburgerRelation.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::assist {

using namespace presburger;
using Variables = llvm::SetVector<AffineExpr>;

Disjunction both(const Disjunction &a, const Disjunction &b) {
  Disjunction result;
  for (const Conjunction &left : a)
    for (const Conjunction &right : b)
      llvm::append_range(result.emplace_back(left), right);
  return result;
}

bool isLinear(const Disjunction &set) {
  return llvm::all_of(set, [](const Conjunction &part) {
    return llvm::all_of(part, [](AffineExpr e) { return e.isPureAffine(); });
  });
}

template <typename Kind>
static void collect(const Disjunction &set, Variables &variables) {
  for (const Conjunction &part : set)
    for (AffineExpr constraint : part)
      constraint.walk([&](AffineExpr expr) {
        if (isa<Kind>(expr))
          variables.insert(expr);
      });
}

bool hasSymbols(const Disjunction &set) {
  Variables symbols;
  collect<AffineSymbolExpr>(set, symbols);
  return !symbols.empty();
}

static IntegerPolyhedron toPolyhedron(const Conjunction &constraints,
                                      const Variables &variables) {
  if (constraints.empty())
    return IntegerPolyhedron(PresburgerSpace::getSetSpace(variables.size()));
  DenseMap<AffineExpr, AffineExpr> numbering;
  for (auto [i, variable] : llvm::enumerate(variables))
    numbering[variable] = getAffineDimExpr(i, variable.getContext());
  auto numbered = llvm::map_to_vector(
      constraints, [&](AffineExpr expr) { return expr.replace(numbering); });
  FlatLinearValueConstraints flat(
      IntegerSet::get(variables.size(), 0, numbered,
                      SmallVector<bool>(numbered.size(), false)));
  flat.setSpace(PresburgerSpace::getSetSpace(variables.size(), 0,
                                             flat.getNumLocalVars()));
  return IntegerPolyhedron(flat);
}

bool isSatisfiable(const Disjunction &set) {
  Variables variables;
  collect<AffineDimExpr>(set, variables);
  collect<AffineSymbolExpr>(set, variables);
  return llvm::any_of(set, [&](const Conjunction &part) {
    return !toPolyhedron(part, variables).isIntegerEmpty();
  });
}

/// Upstream's subtraction drops the pair of inequalities that defines a
/// division, even a pair that says more: `4k <= e <= 4k + 2` would then hold
/// for e = 3. It keeps a second copy.
static IntegerRelation withInequalitiesTwice(const IntegerRelation &set) {
  IntegerRelation doubled = set;
  for (unsigned i = 0;
       set.getNumLocalVars() > 0 && i < set.getNumInequalities(); ++i)
    doubled.addInequality(set.getInequality(i));
  return doubled;
}

std::optional<SmallVector<int64_t>> findUncovered(const Disjunction &all,
                                                  const Disjunction &some,
                                                  ArrayRef<AffineExpr> kept) {
  Variables free(kept.begin(), kept.end());
  collect<AffineSymbolExpr>(all, free);
  collect<AffineSymbolExpr>(some, free);
  Variables variables = free;
  collect<AffineDimExpr>(some, variables);

  auto uncovered =
      PresburgerSet::getEmpty(PresburgerSpace::getSetSpace(free.size()));
  for (const Conjunction &part : all)
    uncovered.unionInPlace(toPolyhedron(part, free));
  for (const Conjunction &part : some) {
    IntegerPolyhedron covered = toPolyhedron(part, variables);
    if (covered.isIntegerEmpty())
      continue;
    covered.convertToLocal(VarKind::SetDim, free.size(), variables.size());
    PresburgerRelation projected = covered.computeReprWithOnlyDivLocals();
    for (const IntegerRelation &piece : projected.getAllDisjuncts())
      uncovered =
          uncovered.subtract(PresburgerRelation(withInequalitiesTwice(piece)));
  }

  std::optional<SmallVector<int64_t>> least;
  for (const IntegerRelation &part : uncovered.getAllDisjuncts()) {
    auto sample = part.findIntegerSample();
    if (!sample)
      continue;
    if (free.size() == kept.size())
      if (auto minimum = part.findIntegerLexMin(); minimum.isBounded())
        sample = *minimum;
    auto point = llvm::map_to_vector(ArrayRef(*sample).take_front(kept.size()),
                                     [](auto &x) { return int64_t(x); });
    if (!least || point < *least)
      least = point;
  }
  return least;
}

} // namespace mlir::assist
