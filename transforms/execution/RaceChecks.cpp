#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/execution/Checks.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

static bool isParallelLoop(Operation *op) {
  return isa<scf::ForallOp, scf::ParallelOp>(op);
}

static Operation *parallelLoopAround(Operation *op) {
  do
    op = op->getParentOp();
  while (op && !isParallelLoop(op));
  return op;
}

/// Reports a slice of `tensor`, if that is an output of the innermost forall.
static void reportSlice(OffsetSizeAndStrideOpInterface slice, Value tensor,
                        Check access) {
  auto output = dyn_cast<BlockArgument>(tensor);
  if (!output || output.getOwner()->getParentOp() != parallelLoopAround(slice))
    return;
  CheckBuilder b(slice);
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets(),
                            sizes = slice.getMixedSizes(),
                            strides = slice.getMixedStrides();
  Value spacing = b.indexOf(b.number(1));
  for (size_t d = offsets.size(); d--;) {
    OpFoldResult extent = b.sizeOf(tensor, d);
    // A slice that is out of bounds would seem to overlap the next row.
    b.emit(Check::Slice, {offsets[d], sizes[d], strides[d], extent});
    b.emit(Check::Extent, {offsets[d], sizes[d], strides[d], spacing});
    spacing = b.createOrFold<arith::MulIOp>(spacing, b.indexOf(extent));
  }
  b.emit(access, {b.number(-int64_t(output.getArgNumber()) - 1)});
}

/// Reports the box at `indices`, or without them, all of `buffer`. `sizes` are
/// the box's last dimensions, and the others are 1.
static void reportBuffer(Operation *op, Value buffer, Check access,
                         ValueRange indices = {},
                         ArrayRef<int64_t> sizes = {}) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || !type.isStrided())
    return;
  CheckBuilder b(op);
  auto layout = memref::ExtractStridedMetadataOp::create(b, buffer);
  for (auto [d, spacing] : llvm::enumerate(layout.getStrides())) {
    size_t fromEnd = type.getRank() - d;
    if (indices.empty())
      b.emit(Check::Extent,
             {b.number(0), layout.getSizes()[d], b.number(1), spacing});
    else
      b.emit(Check::Extent,
             {indices[d],
              b.number(fromEnd <= sizes.size() ? sizes.end()[-fromEnd] : 1),
              b.number(1), spacing});
  }
  Value address = memref::ExtractAlignedPointerAsIndexOp::create(b, buffer);
  b.emit(access, {address, layout.getOffset()});
}

static void reportAccesses(Operation *op) {
  Check access =
      hasEffect<MemoryEffects::Write>(op) ? Check::Write : Check::Read;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExtractSliceOp slice) {
        reportSlice(slice, slice.getSource(), Check::Read);
      })
      .Case([&](tensor::ParallelInsertSliceOp slice) {
        reportSlice(slice, slice.getDest(), Check::Write);
      })
      .Case<memref::LoadOp, memref::StoreOp>([&](auto element) {
        reportBuffer(op, element.getMemRef(), access, element.getIndices());
      })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto move) {
        reportBuffer(op, move.getBase(), access, move.getIndices(),
                     move.getVectorType().getShape());
      })
      .Case([&](VectorTransferOpInterface move) {
        if (!move.getMask() && !isa<vector::MaskOp>(op->getParentOp()) &&
            !move.hasOutOfBoundsDim() &&
            move.getPermutationMap().isMinorIdentity())
          reportBuffer(op, move.getBase(), access, move.getIndices(),
                       move.getVectorType().getShape());
      })
      .Case([&](memref::CopyOp copy) {
        reportBuffer(op, copy.getSource(), Check::Read);
        reportBuffer(op, copy.getTarget(), Check::Write);
      })
      .Case([&](linalg::LinalgOp linalg) {
        for (OpOperand &operand : op->getOpOperands())
          if (linalg.getMatchingIndexingMap(&operand).isProjectedPermutation())
            reportBuffer(op, operand.get(),
                         linalg.isDpsInit(&operand) ? Check::Write
                                                    : Check::Read);
      });
}

void addRaceChecks(ModuleOp module) {
  module.walk([](Operation *op) {
    if (!isParallelLoop(op)) {
      if (parallelLoopAround(op))
        reportAccesses(op);
      return;
    }
    CheckBuilder b(op);
    b.emit(Check::EnterParallel);
    b.setInsertionPointToStart(&op->getRegion(0).front());
    b.emit(Check::NextIteration);
    b.setInsertionPointAfter(op);
    b.emit(Check::LeaveParallel);
  });
}

} // namespace mlir::assist
