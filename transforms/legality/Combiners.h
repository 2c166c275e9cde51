// The ops that fold a term into the running value of a reduction.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_COMBINERS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_COMBINERS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// The term that leaves every running value as it is, bit for bit, so -0.0 for
/// a sum. Null unless `combiner` is associative and commutative up to rounding.
/// Flags are ignored.
TypedAttr neutralTermOf(Operation *combiner);

/// Whether `updated` combines `partial`, which nothing else sees, with a term
/// by one exactly associative and commutative op. Flags are ignored.
bool isExactReduction(Value partial, Value updated);

/// Whether `op` has a flag that makes some of its results poison.
bool hasPoisonFlags(Operation *op);

/// Takes away those flags, which may hold only for one order of the terms.
void dropPoisonFlags(Operation *op);

} // namespace mlir::assist

#endif
