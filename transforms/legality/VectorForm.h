// The linalg ops that can run on vectors, and which of them upstream's
// vectorizer is known to get right. It accepts more, and miscompiles or crashes
// on some of them.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_VECTORFORM_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_VECTORFORM_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

enum class VectorForm {
  /// Each op of the body runs on vectors with a lane for each iteration.
  Lanewise,
  /// A named op that is exactly one vector.contract.
  Contraction,
  /// Not for upstream; see LanePlan.h for the rest of the proof.
  Stepped,
};

/// A vector is packed bit by bit, but a buffer, which a tensor becomes too,
/// pads each element to a power of two of bytes.
bool hasSameLayoutInVectors(Type element);

/// Whether vectors of these `sizes`, one for each loop, may have spare lanes.
bool needsMasks(linalg::LinalgOp op, ArrayRef<int64_t> sizes);

/// Proves that the op can run on vectors of these `sizes`, which must be at
/// least as long as its loops, and says in which form. A tensor of
/// integers whose layout differs in vectors must still be widened.
llvm::Expected<VectorForm> proveVectorizable(linalg::LinalgOp op,
                                             ArrayRef<int64_t> sizes);

/// The operand with which the body combines the running value of the result at
/// `index`. Null unless one op does so, and nothing else sees either value.
OpOperand *reducedTerm(linalg::LinalgOp op, unsigned index);

/// The integer minimum or maximum that the result at `index` is, if the body
/// spells it as a compare and a select. On floats, NaN and the sign of 0 make a
/// select differ from each such op.
std::optional<arith::AtomicRMWKind> selectedExtremum(linalg::LinalgOp op,
                                                     unsigned index);

/// Whether the op reduces nothing, or each result has a `reducedTerm` or is a
/// `selectedExtremum`.
bool hasPlainReductions(linalg::LinalgOp op);

/// The two values that `term` multiplies, if the body adds their product.
std::optional<std::array<Value, 2>> factorsOf(OpOperand &term);

} // namespace mlir::assist

#endif
