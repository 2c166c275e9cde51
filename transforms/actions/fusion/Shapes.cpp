#include "transforms/actions/fusion/Shapes.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/HiddenMaps.h"
#include "transforms/actions/Naming.h"
#include "transforms/legality/IndexModel.h"

namespace mlir::assist {

SmallVector<OpFoldResult> Tile::strides(Builder &builder) const {
  return llvm::map_to_vector(llvm::seq(sizes.size()), [&](size_t dim) {
    return OpFoldResult(builder.getIndexAttr(step(dim)));
  });
}

bool Tile::isSameAs(const Tile &other) const {
  return isEqualConstantIntOrValueArray(offsets, other.offsets) &&
         isEqualConstantIntOrValueArray(sizes, other.sizes) &&
         llvm::all_of(llvm::seq(sizes.size()),
                      [&](size_t dim) { return step(dim) == other.step(dim); });
}

OpFoldResult sizeOf(Rewriter &rewriter, Location loc, Value shaped,
                    int64_t dim) {
  auto type = cast<ShapedType>(shaped.getType());
  if (!type.isDynamicDim(dim))
    return rewriter.getIndexAttr(type.getDimSize(dim));
  Value source = shapeSource(shaped);
  if (auto empty = source.getDefiningOp<tensor::EmptyOp>())
    return getValueOrCreateConstantIndexOp(rewriter, loc,
                                           empty.getMixedSizes()[dim]);
  if (auto expand = source.getDefiningOp<tensor::ExpandShapeOp>())
    return getValueOrCreateConstantIndexOp(rewriter, loc,
                                           expand.getMixedOutputShape()[dim]);
  if (Operation *pad = source.getDefiningOp<tensor::PadOp>()) {
    HiddenMaps hidden(rewriter, pad);
    ReifiedRankedShapedTypeDims padded;
    if (succeeded(reifyResultShapes(rewriter, pad, padded)))
      return nameIfNew(getValueOrCreateConstantIndexOp(
                           rewriter, loc, hidden.revealed(padded[0][dim])),
                       source, "dim" + std::to_string(dim));
  }
  Value size = linalg::createOrFoldDimOp(rewriter, loc, source, dim);
  return nameIfNew(size, source, "dim" + std::to_string(dim));
}

SmallVector<OpFoldResult> sizesOf(Rewriter &rewriter, Location loc,
                                  Value shaped) {
  return llvm::map_to_vector(
      llvm::seq(cast<ShapedType>(shaped.getType()).getRank()),
      [&](int64_t dim) { return sizeOf(rewriter, loc, shaped, dim); });
}

Value buildEmptyLike(Rewriter &rewriter, Location loc, Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  Value empty =
      tensor::EmptyOp::create(rewriter, loc, sizesOf(rewriter, loc, tensor),
                              type.getElementType(), type.getEncoding());
  suggestName(empty, tensor, "init");
  return empty;
}

Value buildSlice(Rewriter &rewriter, Location loc, Value source,
                 const Tile &tile) {
  Value slice;
  if (isa<TensorType>(source.getType()))
    slice = tensor::ExtractSliceOp::create(rewriter, loc, source, tile.offsets,
                                           tile.sizes, tile.strides(rewriter));
  else
    slice = memref::SubViewOp::create(rewriter, loc, source, tile.offsets,
                                      tile.sizes, tile.strides(rewriter));
  nameAsTile(slice, source);
  return slice;
}

Value castIfNeeded(Rewriter &rewriter, Location loc, Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(rewriter, loc, type, tensor);
}

bool isSizeQuery(OpOperand &use) {
  auto dim = dyn_cast<tensor::DimOp>(use.getOwner());
  Operation *producer = use.get().getDefiningOp();
  return dim &&
         (isa_and_present<DestinationStyleOpInterface>(producer) ||
          (isa_and_present<tensor::PadOp>(producer) && dim.getConstantIndex()));
}

void redirectSizeQueries(Rewriter &rewriter, Value tensor) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (OpOperand &use : llvm::make_early_inc_range(tensor.getUses())) {
    if (!isSizeQuery(use))
      continue;
    auto dim = cast<tensor::DimOp>(use.getOwner());
    if (auto dps = tensor.getDefiningOp<DestinationStyleOpInterface>()) {
      rewriter.modifyOpInPlace(dim, [&] {
        use.set(dps.getTiedOpOperand(cast<OpResult>(tensor))->get());
      });
      continue;
    }
    rewriter.setInsertionPoint(dim);
    Location loc = rewriter.getUnknownLoc();
    rewriter.replaceKeepingNames(
        dim, getValueOrCreateConstantIndexOp(
                 rewriter, loc,
                 sizeOf(rewriter, loc, tensor, *dim.getConstantIndex())));
  }
}

std::string describeIntermediate(Value tensor) {
  auto type = cast<ShapedType>(tensor.getType());
  std::string text = "a ";
  llvm::raw_string_ostream os(text);
  double bytes = type.getElementType().isIntOrFloat()
                     ? llvm::divideCeil(type.getElementTypeBitWidth(), 8)
                     : 0;
  for (int64_t size : type.getShape()) {
    os << (ShapedType::isDynamic(size) ? "?" : std::to_string(size)) << 'x';
    bytes *= ShapedType::isDynamic(size) ? 0 : double(size);
  }
  os << type.getElementType() << " intermediate";
  if (bytes == 0)
    return text;
  ArrayRef<const char *> units = {};
  static constexpr const char *kUnits[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
  for (units = kUnits; bytes >= 1024 && units.size() > 1;
       units = units.drop_front())
    bytes /= 1024;
  os << ", " << llvm::format("%.4g", std::round(bytes * 10) / 10) << ' '
     << units.front() << ',';
  return text;
}

} // namespace mlir::assist
