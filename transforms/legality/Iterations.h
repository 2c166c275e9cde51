// The values that the counters of loops take, as affine constraints.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_ITERATIONS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_ITERATIONS_H

#include "transforms/legality/Accesses.h"
#include "transforms/legality/IndexModel.h"

namespace mlir::assist {

/// Variables are the even dimensions; the odd ones stand for the same in a
/// second run of the code. What cannot be modelled may have any value.
class Iterations {
public:
  /// Models `outer` and the loops in it. If it is a linalg op, its own loops.
  /// A `twin` is a loop with the same bounds, which shares its variable.
  static Iterations within(Operation *outer, Operation *twin = nullptr);
  /// Models the loops around `op`, for one run of it.
  static Iterations around(Operation *op);

  AffineExpr newVariable();
  /// The variables of a modelled loop. Each ascends with its counter.
  ArrayRef<AffineExpr> variablesOf(Operation *loop) const {
    return loops.at(loop).variables;
  }
  /// Whether the variables go up by 1 in each iteration.
  bool countsIterations(Operation *loop) const {
    return loops.at(loop).countsIterations;
  }

  /// Holds at least where `op` runs.
  Disjunction runsOf(Operation *op) const;
  /// Holds where the value is at least 0, or everywhere if that is not known.
  Disjunction atLeastZero(const IndexModel::Cases &value) const;
  /// Holds at least where `low <= value < high`.
  Disjunction between(const IndexModel::Cases &low,
                      const IndexModel::Cases &value,
                      const IndexModel::Cases &high);
  /// Whether `a <= b` wherever `context` holds.
  bool isAtMost(const IndexModel::Cases &a, const IndexModel::Cases &b,
                const Disjunction &context);

  /// Whether the access's box lies within `buffer` wherever `at` runs.
  bool isInBounds(const Access &access, Value buffer, Operation *at);

  /// The same in the second run.
  AffineExpr primed(AffineExpr expr) const { return expr.replaceDims(seconds); }
  Disjunction primed(Disjunction set) const;
  IndexModel::Cases primed(IndexModel::Cases cases) const;

  IndexModel model;

private:
  struct ModelledLoop {
    SmallVector<AffineExpr, 1> variables;
    bool countsIterations = true;
    Disjunction runs{{}};
  };

  Iterations(MLIRContext *context, Operation *scope)
      : model(context, scope), context(context) {}

  void addLoop(Operation *op);
  void addCounter(ModelledLoop &loop, Value counter,
                  const IndexModel::Cases &lower,
                  const IndexModel::Cases &upper, std::optional<int64_t> step);

  MLIRContext *context;
  DenseMap<Operation *, ModelledLoop> loops;
  /// For each dimension, its counterpart in the second run.
  SmallVector<AffineExpr> seconds;
};

/// Both, or just `set` if that would be too many pieces.
Disjunction narrowed(const Disjunction &set, const Disjunction &more);

/// Whether `value` is at least 1 wherever `at` runs.
bool isSurelyPositive(OpFoldResult value, Operation *at);

} // namespace mlir::assist

#endif
