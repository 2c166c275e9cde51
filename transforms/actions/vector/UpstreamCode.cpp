#include "transforms/actions/vector/UpstreamCode.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "transforms/actions/linalg/GenericEditing.h"

namespace mlir::assist {

/// Makes `use`, in the body of `op`, get its value as a vector with a lane
/// for every iteration. Upstream gives `linalg.index 0` that shape, and a
/// select passes it on. The select then folds to a broadcast, or to nothing.
static void spreadOverLanes(Rewriter &rewriter, LinalgOp op, OpOperand &use) {
  rewriter.setInsertionPoint(use.getOwner());
  Location loc = helperLocation(op);
  Value index = linalg::IndexOp::create(rewriter, loc, 0);
  Value always = arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::eq,
                                       index, index);
  use.set(arith::SelectOp::create(rewriter, loc, always, use.get(), use.get()));
}

/// Upstream tells a reduction by the shape of its term. It adds a scalar term
/// just once, and takes the index of the last loop, which has one dimension,
/// for a term to reduce even if all loops are parallel.
static void spreadTerms(Rewriter &rewriter, LinalgOp op) {
  if (op.getNumReductionLoops() > 0) {
    for (unsigned index : llvm::seq(op.getNumDpsInits()))
      spreadOverLanes(rewriter, op, *reducedTerm(op, index));
  } else if (llvm::any_of(op.getRegionOutputArgs(),
                          [](Value old) { return !old.use_empty(); })) {
    for (linalg::IndexOp index : indexOpsOf(op))
      for (OpOperand &use : llvm::make_early_inc_range(index->getUses()))
        spreadOverLanes(rewriter, op, use);
  }
}

FailureOr<SmallVector<Value>> buildUpstreamCode(Rewriter &rewriter, LinalgOp op,
                                                VectorForm form,
                                                ArrayRef<int64_t> maskedSizes) {
  if (form == VectorForm::Lanewise)
    spreadTerms(rewriter, op);
  rewriter.setInsertionPoint(op);
  auto result = linalg::vectorize(
      rewriter, op, maskedSizes, SmallVector<bool>(maskedSizes.size(), false),
      false, false, false, form == VectorForm::Contraction);
  if (failed(result))
    return failure();
  return result->replacements;
}

/// The stock passes cannot lower a contraction of indices. And of several
/// reduction loops, upstream takes one of length 1 out of a factor that is a
/// broadcast along it, which is invalid with a mask or a scalar result.
bool canFormContractions(LinalgOp op, ArrayRef<int64_t> sizes) {
  if (llvm::any_of(op.getRegionOutputArgs(),
                   [](Value sum) { return sum.getType().isIndex(); }))
    return false;
  if (op.getNumReductionLoops() < 2 ||
      (op.getNumParallelLoops() > 0 && !needsMasks(op, sizes)))
    return true;
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  return llvm::all_of(loops, [&](unsigned loop) {
    auto varies = [&](OpOperand *input) {
      return op.getMatchingIndexingMap(input).isFunctionOfDim(loop) &&
             !input->get().getDefiningOp<vector::TransferWriteOp>();
    };
    return sizes[loop] > 1 || (!op.hasIndexSemantics() &&
                               llvm::all_of(op.getDpsInputOperands(), varies));
  });
}

} // namespace mlir::assist
