// Builds and rearranges vectors whose dimensions stand for loops.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_LANES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_VECTOR_LANES_H

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/Action.h"
#include "transforms/legality/LanePlan.h"

namespace mlir::assist {

using Loops = SmallVector<unsigned, 4>;

/// A value for all the lanes: a vector with a dimension for each loop along
/// which it varies, or a scalar if there is none.
struct Lanes {
  Value value;
  Loops loops = {};
};

/// An index into a tensor or memref, for all the lanes.
struct LaneIndex {
  OpFoldResult start;
  std::optional<unsigned> loop = std::nullopt;
  int64_t stride = 1;
};

class LaneBuilder {
public:
  LaneBuilder(Rewriter &rewriter, linalg::LinalgOp op, const LanePlan &plan);

  Type typeOf(ArrayRef<unsigned> loops, Type element) const;
  Value indexValue(OpFoldResult index);
  Value lengthOf(unsigned loop) { return indexValue(lengths[loop]); }
  bool isRagged(ArrayRef<unsigned> loops) const;
  Value maskOf(ArrayRef<unsigned> loops);

  /// Transposes and broadcasts. `loops` must include those of `lanes`.
  Value arrange(const Lanes &lanes, ArrayRef<unsigned> loops);

  /// With `fullRank`, the transfer spans leading unit dimensions too, as it
  /// must for upstream to fold it with a write or an insert.
  /// `role` names the value after `source`, and may be empty.
  Lanes read(Value source, ArrayRef<LaneIndex> indices, bool fullRank,
             StringRef role = "");
  /// Returns the new tensor, or null for a memref.
  Value write(const Lanes &lanes, Value target, ArrayRef<LaneIndex> indices);
  Lanes gather(Value table, ArrayRef<Lanes> indices, const Loops &loops);

  Rewriter &rewriter;
  Location loc;

private:
  struct Box {
    VectorType type;
    SmallVector<Value> origin;
    Value mask;
    Loops loops;
  };

  Box boxOf(Value shaped, ArrayRef<LaneIndex> indices, bool fullRank);
  Value maskOf(ArrayRef<int64_t> shape, ArrayRef<OpFoldResult> active);
  Value reshape(Value vector, Type type);

  const LanePlan &plan;
  SmallVector<OpFoldResult> lengths;
  SmallVector<std::pair<Value, SmallVector<OpFoldResult>>> masks;
};

} // namespace mlir::assist

#endif
