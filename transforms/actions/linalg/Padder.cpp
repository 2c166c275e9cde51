#include "transforms/actions/linalg/Padder.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

llvm::Expected<SmallVector<int64_t>>
perLoop(LinalgOp op, const Options &options, const char *option) {
  SmallVector<int64_t> list = options.list(option);
  if (list.size() > op.getNumLoops())
    return badRequest("option \"{0}\" has {1} entries, but {2} has {3}", option,
                      list.size(), describe(op),
                      counted(op.getNumLoops(), "loop"));
  list.resize(op.getNumLoops(), 0);
  return list;
}

static OpFoldResult named(OpFoldResult size, Value whole, StringRef role) {
  if (auto value = dyn_cast<Value>(size))
    nameIfNew(value, whole, role);
  return size;
}

Padder::Padder(Rewriter &rewriter, LinalgOp original, const Padding &padding)
    : op(padding.needsMasks() ? generalize(rewriter, original) : original),
      rewriter(rewriter), padding(padding), loc(helperLocation(op)) {
  rewriter.setInsertionPoint(op);
  extents = loopSizesOf(rewriter, op);
  for (unsigned result : llvm::seq(padding.masks.size()))
    mask(result);
  rewriter.setInsertionPoint(op);
}

void Padder::mask(unsigned result) {
  const Padding::Mask &mask = padding.masks[result];
  if (mask.loops.empty())
    return;
  OpOperand &use = mask.neutral
                       ? *reducedTerm(op, result)
                       : op.getBlock()->getTerminator()->getOpOperand(result);
  rewriter.setInsertionPoint(use.getOwner());
  Value inside;
  for (unsigned loop : mask.loops) {
    Value index = linalg::IndexOp::create(rewriter, loc, loop);
    suggestName(index, "position");
    Value isReal = arith::CmpIOp::create(
        rewriter, loc, arith::CmpIPredicate::ult, index,
        getValueOrCreateConstantIndexOp(rewriter, loc, extents[loop]));
    suggestName(isReal, "in_range");
    inside =
        inside ? arith::AndIOp::create(rewriter, loc, inside, isReal) : isReal;
    suggestName(inside, "in_range");
  }
  Value otherwise =
      mask.neutral
          ? Value(arith::ConstantOp::create(rewriter, loc, mask.neutral))
          : op.getRegionOutputArgs()[result];
  Value masked =
      arith::SelectOp::create(rewriter, loc, inside, use.get(), otherwise);
  suggestName(masked, use.get(), "masked");
  use.set(masked);
}

OpFoldResult Padder::roundUp(OpFoldResult size, unsigned loop) {
  if (ShapedType::isStatic(padding.sizes[loop]))
    return rewriter.getIndexAttr(padding.sizes[loop]);
  if (!padding.grown[loop])
    return size;
  int64_t multiple = padding.multiples[loop];
  // It stays a value even if it folds, since the operands' types must agree.
  return getValueOrCreateConstantIndexOp(
      rewriter, loc,
      buildAffine<affine::AffineApplyOp>(
          rewriter, loc,
          AffineMap::get(0, 1,
                         rewriter.getAffineSymbolExpr(0).ceilDiv(multiple) *
                             multiple),
          {size}));
}

SmallVector<OpFoldResult> Padder::paddedSizes(OpOperand &operand) {
  SmallVector<OpFoldResult> sizes;
  for (auto [dim, expr] :
       llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
    OpFoldResult size = sizeOf(rewriter, loc, operand.get(), dim);
    if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
      if (padding.multiples[loop.getPosition()] > 1)
        size = roundUp(size, loop.getPosition());
    } else if (involvesAny(expr, padding.grown)) {
      // A window may have had elements to spare.
      SmallVector<OpFoldResult> operands;
      SmallVector<AffineExpr> lasts;
      for (auto [loop, extent] : llvm::enumerate(extents)) {
        operands.push_back(roundUp(extent, loop));
        lasts.push_back(rewriter.getAffineDimExpr(loop) - 1);
      }
      operands.push_back(size);
      size = buildAffine<affine::AffineMaxOp>(
          rewriter, loc,
          AffineMap::get(operands.size(), 0,
                         {expr.replaceDims(lasts) + 1,
                          rewriter.getAffineDimExpr(lasts.size())},
                         op.getContext()),
          operands);
    }
    sizes.push_back(
        named(size, operand.get(), "padded_dim" + std::to_string(dim)));
  }
  return sizes;
}

Value Padder::padValue(OpOperand &operand) {
  return arith::ConstantOp::create(rewriter, loc,
                                   padding.values[operand.getOperandNumber()]);
}

Value Padder::pad(OpOperand &operand, bool onlyWindows) {
  Value source = operand.get();
  if (!isPadded(operand))
    return source;
  auto type = cast<RankedTensorType>(source.getType());
  SmallVector<OpFoldResult> sizes = paddedSizes(operand),
                            low(sizes.size(), rewriter.getIndexAttr(0)),
                            high = low;
  SmallVector<int64_t> shape(type.getShape());
  for (auto [dim, expr] :
       llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
    if (!involvesAny(expr, padding.grown) ||
        (onlyWindows && isa<AffineDimExpr>(expr)))
      continue;
    AffineExpr padded, own;
    bindSymbols(op.getContext(), padded, own);
    auto loop = dyn_cast<AffineDimExpr>(expr);
    AffineExpr extra = loop && isa<Value>(sizes[dim])
                           ? -own % padding.multiples[loop.getPosition()]
                           : padded - own;
    high[dim] = named(buildAffine<affine::AffineApplyOp>(
                          rewriter, loc, AffineMap::get(0, 2, extra),
                          {sizes[dim], sizeOf(rewriter, loc, source, dim)}),
                      source, "extra" + std::to_string(dim));
    shape[dim] = decomposeMixedValues(sizes[dim]).first.front();
  }
  if (llvm::all_of(high, isZeroInteger))
    return castIfNeeded(rewriter, loc, source, type.clone(shape));
  if (op.isDpsInit(&operand) && canRemake(operand)) {
    Value empty =
        tensor::EmptyOp::create(rewriter, loc, sizes, type.getElementType());
    return remake(operand, empty, "padded");
  }
  auto padded = tensor::PadOp::create(rewriter, loc, type.clone(shape), source,
                                      low, high, padValue(operand));
  suggestName(padded, source, "padded");
  for (BlockArgument index : padded.getBody()->getArguments())
    suggestName(index, "d" + Twine(index.getArgNumber()));
  return padded;
}

/// A fill of a buffer is seen there, so it stays what it is.
static linalg::FillOp fillOf(OpOperand &init) {
  return isBackedByBuffer(init.get())
             ? nullptr
             : init.get().getDefiningOp<linalg::FillOp>();
}

bool Padder::canRemake(OpOperand &init) {
  unsigned result = init.getOperandNumber() - op.getNumDpsInputs();
  return fillOf(init) || init.get().getDefiningOp<tensor::EmptyOp>() ||
         (!bodyReads(op, init) && writesEachElementOnce(op, result));
}

Value Padder::remake(OpOperand &init, Value tensor, StringRef role) {
  linalg::FillOp fill = fillOf(init);
  suggestName(tensor, destination(init), role);
  if (!fill)
    return tensor;
  Value filled = mlir::clone(rewriter, fill, tensor.getType(),
                             {fill.getInputs()[0], tensor})
                     .getResult(0);
  suggestName(filled, init.get(), role);
  return filled;
}

Value Padder::destination(OpOperand &init) {
  linalg::FillOp fill = fillOf(init);
  return fill ? fill.getOutputs()[0] : init.get();
}

// The stock passes would copy a bare slice by a library call for each element.
Value Padder::copyBack(Value padded, Value init) {
  auto type = cast<RankedTensorType>(init.getType());
  Tile place{
      SmallVector<OpFoldResult>(type.getRank(), rewriter.getIndexAttr(0)),
      sizesOf(rewriter, loc, init)};
  Value part =
      tensor::ExtractSliceOp::create(rewriter, loc, type, padded, place.offsets,
                                     place.sizes, place.strides(rewriter));
  suggestName(part, padded, "part");
  return linalg::CopyOp::create(rewriter, loc, part, init).getResult(0);
}

} // namespace mlir::assist
