#include "transforms/legality/AffineMaps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::assist {

AffineExpr simplified(AffineExpr expr) {
  if (!expr.isPureAffine())
    return expr;
  unsigned dims = 0, symbols = 0;
  expr.walk([&](AffineExpr part) {
    if (auto dim = dyn_cast<AffineDimExpr>(part))
      dims = std::max(dims, dim.getPosition() + 1);
    if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
      symbols = std::max(symbols, symbol.getPosition() + 1);
  });
  return simplifyAffineExpr(expr, dims, symbols);
}

AffineMap simplified(AffineMap map) {
  return AffineMap::get(
      map.getNumDims(), map.getNumSymbols(),
      llvm::map_to_vector(map.getResults(),
                          [](AffineExpr expr) { return simplified(expr); }),
      map.getContext());
}

AffineMap asItParses(AffineMap map) {
  for (AffineMap last; std::exchange(last, map) != map;) {
    std::string text;
    llvm::raw_string_ostream(text) << map;
    map = parseAffineMap(text, map.getContext());
  }
  return map;
}

bool isSafeToCompose(AffineMap map, ArrayRef<OpFoldResult> operands) {
  llvm::SetVector<Operation *> applies;
  auto isPure = [&](AffineMap step, ArrayRef<OpFoldResult> inputs) {
    Builder builder(step.getContext());
    SmallVector<Value> values;
    step = foldAttributesIntoMap(builder, step, inputs, values);
    for (Value value : values)
      if (auto apply = value.getDefiningOp<affine::AffineApplyOp>())
        applies.insert(apply);
    return llvm::all_of(step.getResults(),
                        [](AffineExpr expr) { return expr.isPureAffine(); });
  };
  bool isSafe = isPure(map, operands);
  for (size_t i = 0; isSafe && i < applies.size(); ++i) {
    auto apply = cast<affine::AffineApplyOp>(applies[i]);
    isSafe = isPure(apply.getMap(), getAsOpFoldResult(apply.getMapOperands()));
  }
  return isSafe;
}

} // namespace mlir::assist
