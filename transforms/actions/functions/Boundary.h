// What a function's boundary means for memory: it ends the life of stack
// buffers, and bufferization decides there what is copied.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_BOUNDARY_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_BOUNDARY_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// The ops in `ops` that take stack which only the function's return frees.
/// Loops are allocation scopes, but their lowering frees nothing.
SmallVector<Operation *> stackAllocationsIn(ArrayRef<Operation *> ops);

/// A tensor on the two sides of a call. Before extraction they are one value.
struct Crossing {
  Value outside, inside;
};

/// Proves that no buffer behind a tensor (see InPlace.h) is read or written
/// differently, whether or not `body` is a function of its own.
llvm::Error proveBuffersUnaffected(ArrayRef<Operation *> body,
                                   ArrayRef<Crossing> inputs,
                                   ArrayRef<Crossing> outputs);

} // namespace mlir::assist

#endif
