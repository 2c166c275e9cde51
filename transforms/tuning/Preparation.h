// Brings the many spellings of a computation to the one that schedules take.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_PREPARATION_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_PREPARATION_H

#include "transforms/tuning/Script.h"

namespace mlir::assist {

/// Raises loops, writes softmaxes out and fuses elementwise chains. Returns why
/// loop nests stay as they are.
std::vector<std::string> prepare(Script &script);

} // namespace mlir::assist

#endif
