// How often an scf.for or affine.for runs.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_TRIPCOUNT_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_TRIPCOUNT_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

namespace mlir::assist {

/// Whether `op` is an scf.for or an affine.for.
bool isCountedLoop(Operation *op);

/// Whether it is one of these, or a parallel loop of scf or affine.
bool isBoundedLoop(Operation *op);

/// Whether two counted loops give their counters the same values.
bool haveSameIterations(Operation *a, Operation *b);

/// The upper bound less the lower one, if that is a constant.
std::optional<int64_t> staticSpan(Operation *loop);

/// Known even if only the distance between the bounds is. Right for unsigned
/// and narrow counters, and 0 for reversed bounds.
std::optional<uint64_t> staticTripCount(Operation *loop);

/// Whether a loop of scf or affine, parallel or not, has an iteration whenever
/// it is reached.
bool surelyRuns(Operation *loop);

/// Holds for these operands if and only if the loop has an iteration.
std::pair<IntegerSet, SmallVector<Value>>
runCondition(affine::AffineForOp loop);

/// Whether the counter is `index` or has 64 bits, whose arithmetic we assume
/// not to overflow.
bool hasWideCounter(scf::ForOp loop);

/// A constant bound or step, read with the loop's signedness, in 128 bits more
/// than it has, so that arithmetic on it is exact.
std::optional<APInt> exactConstant(scf::ForOp loop, Value value);

/// The step, if it is a positive constant.
std::optional<int64_t> staticStep(Operation *loop);

} // namespace mlir::assist

#endif
