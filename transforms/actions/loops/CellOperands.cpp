#include "transforms/actions/loops/CellOperands.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/ScratchBuffer.h"
#include "transforms/legality/IndexModel.h"

namespace mlir::assist {

/// Names the result of an op that was just built.
static OpFoldResult named(Rewriter &rewriter, OpFoldResult result, Value from,
                          StringRef role) {
  if (auto value = dyn_cast<Value>(result);
      value && rewriter.isNewOp(value.getDefiningOp()))
    nameIfNew(value, from, role);
  return result;
}

CellOperands::CellOperands(Rewriter &rewriter, Operation *nest,
                           const NestForm &form)
    : rewriter(rewriter), nest(nest), form(form),
      loc(rewriter.getUnknownLoc()) {
  Type index = rewriter.getIndexType();
  for (Value symbol : form.symbols)
    symbols.push_back(symbol.getType() == index
                          ? symbol
                          : nameIfNew(arith::IndexCastOp::create(rewriter, loc,
                                                                 index, symbol),
                                      symbol, "index"));
  for (const NestForm::Axis &axis : form.axes) {
    auto terms = llvm::map_to_vector(
        axis.counts, [&](AffineExpr count) { return evaluate(count); });
    counts.push_back(
        named(rewriter,
              terms.size() == 1
                  ? terms.front()
                  : buildAffine<affine::AffineMinOp>(
                        rewriter, loc,
                        rewriter.getMultiDimIdentityMap(terms.size()), terms),
              axis.counter, "count"));
  }
  for (OpResult result : nest->getResults()) {
    auto loop = cast<LoopLikeOpInterface>(nest);
    if (isa<TensorType>(result.getType()))
      states[loop.getRegionIterArgs()[result.getResultNumber()]] =
          loop.getInits()[result.getResultNumber()];
  }
}

OpFoldResult CellOperands::evaluate(AffineExpr expr,
                                    ArrayRef<OpFoldResult> dims) {
  // The counter of an affine loop around the nest is no valid symbol.
  SmallVector<OpFoldResult> operands(dims);
  SmallVector<AffineExpr> asDims;
  for (OpFoldResult symbol : symbols) {
    asDims.push_back(rewriter.getAffineDimExpr(operands.size()));
    operands.push_back(symbol);
  }
  return buildAffine<affine::AffineApplyOp>(
      rewriter, loc,
      AffineMap::get(operands.size(), 0, expr.replaceSymbols(asDims)),
      operands);
}

Value CellOperands::allocate(ArrayRef<unsigned> axes, Type element) {
  OpBuilder::InsertionGuard guard(rewriter);
  if (Block *block = rewriter.getInsertionBlock(); block != nest->getBlock())
    rewriter.setInsertionPoint(block->getParentOp());
  AffineMap atLeastZero = AffineMap::get(
      1, 0, {rewriter.getAffineDimExpr(0), rewriter.getAffineConstantExpr(0)},
      rewriter.getContext());
  auto sizes = llvm::map_to_vector(axes, [&](unsigned axis) {
    if (isa_and_present<ShapedDimOpInterface>(
            isa<Value>(counts[axis]) ? cast<Value>(counts[axis]).getDefiningOp()
                                     : nullptr))
      return counts[axis];
    return named(rewriter,
                 buildAffine<affine::AffineMaxOp>(rewriter, loc, atLeastZero,
                                                  counts[axis]),
                 form.axes[axis].counter, "size");
  });
  if (form.onTensors)
    return tensor::EmptyOp::create(rewriter, loc, sizes, element);
  return buildScratchBuffer(rewriter, sizes, element, nest);
}

Window CellOperands::windowOf(const NestForm::Cell &cell,
                              ArrayRef<unsigned> axes) {
  Window window{cell.array};
  SmallVector<AffineExpr> results;
  auto loopOf = [&](unsigned axis) {
    return rewriter.getAffineDimExpr(llvm::find(axes, axis) - axes.begin());
  };
  auto strideOf = [&](const LinearIndex &index) -> int64_t {
    SmallVector<unsigned> flat = form.flattenedAxes(index);
    return flat.empty() ? 1 : index.weights.at(flat.back());
  };
  // Upstream's passes may crash on a subview that has steps and drops
  // dimensions.
  bool dropsFixed = llvm::all_of(
      cell.indices, [&](auto &index) { return strideOf(index) == 1; });
  for (const LinearIndex &index : cell.indices) {
    SmallVector<unsigned> flat = form.flattenedAxes(index);
    int64_t stride = strideOf(index);
    AffineExpr sum = rewriter.getAffineConstantExpr(0), length = sum + 1;
    for (auto [axis, weight] : index.weights) {
      sum = sum + loopOf(axis) * weight;
      length =
          length + (rewriter.getAffineDimExpr(axis) - 1) * (weight / stride);
    }
    OpFoldResult size = named(rewriter, evaluate(simplified(length), counts),
                              cell.array, "size");
    window.offsets.push_back(
        named(rewriter, evaluate(index.offset), cell.array, "offset"));
    window.sizes.push_back(size);
    window.strides.push_back(rewriter.getIndexAttr(stride));
    if (index.weights.empty() && dropsFixed)
      continue;
    window.shape.push_back(isa<Value>(size) ? ShapedType::kDynamic
                                            : *getConstantIntValue(size));
    ReassociationIndices &group = window.groups.emplace_back();
    auto addDimension = [&](AffineExpr result, int64_t extent) {
      group.push_back(results.size());
      results.push_back(result);
      window.expandedShape.push_back(extent);
    };
    if (flat.size() < 2)
      addDimension(flat.empty() ? sum : loopOf(flat[0]), window.shape.back());
    else
      for (unsigned axis : flat)
        addDimension(loopOf(axis), *form.axes[axis].staticCount());
  }
  window.map = AffineMap::get(axes.size(), 0, results, rewriter.getContext());
  if (cell.isTemporary())
    return window;

  Value whole = cell.array;
  if (auto carried = dyn_cast<BlockArgument>(whole);
      carried && carried.getOwner()->getParentOp() == nest)
    whole =
        cast<LoopLikeOpInterface>(nest).getInits()[carried.getArgNumber() - 1];
  IndexModel model(rewriter.getContext());
  window.isWhole = window.shape.size() == cell.indices.size();
  for (auto [dim, size] : llvm::enumerate(window.sizes))
    window.isWhole &= isZeroInteger(window.offsets[dim]) &&
                      isOneInteger(window.strides[dim]) &&
                      IndexModel::constantDifference(
                          model.of(size), model.extent(whole, dim)) == 0;
  // A reshape wants the very type.
  if (window.shape.size() != window.expandedShape.size())
    window.isWhole &=
        cast<ShapedType>(whole.getType()).getShape() == ArrayRef(window.shape);
  return window;
}

Value CellOperands::read(const Window &window) {
  Value part = stateOf(window.array);
  auto tensorOf = [&](ArrayRef<int64_t> shape) {
    return cast<RankedTensorType>(part.getType()).clone(shape);
  };
  if (!window.isWhole) {
    if (form.onTensors)
      part = tensor::ExtractSliceOp::create(
          rewriter, loc, tensorOf(window.shape), part, window.offsets,
          window.sizes, window.strides);
    else
      part = memref::SubViewOp::create(
          rewriter, loc,
          memref::SubViewOp::inferRankReducedResultType(
              window.shape, cast<MemRefType>(part.getType()), window.offsets,
              window.sizes, window.strides),
          part, window.offsets, window.sizes, window.strides);
    suggestName(part, window.array, window.role);
  }
  if (window.shape.size() == window.expandedShape.size())
    return part;
  if (form.onTensors)
    part = tensor::ExpandShapeOp::create(
        rewriter, loc, tensorOf(window.expandedShape), part, window.groups);
  else
    part = memref::ExpandShapeOp::create(rewriter, loc, window.expandedShape,
                                         part, window.groups);
  suggestName(part, window.array,
              std::to_string(window.expandedShape.size()) + "d");
  return part;
}

void CellOperands::write(const Window &window, Value result) {
  Value whole = stateOf(window.array);
  if (window.shape.size() != window.expandedShape.size()) {
    result = tensor::CollapseShapeOp::create(
        rewriter, loc,
        cast<RankedTensorType>(whole.getType()).clone(window.shape), result,
        window.groups);
    suggestName(result, window.array, "flat");
  }
  if (!window.isWhole) {
    result = tensor::InsertSliceOp::create(rewriter, loc, result, whole,
                                           window.offsets, window.sizes,
                                           window.strides);
    suggestName(result, window.array, "next");
  }
  states[window.array] = result;
}

} // namespace mlir::assist
