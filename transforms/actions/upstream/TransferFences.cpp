#include "transforms/actions/upstream/TransferFences.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::assist {

static constexpr char kFenceMark[] = "mlir_assist.fence";

/// With a second result, the cast does not fold.
static Operation *createFence(OpBuilder &builder, Value value) {
  Operation *fence = UnrealizedConversionCastOp::create(
      builder, builder.getUnknownLoc(),
      TypeRange{value.getType(), builder.getI1Type()}, value);
  fence->setAttr(kFenceMark, builder.getUnitAttr());
  return fence;
}

void withTransferFences(Region &region, function_ref<void()> fold) {
  SmallVector<VectorTransferOpInterface> overlooked;
  region.walk([&](VectorTransferOpInterface transfer) {
    if (isa<TensorType>(transfer.getShapedType()) &&
        (!transfer.getPermutationMap().isMinorIdentity() ||
         transfer.getMask() || isa<vector::MaskOp>(transfer->getParentOp())))
      overlooked.push_back(transfer);
  });
  OpBuilder builder(region.getContext());
  for (VectorTransferOpInterface transfer : overlooked) {
    Operation *whole = transfer;
    if (isa<vector::MaskOp>(transfer->getParentOp()))
      whole = transfer->getParentOp();
    if (!region.isAncestor(whole->getParentRegion()))
      continue;
    builder.setInsertionPoint(whole);
    Value base = transfer.getBase();
    transfer->replaceUsesOfWith(base, createFence(builder, base)->getResult(0));
    builder.setInsertionPointAfter(whole);
    Operation *fence = createFence(builder, whole->getResult(0));
    whole->getResult(0).replaceAllUsesExcept(fence->getResult(0), fence);
  }
  fold();
  if (overlooked.empty())
    return;
  region.walk([](UnrealizedConversionCastOp fence) {
    if (!fence->hasAttr(kFenceMark))
      return;
    fence.getResult(0).replaceAllUsesWith(fence.getOperand(0));
    fence.erase();
  });
}

} // namespace mlir::assist
