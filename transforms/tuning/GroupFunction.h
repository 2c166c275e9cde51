// A group as a function of its own, so that it can be timed alone.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_GROUPFUNCTION_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_GROUPFUNCTION_H

#include "transforms/tuning/Groups.h"

namespace mlir::assist {

/// Its text. Nothing unless all that the group takes is a float or a tensor of
/// static shape, for which any values will do.
std::optional<std::string> printAsFunction(const Group &group);

} // namespace mlir::assist

#endif
