// How much a function must do, and how fast this machine could do it.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_ROOFLINE_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_ROOFLINE_H

#include "transforms/tuning/Optimizer.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::assist {

/// Counts the arithmetic of the linalg ops in `function`, for the shapes that
/// were measured. It is unknown if a loop's size is, or the op is in a loop.
Workload workloadOf(Operation *function, const Measurement &measurement);

/// Times a loop of multiply-adds on registers, and one that streams as many
/// bytes as the function, on each thread.
void measurePeaks(Optimization::Measured &measured,
                  const ScheduleOptions &options, Laboratory &laboratory);

} // namespace mlir::assist

#endif
