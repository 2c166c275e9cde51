#include "transforms/actions/vector/Relayout.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

llvm::Expected<Relayout> Relayout::of(Operation *op) {
  bool packs = isa<linalg::PackOp>(op);
  Value plain = op->getOperand(packs ? 0 : 1),
        packed = op->getOperand(packs ? 1 : 0);
  for (Value operand : {plain, packed})
    if (auto type = dyn_cast<RankedTensorType>(operand.getType());
        !type || type.getEncoding() || type.getRank() == 0)
      return refuse("{0} is no plain tensor of one or more dimensions",
                    describe(operand));
  auto type = cast<RankedTensorType>(plain.getType());
  if (!hasSameLayoutInVectors(type.getElementType()))
    return refuse("{0} has elements of type {1}, which a vector does not hold "
                  "as memory does; `decompose` it first",
                  describe(op), type.getElementType());
  Relayout relayout;
  SmallVector<OpFoldResult> tiles;
  auto learn = [&](auto either) {
    relayout.origins.assign(either.getOuterDimsPerm());
    if (relayout.origins.empty())
      llvm::append_range(relayout.origins, llvm::seq(type.getRank()));
    llvm::append_range(relayout.origins, either.getInnerDimsPos());
    tiles = either.getMixedTiles();
  };
  packs ? learn(cast<linalg::PackOp>(op)) : learn(cast<linalg::UnPackOp>(op));
  for (int64_t dim : llvm::seq(type.getRank())) {
    relayout.plainBounds.push_back(sizeBounds(plain, dim));
    relayout.packedBounds.push_back(sizeBounds(packed, dim));
  }
  SmallVector<int64_t> tileOf(type.getRank(), 1);
  for (auto [dim, tile] :
       llvm::zip(ArrayRef(relayout.origins).take_back(tiles.size()), tiles)) {
    tileOf[dim] = getConstantIntValue(tile).value_or(0);
    if (tileOf[dim] < 1)
      return refuse("an inner tile of {0} is no positive constant",
                    describe(op));
    relayout.tiles.push_back(tileOf[dim]);
    relayout.packedBounds.push_back({tileOf[dim], tileOf[dim]});
  }
  // No tile is all padding.
  for (int64_t dim : llvm::seq(type.getRank())) {
    int64_t origin = relayout.origins[dim],
            most = relayout.plainBounds[origin].most;
    if (ShapedType::isDynamic(relayout.packedBounds[dim].most) &&
        ShapedType::isStatic(most))
      relayout.packedBounds[dim].most =
          llvm::divideCeilSigned(most, tileOf[origin]);
  }
  return relayout;
}

uint64_t Relayout::tileElements() const {
  uint64_t elements = 1;
  for (int64_t tile : tiles)
    elements = llvm::SaturatingMultiply(elements, uint64_t(tile));
  return elements;
}

static SmallVector<bool> inBounds(ArrayRef<int64_t> shape,
                                  ArrayRef<SizeRange> bounds) {
  SmallVector<bool> flags;
  for (auto [size, bound] : llvm::zip(shape, bounds))
    flags.push_back(size <= bound.least);
  return flags;
}

Value Relayout::build(Rewriter &rewriter, Operation *op,
                      ArrayRef<int64_t> outerSizes) const {
  auto packedShape = llvm::to_vector(outerSizes);
  llvm::append_range(packedShape, tiles);
  SmallVector<int64_t> plainShape(outerSizes.size(), 1);
  for (auto [origin, size] : llvm::zip(origins, packedShape))
    plainShape[origin] *= size;
  // Unit dimensions take no part, since a transpose moves single elements.
  SmallVector<int64_t> moved, sizes;
  for (auto [origin, size] : llvm::zip(origins, packedShape))
    if (size > 1)
      moved.push_back(origin), sizes.push_back(size);
  auto toPlain = llvm::to_vector(llvm::seq<int64_t>(moved.size()));
  llvm::sort(toPlain, [&](int64_t a, int64_t b) {
    return std::pair(moved[a], a) < std::pair(moved[b], b);
  });

  auto pack = dyn_cast<linalg::PackOp>(op);
  Value source = op->getOperand(0), target = op->getOperand(1);
  Location loc = helperLocation(op);
  Type element = getElementTypeOrSelf(source);
  ArrayRef<int64_t> from = pack ? plainShape : packedShape,
                    to = pack ? packedShape : plainShape;
  Value zero = arith::ConstantIndexOp::create(rewriter, loc, 0);
  std::optional<Value> padding;
  if (pack && pack.getPaddingValue())
    padding = pack.getPaddingValue();
  Value vector = vector::TransferReadOp::create(
      rewriter, loc, VectorType::get(from, element), source,
      SmallVector<Value>(from.size(), zero), padding,
      inBounds(from, pack ? plainBounds : packedBounds));
  auto reshape = [&](ArrayRef<int64_t> shape) {
    vector = rewriter.createOrFold<vector::ShapeCastOp>(
        loc, VectorType::get(shape, element), vector);
  };
  if (!llvm::is_sorted(toPlain)) {
    reshape(pack ? applyPermutation(sizes, toPlain) : sizes);
    vector = vector::TransposeOp::create(rewriter, loc, vector,
                                         pack ? invertPermutationVector(toPlain)
                                              : toPlain);
  }
  reshape(to);
  return vector::TransferWriteOp::create(
             rewriter, loc, vector, target, SmallVector<Value>(to.size(), zero),
             inBounds(to, pack ? packedBounds : plainBounds))
      .getResult();
}

} // namespace mlir::assist
