// Which ops an action takes at a cursor.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_TARGET_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_TARGET_H

#include "transforms/actions/Action.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// `op`, or the nearest op around it that `action` works on, or null.
inline const SourceOp *targetOf(const Action &action, const Unit &unit,
                                const SourceOp *op) {
  // No text stands for the root of a chunk, but passes can run on it.
  bool mayBeRoot = action.takesChunk && unit.place().chunk->functions.empty();
  while (op && !((mayBeRoot || unit.isWritten(*op)) && action.worksOn(op->op)))
    op = op->parent;
  return op;
}

/// Counts `op`, and the later ops of its block that start before `end`.
inline size_t spanOf(const Action &action, const Unit &unit, const SourceOp &op,
                     size_t end) {
  size_t span = 1;
  for (Operation *next = op.op->getNextNode(); action.takesSelection && next;
       next = next->getNextNode(), ++span) {
    const SourceOp *written = originOf(next);
    if (!written || unit.offset() + written->range.begin >= end)
      break;
  }
  return span;
}

} // namespace mlir::assist

#endif
