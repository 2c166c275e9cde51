// Describes index values and tensor sizes exactly, as piecewise affine
// functions. ValueBounds gives only bounds for a minimum, and a proof that
// tiles cover a tensor needs the value itself.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_INDEXMODEL_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_INDEXMODEL_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "transforms/legality/IntegerSets.h"

namespace mlir::assist {

class IndexModel {
public:
  struct Case {
    AffineExpr value;
    /// The case holds where each of these is at least 0.
    SmallVector<AffineExpr> conditions;
  };
  /// At least one case always holds, and those that hold agree.
  using Cases = SmallVector<Case, 1>;

  /// What cannot be looked into becomes a symbol, which stands for one value.
  /// If it is defined within `scope`, where it may vary, the model is inexact.
  explicit IndexModel(MLIRContext *context, Operation *scope = nullptr)
      : context(context), scopes(scope ? 1 : 0, scope) {}

  /// To be called before any value is modelled.
  void addScope(Operation *scope) { scopes.push_back(scope); }
  bool isInScope(Value value) const;

  /// Gives a loop counter its meaning, in terms of the caller's dimensions.
  void bind(Value counter, Cases value) { known[counter] = std::move(value); }

  /// Takes for granted that the operands of the linalg ops around `op` agree in
  /// size, as they must. To be called first.
  void assumeShapesAgreeAround(Operation *op);

  Cases constant(int64_t value) const {
    return {{getAffineConstantExpr(value, context), {}}};
  }
  Cases of(OpFoldResult value);
  Cases extent(Value shaped, int64_t dim);
  Cases apply(AffineMap map, unsigned result, ArrayRef<OpFoldResult> operands);
  /// None unless `op` is an affine.min or arith.minsi.
  SmallVector<Cases> termsOfMinimum(Operation *op);
  Cases minimum(AffineMap map, ValueRange operands);
  Cases maximum(AffineMap map, ValueRange operands);

  /// One case for each combination of the cases of `inputs`.
  Cases combine(ArrayRef<Cases> inputs,
                function_ref<AffineExpr(ArrayRef<AffineExpr>)> function);

  /// The first value that makes the model inexact, if any.
  Value unmodelled() const { return firstUnmodelled; }
  bool isExact(const Cases &cases) const;
  bool isTooComplex() const { return tooComplex; }

  static std::optional<int64_t> constantDifference(const Cases &a,
                                                   const Cases &b);

private:
  Cases compute(Value value);
  std::optional<Cases> computeExtent(Value shaped, int64_t dim);
  Cases extreme(ArrayRef<Cases> choices, bool least);
  Cases symbolFor(Value value, int64_t dim);
  void equate(const Cases &a, const Cases &b);
  Cases substituted(Cases cases) const;

  MLIRContext *context;
  SmallVector<Operation *, 2> scopes;
  DenseMap<Value, Cases> known;
  DenseMap<std::pair<Value, int64_t>, unsigned> symbols;
  DenseMap<AffineExpr, AffineExpr> equalities;
  /// The symbols that do not stand for one value.
  DenseSet<unsigned> varying;
  Value firstUnmodelled;
  bool tooComplex = false;
  unsigned depth = 0, freshSymbols = 0;
};

/// Whether it is small enough to build on and to ask about.
bool isManageable(const IndexModel::Cases &cases);

/// Holds where the value is at least 0.
Disjunction nonNegative(const IndexModel::Cases &cases);

/// Whether two expressions are the same once simplified.
bool areEqual(AffineExpr a, AffineExpr b);

/// A value that has the same shape as `shaped`, from as early as possible:
/// through destinations, casts and loop arguments.
Value shapeSource(Value shaped);

} // namespace mlir::assist

#endif
