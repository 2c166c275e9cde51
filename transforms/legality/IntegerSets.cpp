#include "transforms/legality/IntegerSets.h"
#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Analysis/Presburger/PresburgerRelation.h"
#include "mlir/Analysis/Presburger/Utils.h"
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

bool isDivision(AffineExpr expr) {
  return llvm::is_contained(
      {AffineExprKind::Mod, AffineExprKind::FloorDiv, AffineExprKind::CeilDiv},
      expr.getKind());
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

/// The solver's time can double with each division.
static Conjunction withFewDivisions(const Conjunction &constraints) {
  constexpr size_t kMaxDivisions = 6;
  Conjunction kept;
  Variables divisions;
  for (AffineExpr constraint : constraints) {
    Variables more = divisions;
    constraint.walk([&](AffineExpr part) {
      if (isDivision(part))
        more.insert(part);
    });
    if (more.size() > kMaxDivisions)
      continue;
    divisions = std::move(more);
    kept.push_back(constraint);
  }
  return kept;
}

bool isSatisfiable(const Disjunction &set) {
  Variables variables;
  collect<AffineDimExpr>(set, variables);
  collect<AffineSymbolExpr>(set, variables);
  return llvm::any_of(set, [&](const Conjunction &part) {
    return !toPolyhedron(withFewDivisions(part), variables).isIntegerEmpty();
  });
}

/// Adds the parts of `set` that lie outside `piece`, whose locals are
/// divisions. Upstream's subtraction takes `4k <= e <= 4k + 2` for the mere
/// definition of k, and so loses the points between the tiles, such as e = 3.
static void addDifference(IntegerRelation set, const IntegerRelation &piece,
                          std::vector<IntegerRelation> &parts) {
  unsigned shared = piece.getNumDimAndSymbolVars(),
           ownLocals = set.getNumLocalVars();
  set.appendVar(VarKind::Local, piece.getNumLocalVars());
  using Row = SmallVector<DynamicAPInt, 8>;
  auto widened = [&](ArrayRef<DynamicAPInt> row) {
    Row wide(row);
    wide.insert(wide.begin() + shared, ownLocals, DynamicAPInt(0));
    return wide;
  };
  DivisionRepr divisions = piece.getLocalReprs();
  for (unsigned i = 0; i < piece.getNumLocalVars(); ++i) {
    Row dividend = widened(divisions.getDividend(i));
    set.addInequality(getDivLowerBound(dividend, divisions.getDenom(i),
                                       shared + ownLocals + i));
    set.addInequality(getDivUpperBound(dividend, divisions.getDenom(i),
                                       shared + ownLocals + i));
  }
  std::vector<Row> constraints;
  for (unsigned i = 0; i < piece.getNumInequalities(); ++i)
    constraints.push_back(widened(piece.getInequality(i)));
  for (unsigned i = 0; i < piece.getNumEqualities(); ++i) {
    constraints.push_back(widened(piece.getEquality(i)));
    constraints.push_back(getNegatedCoeffs(constraints.back()));
  }
  for (const Row &constraint : constraints) {
    IntegerRelation outside = set;
    outside.addInequality(getComplementIneq(constraint));
    if (!outside.isIntegerEmpty())
      parts.push_back(std::move(outside));
    set.addInequality(constraint);
  }
}

/// Adds parts of `set` in which each local is a known division. Upstream's
/// projection may hide a definition again, which another round brings back.
/// What is left after that is dropped, and so counts as not covered.
static void addDivisionPieces(const IntegerRelation &set,
                              std::vector<IntegerRelation> &pieces,
                              unsigned rounds = 3) {
  if (set.getLocalReprs().hasAllReprs()) {
    pieces.push_back(set);
  } else if (rounds > 0) {
    PresburgerRelation projected = set.computeReprWithOnlyDivLocals();
    for (const IntegerRelation &piece : projected.getAllDisjuncts())
      addDivisionPieces(piece, pieces, rounds - 1);
  }
}

std::optional<SmallVector<int64_t>> findUncovered(const Disjunction &all,
                                                  const Disjunction &some,
                                                  ArrayRef<AffineExpr> kept) {
  Variables free(kept.begin(), kept.end());
  collect<AffineSymbolExpr>(all, free);
  collect<AffineSymbolExpr>(some, free);
  Variables variables = free;
  collect<AffineDimExpr>(some, variables);

  std::vector<IntegerRelation> uncovered;
  for (const Conjunction &part : all)
    uncovered.push_back(toPolyhedron(part, free));
  for (const Conjunction &part : some) {
    IntegerPolyhedron covered = toPolyhedron(part, variables);
    if (covered.isIntegerEmpty())
      continue;
    covered.convertToLocal(VarKind::SetDim, free.size(), variables.size());
    std::vector<IntegerRelation> pieces;
    addDivisionPieces(covered, pieces);
    for (const IntegerRelation &piece : pieces)
      for (const IntegerRelation &rest : std::exchange(uncovered, {}))
        addDifference(rest, piece, uncovered);
  }

  std::optional<SmallVector<int64_t>> least;
  for (const IntegerRelation &part : uncovered) {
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
