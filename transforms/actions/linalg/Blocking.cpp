#include "transforms/actions/linalg/Blocking.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

static bool followsSplitLoop(AffineExpr expr, ArrayRef<int64_t> sizes) {
  auto loop = dyn_cast<AffineDimExpr>(expr);
  return loop && sizes[loop.getPosition()] > 0;
}

bool hasSplitDimension(LinalgOp op, OpOperand &operand,
                       ArrayRef<int64_t> sizes) {
  return llvm::any_of(
      op.getMatchingIndexingMap(&operand).getResults(),
      [&](AffineExpr expr) { return followsSplitLoop(expr, sizes); });
}

llvm::Error proveCanBlock(LinalgOp op, ArrayRef<int64_t> sizes) {
  if (llvm::Error error = checkEditable(op))
    return error;
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return refuse("{0} works on both tensors and memrefs", describe(op));
  for (OpOperand &operand : op->getOpOperands()) {
    if (!hasSplitDimension(op, operand, sizes))
      continue;
    if (auto type = dyn_cast<MemRefType>(operand.get().getType());
        type && !type.isStrided())
      return refuse("{0} has a layout without known strides",
                    describe(operand.get()));
    if (op.isDpsInit(&operand))
      if (llvm::Error error = proveInitCanGo(operand))
        return error;
  }
  if (llvm::Error error = proveUpdateStaysInPlace(op, /*keepsItPlain=*/false))
    return error;
  return proveIterationsReorderable(op);
}

Blocking::Blocking(Rewriter &rewriter, Padder &padder, ArrayRef<int64_t> sizes)
    : rewriter(rewriter), padder(padder), op(cast<GenericOp>(*padder.op)),
      sizes(sizes) {
  for (OpOperand &init : op.getDpsInitsMutable())
    destinations.push_back(padder.destination(init));
  for (auto [size, iterator] : llvm::zip(sizes, op.getIteratorTypesArray())) {
    unsigned outer = outerLoops.emplace_back(iterators.size());
    iterators.append(size > 0 ? 2 : 1, iterator);
    AffineExpr block = rewriter.getAffineDimExpr(outer);
    oldLoops.push_back(
        size > 0 ? block * size + rewriter.getAffineDimExpr(outer + 1) : block);
  }
}

Blocking::Layout Blocking::layoutOf(OpOperand &operand) {
  Layout layout;
  for (auto [dim, expr, size] :
       llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults(),
                       padder.paddedSizes(operand))) {
    int64_t first = int64_t(layout.indices.size());
    if (!followsSplitLoop(expr, sizes)) {
      layout.groups.push_back({first});
      layout.indices.push_back(expr.replaceDims(oldLoops));
      layout.sizes.push_back(size);
      continue;
    }
    unsigned loop = cast<AffineDimExpr>(expr).getPosition();
    OpFoldResult blocks = buildAffine<affine::AffineApplyOp>(
        rewriter, rewriter.getUnknownLoc(),
        AffineMap::get(0, 1,
                       rewriter.getAffineSymbolExpr(0).floorDiv(sizes[loop])),
        {size});
    if (auto value = dyn_cast<Value>(blocks))
      nameIfNew(value, operand.get(), "blocks" + std::to_string(dim));
    layout.groups.push_back({first, first + 1});
    layout.indices.append({rewriter.getAffineDimExpr(outerLoops[loop]),
                           rewriter.getAffineDimExpr(innerLoopOf(loop))});
    layout.sizes.append({blocks, rewriter.getIndexAttr(sizes[loop])});
  }
  return layout;
}

Value Blocking::expandValue(Value value, const Layout &layout) {
  if (isa<TensorType>(value.getType()))
    return buildReshape(rewriter, value, {layout.groups, layout.sizes},
                        Towards::Expanded);
  Location loc = rewriter.getUnknownLoc();
  SmallVector<int64_t> shape = decomposeMixedValues(layout.sizes).first;
  // The verifier wants a dimension to be static if all its parts are.
  auto type = cast<MemRefType>(value.getType());
  SmallVector<int64_t> known(type.getShape());
  for (auto [size, group] : llvm::zip(known, layout.groups))
    if (ShapedType::isStatic(shape[group.front()]))
      size = group.size() == 1 ? shape[group[0]]
                               : shape[group[0]] * shape[group[1]];
  if (MemRefType sized = MemRefType::Builder(type).setShape(known);
      sized != type)
    value = memref::CastOp::create(rewriter, loc, sized, value);
  return memref::ExpandShapeOp::create(rewriter, loc, shape, value,
                                       layout.groups, layout.sizes);
}

Value Blocking::expand(OpOperand &operand, const Layout &layout) {
  if (!layout.isSplit())
    return padder.pad(operand);
  // A fill comes last, where tiling can fuse it.
  if (op.isDpsInit(&operand) && op.hasPureTensorSemantics() &&
      padder.canRemake(operand)) {
    Value tensor = padder.isPadded(operand)
                       ? tensor::EmptyOp::create(
                             rewriter, rewriter.getUnknownLoc(), layout.sizes,
                             getElementTypeOrSelf(operand.get()))
                       : expandValue(padder.destination(operand), layout);
    return padder.remake(operand, tensor, "blocks");
  }
  Value expanded = expandValue(padder.pad(operand), layout);
  suggestName(expanded, operand.get(), "blocks");
  return expanded;
}

void Blocking::collapseResult(unsigned index, const Layout &layout) {
  if (!layout.isSplit() || !op.hasPureTensorSemantics())
    return;
  restoreResult(rewriter, op, index, "blocks",
                [&](Value result, RankedTensorType old) {
                  Location loc = rewriter.getUnknownLoc();
                  Value flat = tensor::CollapseShapeOp::create(
                      rewriter, loc, result, layout.groups);
                  if (!padder.isPadded(*op.getDpsInitOperand(index)))
                    return castIfNeeded(rewriter, loc, flat, old);
                  suggestName(flat, result, "padded");
                  return padder.copyBack(flat, destinations[index]);
                });
}

void Blocking::commit(ValueRange operands,
                      ArrayRef<SmallVector<AffineExpr>> indices) {
  auto mapOf = [&](ArrayRef<AffineExpr> results) {
    return AffineMap::get(iterators.size(), 0, results, op.getContext());
  };
  rewriter.modifyOpInPlace(op, [&] { op->setOperands(operands); });
  setLoops(op, llvm::map_to_vector(indices, mapOf), iterators);
  remapIndices(rewriter, indexOpsOf(op), mapOf(oldLoops));
  SmallVector<SmallVector<int64_t>> origins;
  for (auto [loop, size] : llvm::enumerate(sizes))
    origins.append(size > 0 ? 2 : 1, {int64_t(loop)});
  suggestLoopOrigins(op, origins);
}

} // namespace mlir::assist
