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
  b.emit(access, {b.number(output.getArgNumber())});
}

static void reportBuffer(Operation *op, Value buffer, Check access,
                         ValueRange indices = {},
                         ArrayRef<int64_t> sizes = {}) {
  CheckBuilder(op).emitOnBuffer(access, buffer, 0, indices, sizes);
}

/// Only a transfer whose every lane is known to be in use.
static void reportTransfer(VectorTransferOpInterface op, Check access) {
  if (op.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
      op.hasOutOfBoundsDim())
    return;
  reportBuffer(op, op.getBase(), access, op.getIndices(),
               op.getTransferChunkAccessed());
}

static void reportAccesses(Operation *op) {
  Check access =
      hasEffect<MemoryEffects::Write>(op) ? Check::Write : Check::Read;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExtractSliceOp slice) {
        reportSlice(slice, slice.getSource(), Check::ReadOutput);
      })
      .Case([&](tensor::ParallelInsertSliceOp slice) {
        reportSlice(slice, slice.getDest(), Check::WriteOutput);
      })
      .Case<memref::LoadOp, memref::StoreOp>([&](auto element) {
        reportBuffer(op, element.getMemRef(), access, element.getIndices());
      })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto move) {
        reportBuffer(op, move.getBase(), access, move.getIndices(),
                     move.getVectorType().getShape());
      })
      .Case(
          [&](VectorTransferOpInterface move) { reportTransfer(move, access); })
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
