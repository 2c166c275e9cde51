// Tile.
//
//   %r = linalg.matmul ins(%a, %b) outs(%c)
// becomes
//   %r = scf.for %i = %c0 to %c64 step %c32 iter_args(%r_acc = %c) {
//     %r_tile = linalg.matmul ins(%a_tile, %b) outs(%r_acc_tile)
//     ... tensor.insert_slice %r_tile into %r_acc[%i, 0] ...
//   }
//
// Legal when no two threads write one element and each reduction keeps its
// order.

#include "mlir/Interfaces/TilingInterface.h"
#include "transforms/actions/fusion/Tiling.h"

namespace mlir::assist {

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto tiling = Tiling::plan(op, options);
  if (!tiling)
    return tiling.takeError();
  return Plan{
      llvm::formatv("Tile by {0} ({1})", tiling->description(), describe(op)),
      [op,
       tiling = *tiling](Rewriter &rewriter) -> llvm::Expected<std::string> {
        std::string summary =
            describe(op) + " is computed in " + tiling.tileCount();
        LoopNest nest;
        auto tiled = tiling.apply(rewriter, nest);
        if (!tiled)
          return tiled.takeError();
        rewriter.eraseOp(op);
        rewriter.addHandle("tiled", *tiled);
        addLoopHandles(rewriter, nest);
        return summary;
      }};
}

static Presets presets(Operation *op) {
  SmallVector<int64_t> sizes = Tiling::suggestSizes(op);
  std::vector<int64_t> list(sizes.begin(), sizes.end());
  if (llvm::all_of(sizes, [](int64_t size) { return size == 0; }))
    return presetIf(Tiling::isWorthwhile(op)); // A near miss.
  return {{{"sizes", list}, {"loop", "for"}},
          {{"sizes", list}, {"loop", "forall"}}};
}

Action tileAction() {
  return {.id = "tile",
          .title = "Tile",
          .description = "Puts an scf.for nest or an scf.forall around the op, "
                         "which then computes "
                         "one tile at a time. A last, short tile gets an "
                         "`affine.min`. The menu's "
                         "sizes divide the shape where they can.",
          .cursor = "an op with TilingInterface",
          .refusals = "An scf.forall would tile a reduction. A reduction would "
                      "change its order, "
                      "unless that cannot matter (integers, minimum, maximum). "
                      "An operand is "
                      "indexed with `mod`, `floordiv` or a negative weight "
                      "along a tiled loop. A "
                      "softmax would be cut along its dimension. The body has "
                      "side effects.",
          .options = Tiling::options(),
          .handles = {"tiled", "fused", "loopN"},
          .worksOn = [](Operation *op) { return isa<TilingInterface>(op); },
          .presets = presets,
          .plan = plan};
}

} // namespace mlir::assist
