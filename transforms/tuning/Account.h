// Tells the user what optimizing did.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_ACCOUNT_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_ACCOUNT_H

#include "transforms/tuning/Optimizer.h"

namespace mlir::assist {

/// The result of mlir-assist/optimize, but for its edit. See docs/protocol.md.
nlohmann::json describeOptimization(const Optimization &optimization,
                                    const OptimizeOptions &options);

} // namespace mlir::assist

#endif
