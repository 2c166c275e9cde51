#include "transforms/actions/fusion/FusedTiles.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static bool overwrites(OpOperand &init) {
  auto op = dyn_cast<linalg::LinalgOp>(init.getOwner());
  if (!op)
    return isa<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp>(
        init.getOwner());
  unsigned result = init.getOperandNumber() - op.getNumDpsInputs();
  return writesEachElementOnce(op, result) && !bodyReads(op, init);
}

void shrinkTemporaries(Rewriter &rewriter, Operation *tile) {
  auto dps = dyn_cast<DestinationStyleOpInterface>(tile);
  if (!dps)
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  for (OpOperand &init : dps.getDpsInitsMutable()) {
    auto slice = init.get().getDefiningOp<tensor::ExtractSliceOp>();
    if (!slice || !slice->hasOneUse() || slice.getDroppedDims().any() ||
        isBackedByBuffer(slice.getSource()))
      continue;
    // A loop's own argument is where the tile belongs, and a producer of the
    // init may yet be fused.
    auto argument = dyn_cast<BlockArgument>(slice.getSource());
    if (argument
            ? !isa<FunctionOpInterface>(argument.getOwner()->getParentOp()) ||
                  !overwrites(init)
            : !slice.getSource().getDefiningOp<tensor::EmptyOp>())
      continue;
    rewriter.setInsertionPoint(slice);
    Value empty = tensor::EmptyOp::create(rewriter, rewriter.getUnknownLoc(),
                                          slice.getType(), slice.getSizes());
    if (argument)
      suggestName(empty, "scratch");
    else
      suggestName(empty, slice, "");
    rewriter.replaceOp(slice, empty);
  }
}

/// The values that `op` is computed from within `loop`, and the loop's own.
static llvm::SetVector<Value> sourcesWithin(Operation *loop, Operation *op) {
  llvm::SetVector<Value> reached;
  auto addUsedBy = [&](Operation *user) {
    auto add = [&](OpOperand *use) {
      if (loop->isAncestor(use->get().getParentBlock()->getParentOp()))
        reached.insert(use->get());
    };
    for (OpOperand &use : user->getOpOperands())
      add(&use);
    visitUsedValuesDefinedAbove(user->getRegions(), add);
  };
  addUsedBy(op);
  for (size_t i = 0; i < reached.size(); ++i)
    if (Operation *definer = reached[i].getDefiningOp())
      addUsedBy(definer);
  return reached;
}

/// An init from outside the loop would be copied in each iteration.
static bool isInit(OpOperand &use) {
  auto dps = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
  return dps && dps.isDpsInit(&use);
}

/// Whether an op in `loop` reads a tensor through a window, and that tensor is
/// computed from one of `ops`.
static bool reachesWindow(Operation *loop, ArrayRef<Operation *> ops) {
  llvm::SetVector<Operation *> reached(ops.begin(), ops.end());
  for (size_t i = 0; i < reached.size(); ++i) {
    for (OpOperand &use : reached[i]->getUses()) {
      if (!isa<TensorType>(use.get().getType()))
        continue;
      auto user = dyn_cast<linalg::LinalgOp>(use.getOwner());
      if (user && !user.getMatchingIndexingMap(&use).isProjectedPermutation())
        return true;
      reached.insert(
          loop->getRegion(0).findAncestorOpInRegion(*use.getOwner()));
    }
  }
  return false;
}

void hoistTile(Rewriter &rewriter, const LoopNest &nest, Operation *tile) {
  if (isa<linalg::FillOp>(tile) || llvm::any_of(tile->getUses(), isInit))
    return;
  for (Operation *loop : llvm::reverse(ArrayRef(nest.loops).drop_front())) {
    if (!loop->isAncestor(tile))
      continue;
    SmallVector<Operation *> needed = {tile};
    for (Value source : sourcesWithin(loop, tile))
      needed.push_back(source.getDefiningOp());
    if (llvm::any_of(needed, [&](Operation *op) {
          return !op || op->getParentOp() != loop || declaresEffects(op) ||
                 usesBuffers(op);
        }))
      return;
    // An op without iterations asks nothing of the sizes behind its windows.
    if (!surelyRuns(loop) && reachesWindow(loop, needed))
      return;
    llvm::sort(needed, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
    for (Operation *op : needed)
      rewriter.moveOpBefore(op, loop);
  }
}

std::string describeRepeats(Operation *outermost, Operation *tile) {
  if (isa<linalg::FillOp>(tile))
    return "";
  llvm::SetVector<Value> sources = sourcesWithin(outermost, tile);
  std::optional<uint64_t> times = 1;
  for (Operation *around = tile; around != outermost;) {
    around = around->getParentOp();
    if (!isa<scf::ForOp, scf::ForallOp>(around))
      continue;
    auto loop = cast<LoopLikeOpInterface>(around);
    for (auto [counter, lower, upper, step] :
         llvm::zip(*loop.getLoopInductionVars(), *loop.getLoopLowerBounds(),
                   *loop.getLoopUpperBounds(), *loop.getLoopSteps())) {
      if (sources.contains(counter))
        continue;
      auto bounds = getConstantIntValues({lower, upper, step});
      if (times && bounds && (*bounds)[2] > 0)
        times = llvm::SaturatingMultiply(
            *times, uint64_t(std::max<int64_t>(
                        0, llvm::divideCeilSigned((*bounds)[1] - (*bounds)[0],
                                                  (*bounds)[2]))));
      else
        times.reset();
    }
  }
  return !times ? "repeatedly" : *times > 1 ? counted(*times, "time") : "";
}

} // namespace mlir::assist
