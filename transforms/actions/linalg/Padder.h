// Gives a linalg op the longer loops and operands that a `Padding` describes.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LINALG_PADDER_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LINALG_PADDER_H

#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/legality/Padding.h"

namespace mlir::assist {

/// The list `option`, with 0 for the loops that it leaves out.
llvm::Expected<SmallVector<int64_t>>
perLoop(LinalgOp op, const Options &options, const char *option);

/// What it makes goes at the insertion point, which must be before the op.
class Padder {
public:
  /// Masks the body where that is needed, which makes the op generic.
  Padder(Rewriter &rewriter, LinalgOp op, const Padding &padding);

  /// Whether a loop that grows indexes `operand`.
  bool isPadded(OpOperand &operand) const {
    return bool(padding.values[operand.getOperandNumber()]);
  }
  /// The sizes of `operand` once it is padded.
  SmallVector<OpFoldResult> paddedSizes(OpOperand &operand);

  /// `operand` with its padding, or itself if it needs none.
  Value pad(OpOperand &operand) { return pad(operand, /*onlyWindows=*/false); }
  /// Leaves out the dimensions that are indexed by a plain loop.
  Value padWindows(OpOperand &operand) { return pad(operand, true); }

  /// The constant that `operand` is padded with.
  Value padValue(OpOperand &operand);

  /// Whether a tensor.empty or a fill can take the place of the init.
  bool canRemake(OpOperand &init);
  /// Starts such an init afresh in `tensor`, which has any shape.
  Value remake(OpOperand &init, Value tensor, StringRef role);
  /// The init, or for a fill, the tensor that it fills.
  Value destination(OpOperand &init);

  /// Copies the part of `padded` that stands for `init` into that.
  Value copyBack(Value padded, Value init);

  LinalgOp op;

private:
  void mask(unsigned result);
  OpFoldResult roundUp(OpFoldResult size, unsigned loop);
  Value pad(OpOperand &operand, bool onlyWindows);

  Rewriter &rewriter;
  const Padding &padding;
  Location loc;
  /// Of the loops as they were.
  SmallVector<OpFoldResult> extents;
};

} // namespace mlir::assist

#endif
