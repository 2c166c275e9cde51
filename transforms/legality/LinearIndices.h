// Reads the indices in a loop nest as weighted sums of its iteration numbers.
// Unlike `IndexModel`, it keeps the values, so that code can be built from it.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_LINEARINDICES_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_LINEARINDICES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Operation.h"
#include <map>

namespace mlir::assist {

struct LinearIndex {
  /// In terms of the symbols.
  AffineExpr offset;
  /// By the number of a loop dimension. None is 0.
  std::map<unsigned, int64_t> weights = {};

  bool operator==(const LinearIndex &) const = default;
};

class LinearIndices {
public:
  explicit LinearIndices(Operation *nest) : nest(nest) {}

  void bind(Value counter, LinearIndex value) {
    known[counter] = std::move(value);
  }

  /// Whether `value` is from outside the nest, or could be computed before it.
  bool isInvariant(Value value);

  std::optional<LinearIndex> of(OpFoldResult value);
  /// `expr` is a result of `map`, or a part of one.
  std::optional<LinearIndex> of(AffineExpr expr, AffineMap map,
                                ArrayRef<OpFoldResult> operands);

  /// Invariant indices, and integers that are read as signed.
  SmallVector<Value> symbols;

private:
  std::optional<LinearIndex> lookThrough(Operation *op);

  Operation *nest;
  DenseMap<Value, std::optional<LinearIndex>> known;
  DenseMap<Value, bool> invariant;
  unsigned depth = 0;
};

} // namespace mlir::assist

#endif
