#include "transforms/actions/vector/Transfers.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

/// Extends or truncates each element.
static Value copyInto(Rewriter &rewriter, Location loc, Value from, Value to) {
  return linalg::CopyOp::create(rewriter, loc, from, to).getResult(0);
}

void transferWholeBytes(Rewriter &rewriter, Operation *op) {
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  if (!transfer || !isa<TensorType>(transfer.getShapedType()))
    return;
  VectorType narrow = transfer.getVectorType();
  if (!narrow.getElementType().isSignlessInteger() ||
      hasSameLayoutInVectors(narrow.getElementType()))
    return;
  Type element = rewriter.getIntegerType(std::max<unsigned>(
      8, llvm::PowerOf2Ceil(narrow.getElementTypeBitWidth())));
  VectorType wide = narrow.clone(element);
  Location loc = helperLocation(op);
  Operation *outer = wrapperOf(op);
  Value tensor = transfer.getBase();
  rewriter.setInsertionPoint(outer);
  Value bytes = tensor::EmptyOp::create(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, tensor), element);
  auto write = dyn_cast<vector::TransferWriteOp>(op);
  if (!write || write.getTransferRank() < write.getShapedType().getRank()) {
    bytes = copyInto(rewriter, loc, tensor, bytes);
    suggestName(bytes, tensor, "bytes");
  }
  if (write) {
    write.getValueToStoreMutable().assign(
        arith::ExtSIOp::create(rewriter, loc, wide, write.getVector()));
    write.getBaseMutable().assign(bytes);
  } else {
    auto read = cast<vector::TransferReadOp>(op);
    read.getPaddingMutable().assign(
        ub::PoisonOp::create(rewriter, loc, element));
    read.getBaseMutable().assign(bytes);
  }
  Value result = outer->getResult(0);
  for (Operation *at : {op, outer})
    at->getResult(0).setType(write ? bytes.getType() : wide);
  rewriter.setInsertionPointAfter(outer);
  Value restored = write
                       ? copyInto(rewriter, loc, result, tensor)
                       : arith::TruncIOp::create(rewriter, loc, narrow, result);
  rewriter.replaceAllUsesExcept(result, restored, restored.getDefiningOp());
}

static bool movesOneElement(VectorTransferOpInterface op) {
  return op.getVectorType().getRank() == 0 && !op.getIndices().empty() &&
         !op.getMask() && wrapperOf(op) == op;
}

static LogicalResult readScalar(vector::TransferReadOp op,
                                PatternRewriter &rewriter) {
  if (!movesOneElement(op))
    return failure();
  Location loc = helperLocation(op);
  Value element = op.hasPureTensorSemantics()
                      ? Value(tensor::ExtractOp::create(
                            rewriter, loc, op.getBase(), op.getIndices()))
                      : memref::LoadOp::create(rewriter, loc, op.getBase(),
                                               op.getIndices());
  rewriter.replaceOpWithNewOp<vector::BroadcastOp>(op, op.getType(), element);
  return success();
}

static LogicalResult writeScalar(vector::TransferWriteOp op,
                                 PatternRewriter &rewriter) {
  if (!movesOneElement(op))
    return failure();
  Value element =
      vector::ExtractOp::create(rewriter, helperLocation(op), op.getVector());
  if (op.hasPureTensorSemantics())
    rewriter.replaceOpWithNewOp<tensor::InsertOp>(op, element, op.getBase(),
                                                  op.getIndices());
  else
    rewriter.replaceOpWithNewOp<memref::StoreOp>(op, element, op.getBase(),
                                                 op.getIndices());
  return success();
}

void populateScalarTransferPatterns(RewritePatternSet &patterns) {
  patterns.getContext()->loadDialect<memref::MemRefDialect>();
  patterns.add(readScalar).add(writeScalar);
}

} // namespace mlir::assist
