// Splits loops of a linalg op into a loop over blocks and, directly within it,
// a loop over the elements of a block. The iterations keep their order.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LINALG_BLOCKING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LINALG_BLOCKING_H

#include "transforms/actions/linalg/Padder.h"

namespace mlir::assist {

/// Whether a loop that has one of `sizes` is a dimension of `operand`.
bool hasSplitDimension(LinalgOp op, OpOperand &operand,
                       ArrayRef<int64_t> sizes);

/// Refuses if views or copies of the op's operands may not stand in for them.
llvm::Error proveCanBlock(LinalgOp op, ArrayRef<int64_t> sizes);

class Blocking {
public:
  /// `sizes` has a block size for each loop, or 0. The `padder`'s op must be
  /// generic, and its multiples these sizes.
  Blocking(Rewriter &rewriter, Padder &padder, ArrayRef<int64_t> sizes);

  /// An operand with each dimension that a split loop indexes split too.
  struct Layout {
    SmallVector<AffineExpr> indices;
    SmallVector<OpFoldResult> sizes;
    /// For each old dimension, its one or two new ones.
    SmallVector<ReassociationIndices> groups;

    bool isSplit() const { return groups.size() < indices.size(); }
  };
  Layout layoutOf(OpOperand &operand);

  /// The operand, padded, in that layout.
  Value expand(OpOperand &operand, const Layout &layout);

  /// Undoes `expand` for the result at `index`, after `commit`.
  void collapseResult(unsigned index, const Layout &layout);

  /// The `Padder::destination` of that result before `commit`.
  Value oldDestination(unsigned index) const { return destinations[index]; }

  /// The new loop over the elements of a block of `loop`.
  unsigned innerLoopOf(unsigned loop) const { return outerLoops[loop] + 1; }

  /// Gives the op its new loops, and these operands and indices.
  void commit(ValueRange operands, ArrayRef<SmallVector<AffineExpr>> indices);

  /// Of the new loops.
  SmallVector<utils::IteratorType> iterators;

private:
  Value expandValue(Value value, const Layout &layout);

  Rewriter &rewriter;
  Padder &padder;
  GenericOp op;
  ArrayRef<int64_t> sizes;
  SmallVector<Value> destinations;
  SmallVector<unsigned> outerLoops;
  /// Each old loop in terms of the new ones.
  SmallVector<AffineExpr> oldLoops;
};

} // namespace mlir::assist

#endif
