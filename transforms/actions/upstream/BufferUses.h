// Upstream takes every tensor for a value, though one may stand for a buffer.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_BUFFERUSES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_BUFFERUSES_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// Refuses if `function`, which upstream has made of `original`, reads or
/// writes such a buffer otherwise.
llvm::Error checkBufferUses(Operation *function, Operation *original);

/// Refuses if `root` has lost a call, which `original` has, of a function that
/// writes in place. Once inlined, such a write may pass for dead.
llvm::Error checkInlinedWrites(Operation *root, Operation *original);

} // namespace mlir::assist

#endif
