// The stack is preferred, since upstream's passes that hoist buffers or move
// them to the stack leave a memref.dealloc behind, which then crashes.

#include "transforms/actions/ScratchBuffer.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::assist {

/// For all the buffers of a function. A thread's stack is seldom under 1 MiB.
constexpr int64_t kMaxStackBytes = 512 << 10;
constexpr int64_t kCacheLine = 64;

static int64_t bytesOf(MemRefType type) {
  return type.hasStaticShape() && type.getElementType().isIntOrIndexOrFloat()
             ? type.getNumElements() *
                   int64_t(DataLayout().getTypeSize(type.getElementType()))
             : kMaxStackBytes + 1;
}

/// The op of the function's entry block before which such a buffer can go.
static Operation *placeOnStack(Operation *op, MemRefType type) {
  while (isa<scf::ForOp, scf::IfOp, affine::AffineForOp, affine::AffineIfOp>(
      op->getParentOp()))
    op = op->getParentOp();
  if (!isa<func::FuncOp>(op->getParentOp()) || !op->getBlock()->isEntryBlock())
    return nullptr;
  int64_t bytes = bytesOf(type);
  for (auto other : op->getBlock()->getOps<memref::AllocaOp>())
    bytes += bytesOf(other.getType());
  return bytes <= kMaxStackBytes ? op : nullptr;
}

Value buildScratchBuffer(OpBuilder &builder, ArrayRef<OpFoldResult> sizes,
                         Type element, Operation *lastUser) {
  builder.getContext()
      ->loadDialect<bufferization::BufferizationDialect,
                    memref::MemRefDialect>();
  OpBuilder::InsertionGuard guard(builder);
  Location loc = builder.getUnknownLoc();
  auto [shape, dynamicSizes] = decomposeMixedValues(sizes);
  auto type = MemRefType::get(shape, element);
  IntegerAttr alignment =
      shape.empty() ? nullptr : builder.getI64IntegerAttr(kCacheLine);
  if (Operation *place = placeOnStack(lastUser, type)) {
    if (place->getBlock() != builder.getInsertionBlock())
      builder.setInsertionPoint(place);
    return memref::AllocaOp::create(builder, loc, type, alignment);
  }
  Operation *made =
      memref::AllocOp::create(builder, loc, type, dynamicSizes, alignment);
  builder.setInsertionPointAfter(lastUser);
  Operation *freed =
      memref::DeallocOp::create(builder, loc, made->getResult(0));
  // Upstream's deallocation pass rejects any other memref.dealloc.
  for (Operation *op : {made, freed})
    op->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
                builder.getUnitAttr());
  return made->getResult(0);
}

} // namespace mlir::assist
