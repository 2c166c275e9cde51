#include "transforms/legality/LoopSizeBounds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/legality/IndexModel.h"

namespace mlir::assist {

using ShapedDim = std::pair<Value, int64_t>;

/// Follows a size back through a model's layers, each of which is made as large
/// as the one before.
static ShapedDim sizeSource(Value shaped, int64_t dim) {
  // In a graph region, the chain may be a cycle.
  for (DenseSet<ShapedDim> seen; seen.insert({shaped, dim}).second;) {
    shaped = shapeSource(shaped);
    auto empty = shaped.getDefiningOp<tensor::EmptyOp>();
    auto size = empty && empty.getType().isDynamicDim(dim)
                    ? empty.getDynamicSize(dim).getDefiningOp<tensor::DimOp>()
                    : nullptr;
    std::optional<int64_t> index =
        size ? size.getConstantIndex() : std::nullopt;
    if (!index || !size.getSource().getType().hasRank() ||
        uint64_t(*index) >= uint64_t(size.getSource().getType().getRank()))
      break;
    shaped = size.getSource(), dim = *index;
  }
  return {shaped, dim};
}

static FailureOr<int64_t> upperBound(ShapedDim size) {
  // The cost grows with the cube of the number of values that are looked into.
  constexpr unsigned kMaxValues = 64;
  unsigned values = 0;
  return ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::UB, {size.first, size.second},
      [&](auto &&...) { return ++values > kMaxValues; }, /*closedUB=*/true);
}

SmallVector<int64_t> loopSizeBounds(linalg::LinalgOp op) {
  SmallVector<int64_t> bounds(op.getNumLoops(), ShapedType::kDynamic);
  for (OpOperand &operand : op->getOpOperands()) {
    for (auto [dim, expr] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop || !ShapedType::isDynamic(bounds[loop.getPosition()]))
        continue;
      // A cast on the way may know more than the source.
      SmallVector<ShapedDim, 2> sizes{{operand.get(), dim}};
      if (ShapedDim source = sizeSource(operand.get(), dim); source != sizes[0])
        sizes.push_back(source);
      int64_t &least = bounds[loop.getPosition()];
      for (ShapedDim size : sizes)
        if (FailureOr<int64_t> bound = upperBound(size); succeeded(bound))
          least =
              ShapedType::isDynamic(least) ? *bound : std::min(least, *bound);
    }
  }
  return bounds;
}

} // namespace mlir::assist
