#include "transforms/legality/DeadOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

/// Whether `op` ends if the ops in it do. MLIR's effects say nothing of that.
static bool alwaysEnds(Operation *op) {
  if (op->getNumSuccessors() > 0 || isa<CallOpInterface>(op))
    return false;
  return op->getNumRegions() == 0 ||
         isa<scf::ForOp, scf::ForallOp, scf::InParallelOp, scf::ParallelOp,
             scf::ReduceOp, scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
             affine::AffineForOp, affine::AffineParallelOp, affine::AffineIfOp,
             linalg::LinalgOp, tensor::PadOp, tensor::GenerateOp,
             vector::MaskOp>(op);
}

/// An op such as tensor.pad is pure to MLIR whatever its region holds.
static bool isHarmlessWithin(Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>())
    return isMemoryEffectFree(op);
  return isa<tensor::ParallelInsertSliceOp>(op) || wouldOpBeTriviallyDead(op);
}

/// Whether the op may do more than upstream declares. Assembly can do anything,
/// an op of a script filters by failing, and `shard.update_halo` writes its
/// init.
static bool hasUndeclaredEffects(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name.contains(".inline_") || name.starts_with("transform.") ||
      name.starts_with("pdl"))
    return true;
  auto update = dyn_cast<DestinationStyleOpInterface>(op);
  return update && llvm::any_of(TypeRange(update.getDpsInits()),
                                llvm::IsaPred<BaseMemRefType>);
}

llvm::Error proveCanGoIfUnused(Operation *op) {
  Operation *unknown = nullptr, *endless = nullptr;
  bool isHarmless = wouldOpBeTriviallyDead(op);
  op->walk([&](Operation *nested) {
    isHarmless &= (nested == op || isHarmlessWithin(nested)) &&
                  !hasUndeclaredEffects(nested);
    if (isUnknownOp(nested))
      unknown = nested;
    else if (!alwaysEnds(nested))
      endless = nested;
  });
  if (unknown)
    return refuse("the effects of {0} are not known", writtenName(unknown));
  if (!isHarmless)
    return refuse("{0} may have side effects", describe(op));
  if (endless)
    return refuse("{0} may never end", writtenName(endless));
  if (writesInPlace(op))
    return refuse("{0} writes a buffer in place", describe(op));
  if (usesBuffers(op))
    return refuse("{0} reads a buffer by way of a tensor, which may be why "
                  "another op works on a copy",
                  describe(op));
  return llvm::Error::success();
}

} // namespace mlir::assist
