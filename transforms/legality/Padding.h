// Whether the loops of a linalg op can run past their ends, over padded
// operands, and leave the elements that were there as they would have been.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_PADDING_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_PADDING_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// What becomes of a dynamic loop that is at most its multiple, but may be 0.
enum class EmptyLoops { Grow, StayEmpty };

struct Padding {
  /// `multiples` has one for each loop, where 0 and 1 leave it.
  static llvm::Expected<Padding>
  prove(linalg::LinalgOp op, ArrayRef<int64_t> multiples, EmptyLoops empty);

  /// How a result is kept from the new iterations of its reduction.
  struct Mask {
    /// The loops whose new iterations the body must tell by their index.
    SmallVector<unsigned> loops;
    /// What the term is in those. If null, the old value is yielded instead.
    TypedAttr neutral;
  };

  bool needsMasks() const;

  SmallVector<int64_t> multiples;
  /// The new size of each loop, which may be dynamic.
  SmallVector<int64_t> sizes;
  /// The loops that may get more iterations.
  llvm::SmallBitVector grown;
  /// What each operand is padded with. Null if no grown loop indexes it.
  SmallVector<TypedAttr> values;
  /// One for each result.
  SmallVector<Mask> masks;
};

} // namespace mlir::assist

#endif
