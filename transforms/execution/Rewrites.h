// What the lowering does itself, where upstream has no pass or a wrong one.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_REWRITES_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_REWRITES_H

#include "transforms/execution/Lowering.h"

namespace mlir::assist {

/// Leaves only ops that bufferize, and that keep their meaning when they do.
LogicalResult prepareForBufferization(ModuleOp module, Build build);

/// The host has one memory.
void dropMemorySpaces(ModuleOp module);

/// Upstream's lowering crashes if a dimension is split into several dynamic
/// ones.
void lowerExpansions(ModuleOp module);

/// Makes large splat constants uninitialized. LLVM emits them one element at a
/// time, which takes minutes for a model.
std::vector<SplatGlobal> takeOutSplats(ModuleOp module);

} // namespace mlir::assist

#endif
