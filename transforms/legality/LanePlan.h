// Which loops of a linalg op can run side by side in the lanes of a vector, for
// the ops that upstream's vectorizer does not take: those with windows, with
// gathers, or with a reduction that must keep its order.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_LANEPLAN_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_LANEPLAN_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/legality/LoopSizeBounds.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// The most copies of a body that vector code may have.
constexpr int64_t kMaxSteps = 128;

struct LanePlan {
  /// For each loop, the number of its lanes or of its steps.
  SmallVector<int64_t> sizes;
  /// The other loops are written out step by step. They are reductions, or run
  /// once. Each index of an operand ascends with at most one of these loops, by
  /// a constant stride, and no other index of that operand does.
  llvm::SmallBitVector lanes;
  /// The loops that may not fill their lanes.
  llvm::SmallBitVector ragged;
  /// Whether the running values must meet their terms one by one.
  bool inOrder = false;
};

/// `op` must be in `VectorForm::Stepped` for these `sizes`.
llvm::Expected<LanePlan> planLanes(linalg::LinalgOp op, ArrayRef<int64_t> sizes,
                                   ArrayRef<SizeRange> bounds);

/// How much `expr` grows with each step of `variable`, if that is a constant.
std::optional<int64_t> weightIn(AffineExpr expr, AffineExpr variable);

/// What the values in the body of a linalg op depend on.
class BodyFlow {
public:
  BodyFlow(linalg::LinalgOp op, const llvm::SmallBitVector &lanes);

  /// The loop whose index `value` is, but for an addend that all lanes share.
  std::optional<unsigned> loopCountedBy(Value value) const;

  /// Whether the lanes' elements form a box, so that no gather is needed.
  bool readsBox(tensor::ExtractOp op) const;

  /// The values that may differ between lanes.
  DenseSet<Value> varying;
  /// The values that depend on an output's element.
  DenseSet<Value> running;
};

} // namespace mlir::assist

#endif
