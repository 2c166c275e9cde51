// Builds affine ops, composed with their operands where that is safe.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_AFFINEBUILDING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_AFFINEBUILDING_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "transforms/legality/AffineMaps.h"

namespace mlir::assist {

/// `Op` is affine.apply, affine.min or affine.max.
template <typename Op>
OpFoldResult buildAffine(OpBuilder &builder, Location loc, AffineMap map,
                         ArrayRef<OpFoldResult> operands) {
  if (!isSafeToCompose(map, operands)) {
    SmallVector<Value> values;
    map = foldAttributesIntoMap(builder, map, operands, values);
    return builder.createOrFold<Op>(loc, map, values);
  }
  OpFoldResult result;
  if constexpr (std::is_same_v<Op, affine::AffineMinOp>)
    result = affine::makeComposedFoldedAffineMin(builder, loc, map, operands);
  else if constexpr (std::is_same_v<Op, affine::AffineMaxOp>)
    result = affine::makeComposedFoldedAffineMax(builder, loc, map, operands);
  else
    result = affine::makeComposedFoldedAffineApply(builder, loc, map, operands);
  if (auto value = dyn_cast<Value>(result); value && value.use_empty())
    if (auto op = value.getDefiningOp<Op>())
      op.setMap(asItParses(op.getMap()));
  return result;
}

} // namespace mlir::assist

#endif
