// Where new checks go. Each takes the place of the old one for the same op, so
// a test keeps its style, and its comments stay beside what they explain.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_PLACEMENT_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_PLACEMENT_H

#include "transforms/updating/OldChecks.h"

namespace mlir::assist {

/// For each check, the line of the source that it goes before. They never
/// decrease. The line after the last stands for the end.
std::vector<size_t> placeChecks(ArrayRef<Check> checks,
                                ArrayRef<OldCheck> replaced,
                                const SyntaxTree &source);

} // namespace mlir::assist

#endif
