#include "transforms/actions/HiddenMaps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "transforms/legality/AffineMaps.h"

namespace mlir::assist {

HiddenMaps::HiddenMaps(Rewriter &rewriter, ArrayRef<Operation *> ops,
                       ArrayRef<MutableArrayRef<OpFoldResult>> indices)
    : rewriter(rewriter) {
  llvm::SetVector<Value> reached;
  for (Operation *op : ops)
    reached.insert_range(op->getOperands());
  for (MutableArrayRef<OpFoldResult> list : indices)
    for (OpFoldResult index : list)
      if (auto value = dyn_cast_if_present<Value>(index))
        reached.insert(value);

  OpBuilder::InsertionGuard guard(rewriter);
  for (size_t i = 0; i < reached.size(); ++i) {
    Value value = reached[i];
    // Upstream also looks through the sizes and offsets of views.
    Operation *definer = value.getDefiningOp();
    if (!definer || isa<DestinationStyleOpInterface>(definer) ||
        definer->getNumRegions() > 0 ||
        !isa<IndexType, TensorType, BaseMemRefType>(value.getType()))
      continue;
    auto apply = dyn_cast<affine::AffineApplyOp>(definer);
    if (!apply || isSafeToCompose(apply.getMap(),
                                  getAsOpFoldResult(apply.getMapOperands()))) {
      reached.insert_range(definer->getOperands());
      continue;
    }
    rewriter.setInsertionPointAfter(apply);
    Operation *placeholder = UnrealizedConversionCastOp::create(
        rewriter, rewriter.getUnknownLoc(), value.getType(), value);
    placeholders.push_back(placeholder);
    value.replaceAllUsesExcept(placeholder->getResult(0), placeholder);
    for (MutableArrayRef<OpFoldResult> list : indices)
      llvm::replace(list, OpFoldResult(value),
                    OpFoldResult(placeholder->getResult(0)));
  }
}

HiddenMaps::~HiddenMaps() {
  for (Operation *placeholder : placeholders)
    rewriter.replaceOp(placeholder, placeholder->getOperands());
}

OpFoldResult HiddenMaps::revealed(OpFoldResult index) const {
  auto value = dyn_cast<Value>(index);
  return value && llvm::is_contained(placeholders, value.getDefiningOp())
             ? value.getDefiningOp()->getOperand(0)
             : index;
}

} // namespace mlir::assist
