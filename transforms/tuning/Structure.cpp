#include "transforms/tuning/Structure.h"

namespace mlir::assist {

Structure::Structure(Operation *operation)
    : op(cast<linalg::LinalgOp>(operation)), bounds(loopSizeBounds(op)) {
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
    if (size(loop) > 1)
      (linalg::isReductionIterator(iterator) ? reductions : parallel)
          .push_back(loop);
  for (Value operand : op->getOperands())
    if (Type element = getElementTypeOrSelf(operand); element.isIntOrFloat())
      elementBytes =
          std::max<int64_t>(elementBytes, element.getIntOrFloatBitWidth() / 8);
  for (unsigned loop : parallel)
    if (op.getNumDpsInits() > 0 &&
        access(*op.getDpsInitOperand(0), loop) == Access::Along)
      columns = loop;
}

Structure::Access Structure::access(OpOperand &operand, unsigned loop) const {
  bool isLast = true;
  for (auto [expr, size] :
       llvm::reverse(llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                               op.getShape(&operand)))) {
    if (expr.isFunctionOfDim(loop))
      return isLast ? Access::Along : Access::Across;
    isLast &= size == 1;
  }
  return Access::Absent;
}

SmallVector<OpOperand *> Structure::crossedBy(unsigned loop) const {
  return llvm::filter_to_vector(
      op.getDpsInputOperands(), [&](OpOperand *input) {
        return op.payloadUsesValueFromOperand(input) &&
               access(*input, loop) == Access::Across;
      });
}

int64_t Structure::sizeOf(ArrayRef<unsigned> loops) const {
  uint64_t product = 1;
  for (unsigned loop : loops)
    product = llvm::SaturatingMultiply(product, uint64_t(size(loop)));
  // Callers multiply it by the size of a vector or so.
  return int64_t(std::min<uint64_t>(product, INT64_MAX >> 16));
}

int64_t Structure::bytesOf(OpOperand &operand) const {
  return elementBytes * sizeOf(llvm::filter_to_vector(
                            llvm::seq(op.getNumLoops()), [&](unsigned loop) {
                              return access(operand, loop) != Access::Absent;
                            }));
}

bool Structure::hasWindow() const {
  return llvm::any_of(op.getIndexingMapsArray(), [](AffineMap map) {
    return llvm::any_of(map.getResults(), llvm::IsaPred<AffineBinaryOpExpr>);
  });
}

bool Structure::isProduct() const {
  auto isReused = [&](OpOperand *input) {
    return llvm::any_of(parallel, [&](unsigned loop) {
      return access(*input, loop) == Access::Absent;
    });
  };
  return !reductions.empty() && op.getNumDpsInputs() > 1 &&
         (hasWindow() || llvm::all_of(op.getDpsInputOperands(), isReused));
}

std::optional<unsigned> Structure::transposedLoop() const {
  if (columns && reductions.empty())
    for (OpOperand *input : crossedBy(*columns))
      for (unsigned loop : parallel)
        if (access(*input, loop) == Access::Along && op.getRank(input) > 1)
          return loop;
  return std::nullopt;
}

} // namespace mlir::assist
