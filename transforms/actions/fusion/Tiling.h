// Puts loops around an op, which then computes one tile at a time.
//
// Upstream's tileUsingSCF slices every index of every operand, which is wrong
// for maps such as `i mod 3` even on loops that are not tiled.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_TILING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_TILING_H

#include "transforms/actions/fusion/LoopNest.h"
#include "transforms/actions/fusion/TileBuilder.h"

namespace mlir::assist {

class Tiling {
public:
  /// `sizes`, `loop` and `order`.
  static std::vector<OptionSpec> options();

  /// Sizes that suit the op's shape. All zero if it is too small to tile.
  static SmallVector<int64_t> suggestSizes(Operation *op);
  /// Whether a loop is long enough to tile, be that legal or not.
  static bool isWorthwhile(Operation *op);

  static llvm::Expected<Tiling> plan(Operation *op, const Options &options);

  /// Replaces the uses of the op, which is left for the caller to erase.
  /// Returns the op in the loops.
  llvm::Expected<Operation *> apply(Rewriter &rewriter, LoopNest &nest) const;

  /// "[32, 32] with scf.for"
  std::string description() const;
  /// "16 tiles", or just "tiles" if their number is not known.
  std::string tileCount() const;

private:
  llvm::Error proveLegal() const;
  LoopNest buildLoops(Rewriter &rewriter, IterationTile &tile) const;

  Operation *op = nullptr;
  /// One for each loop of the op; 0 leaves it whole.
  SmallVector<int64_t> sizes;
  /// The tiled loops, outermost first.
  SmallVector<int64_t> order;
  bool parallel = false;
};

/// Sets the handles `loop0`, `loop1` and so on.
void addLoopHandles(Rewriter &rewriter, const LoopNest &nest);

} // namespace mlir::assist

#endif
