#include "transforms/actions/fusion/PackTiles.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/legality/Alignment.h"
#include "transforms/legality/Iterations.h"

namespace mlir::assist {

namespace {
/// A dimension of the plain tensor, and its outer one in the packed tensor.
struct PackedDim {
  unsigned from, to;
  /// 0 if it is no positive constant.
  int64_t innerTile;
};
} // namespace

template <typename Op> static SmallVector<PackedDim> packedDimsOf(Op op) {
  constexpr bool kPacks = std::is_same_v<Op, linalg::PackOp>;
  DenseMap<int64_t, OpFoldResult> tiles = op.getDimAndTileMapping();
  ArrayRef<int64_t> order = op.getOuterDimsPerm();
  SmallVector<PackedDim> dims;
  for (unsigned outer :
       llvm::seq(std::min(op.getSourceRank(), op.getDestRank()))) {
    unsigned plain = order.empty() ? outer : order[outer];
    OpFoldResult tile = tiles.lookup(plain);
    dims.push_back(
        {kPacks ? plain : outer, kPacks ? outer : plain,
         tile ? std::max<int64_t>(getConstantIntValue(tile).value_or(0), 0)
              : 1});
  }
  return dims;
}

static SmallVector<PackedDim> dimsOf(Operation *op) {
  auto pack = dyn_cast<linalg::PackOp>(op);
  return pack ? packedDimsOf(pack) : packedDimsOf(cast<linalg::UnPackOp>(op));
}

/// Whether the last inner tile of an unpack may be cut short.
static bool mayBeRagged(Operation *op, const PackedDim &dim) {
  int64_t size = cast<ShapedType>(op->getResultTypes()[0]).getDimSize(dim.to);
  return dim.innerTile > 1 &&
         (ShapedType::isDynamic(size) || size % dim.innerTile != 0);
}

llvm::Error provePackTileable(Operation *op, const Tile &place, Operation *at) {
  Value source = op->getOperand(0);
  for (Value operand : op->getOperands().take_front(2))
    if (auto type = dyn_cast<RankedTensorType>(operand.getType());
        !type || type.getEncoding())
      return refuse("{0} is no plain tensor", describe(operand));
  llvm::SmallBitVector partial = partialDimensions(source, place);
  SmallVector<PackedDim> dims = dimsOf(op);
  if (partial.find_last() >= int(dims.size()))
    return refuse("the loop cuts through the inner tiles of {0}",
                  describe(source));
  auto pack = dyn_cast<linalg::PackOp>(op);
  for (const PackedDim &dim : dims) {
    if (!partial[dim.from])
      continue;
    if (dim.innerTile == 0)
      return refuse("an inner tile of {0} is no positive constant",
                    describe(op));
    OpFoldResult size = place.sizes[dim.from];
    // In a partition, a tile ends where another starts, or with the dimension.
    if (pack && (!isMultipleOf(place.offsets[dim.from], dim.innerTile) ||
                 (!pack.getPaddingValue() &&
                  getConstantIntValue(size).value_or(0) % dim.innerTile != 0)))
      return refuse("a tile of {0} may start within an inner tile of {1}, "
                    "which is {2} long",
                    describe(source), describe(op), dim.innerTile);
    if (!pack && mayBeRagged(op, dim) && !isSurelyPositive(size, at))
      return refuse("a tile of {0} may be empty, and start past the end of {1}",
                    describe(source), describe(op));
  }
  return llvm::Error::success();
}

TiledOp buildPackTile(Rewriter &rewriter, Operation *op, Value tile,
                      const Tile &place, const llvm::SmallBitVector &partial,
                      Value destination) {
  Location loc = helperLocation(op);
  auto named = [&](OpFoldResult built, StringRef role) {
    if (auto value = dyn_cast<Value>(built))
      nameIfNew(value, op->getResult(0), role);
    return built;
  };
  Tile where;
  where.sizes = sizesOf(rewriter, loc, destination);
  where.offsets.assign(where.sizes.size(), rewriter.getIndexAttr(0));
  AffineExpr first, second, third;
  bindDims(rewriter.getContext(), first, second, third);
  for (const PackedDim &dim : dimsOf(op)) {
    if (!partial[dim.from])
      continue;
    auto apply = [&](AffineExpr expr, OpFoldResult operand) {
      return buildAffine<affine::AffineApplyOp>(
          rewriter, loc, AffineMap::get(1, 0, expr), operand);
    };
    OpFoldResult from = place.offsets[dim.from], length = place.sizes[dim.from];
    OpFoldResult &offset = where.offsets[dim.to], &size = where.sizes[dim.to];
    bool packs = isa<linalg::PackOp>(op);
    offset = named(
        apply(packs ? first.floorDiv(dim.innerTile) : first * dim.innerTile,
              from),
        "offset");
    if (packs)
      size = apply(first.ceilDiv(dim.innerTile), length);
    else if (!mayBeRagged(op, dim))
      size = apply(first * dim.innerTile, length);
    else
      size = buildAffine<affine::AffineMinOp>(
          rewriter, loc,
          AffineMap::get(3, 0, {first * dim.innerTile, second - third},
                         rewriter.getContext()),
          {length, size, offset});
    named(size, "size");
  }
  // The verifier wants an inner tile to be static just where it was.
  auto type = cast<RankedTensorType>(tile.getType());
  SmallVector<int64_t> shape(type.getShape());
  for (auto [dim, size] : llvm::enumerate(
           cast<ShapedType>(op->getOperand(0).getType()).getShape()))
    if (!partial[dim])
      shape[dim] = size;
  SmallVector<Value> operands(op->getOperands());
  operands[0] = castIfNeeded(rewriter, loc, tile, type.clone(shape));
  operands[1] = buildSlice(rewriter, loc, destination, where);
  Operation *tiled = mlir::clone(rewriter, op, operands[1].getType(), operands);
  return {tiled, {tiled->getResult(0)}, {where}};
}

} // namespace mlir::assist
