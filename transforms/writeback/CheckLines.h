// Keeps FileCheck's directives in their order. They travel with their ops like
// any comment, unless that would change the order: then they stay behind.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_CHECKLINES_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_CHECKLINES_H

#include "transforms/writeback/CommentMoves.h"
#include "transforms/writeback/Layout.h"

namespace mlir::assist {

/// Whether `text` has the directives of `unit`, in the same order.
bool keepsCheckOrder(const Unit &unit, StringRef text);

/// The moves in the laid-out text after which that holds.
std::vector<CommentMove> restoreCheckOrder(const Correspondence &matches,
                                           const LaidOut &laidOut);

} // namespace mlir::assist

#endif
