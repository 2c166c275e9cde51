// How the loops of a linalg op run over its operands. Loops of one iteration,
// and dimensions of size 1, count for nothing.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_STRUCTURE_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_STRUCTURE_H

#include "transforms/legality/LoopSizeBounds.h"

namespace mlir::assist {

/// What a loop of unknown size is taken to be.
constexpr int64_t kAssumedSize = 1024;

class Structure {
public:
  explicit Structure(Operation *op);

  enum class Access {
    Absent,
    /// The loop runs along the last dimension, perhaps as part of a window.
    Along,
    Across,
  };
  Access access(OpOperand &operand, unsigned loop) const;
  /// The inputs that the loop runs across.
  SmallVector<OpOperand *> crossedBy(unsigned loop) const;

  bool isStatic(unsigned loop) const {
    return bounds[loop].least == bounds[loop].most;
  }
  bool isBounded(unsigned loop) const {
    return ShapedType::isStatic(bounds[loop].most);
  }
  /// The most that it runs, or `kAssumedSize`.
  int64_t size(unsigned loop) const {
    return isBounded(loop) ? bounds[loop].most : kAssumedSize;
  }
  int64_t sizeOf(ArrayRef<unsigned> loops) const;
  int64_t bytesOf(OpOperand &operand) const;

  bool hasWindow() const;
  /// Whether a reduction reads all its inputs many times over, as a matrix
  /// product or a convolution does.
  bool isProduct() const;
  /// Without a reduction: a loop that runs along an input which `columns` runs
  /// across.
  std::optional<unsigned> transposedLoop() const;

  mutable linalg::LinalgOp op;
  SmallVector<unsigned> parallel, reductions;
  /// The loop that runs along the first output.
  std::optional<unsigned> columns;
  /// Of the widest element.
  int64_t elementBytes = 1;

private:
  SmallVector<SizeRange> bounds;
};

} // namespace mlir::assist

#endif
