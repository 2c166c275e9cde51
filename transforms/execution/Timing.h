// Times two versions of a function against each other.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_TIMING_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_TIMING_H

#include "transforms/execution/Baseline.h"
#include "transforms/execution/Lowering.h"

namespace mlir::assist {

/// `after` must have passed the baseline's trials, since here it has no checks.
llvm::Expected<Timing> timeKernels(Lowering &lowering, Baseline &baseline,
                                   const Kernel &after,
                                   const CompareOptions &options);

} // namespace mlir::assist

#endif
