// Follows the lines that expectations point at through a rewrite of a unit.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_TARGETS_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_TARGETS_H

#include "transforms/writeback/CommentMoves.h"
#include "transforms/writeback/Expectations.h"
#include "transforms/writeback/Layout.h"

namespace mlir::assist {

/// From the document's targets within the unit to offsets in the laid-out text.
/// Refuses if the code that one of them means is gone, or is on several lines.
llvm::Expected<MovedTargets> followTargets(const Correspondence &matches,
                                           const LaidOut &laidOut,
                                           ArrayRef<Expectation> expectations);

/// Brings the expectations that stood next to their targets back to them, so
/// that they need no new wording.
std::vector<CommentMove> rejoinTargets(const Unit &unit, StringRef text,
                                       ArrayRef<Expectation> expectations,
                                       const MovedTargets &moved);

} // namespace mlir::assist

#endif
