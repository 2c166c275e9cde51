// Times two versions of a function against each other.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_TIMING_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_TIMING_H

#include "transforms/execution/Findings.h"
#include "transforms/execution/Input.h"
#include "transforms/execution/Lowering.h"

namespace mlir::assist {

/// Both kernels must have run on `input` with checks, since here they have
/// none.
llvm::Expected<Timing> timeKernels(Lowering &lowering, const Kernel &before,
                                   const Kernel &after, const Input &input,
                                   const CompareOptions &options);

} // namespace mlir::assist

#endif
