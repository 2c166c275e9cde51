// Runs parallel loops on LLVM's thread pool. OpenMP and MLIR's async runtime
// come only as shared libraries, which the self-contained server cannot carry.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_THREADS_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_THREADS_H

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::assist {

/// Makes the body of each outermost scf.parallel a task: a function of the
/// iteration's number. In its place goes one call with the number of
/// iterations.
void outlineParallelLoops(ModuleOp module);

/// Turns each such call into one of `kParallelFunction`.
void dispatchTasks(llvm::Module &module);

} // namespace mlir::assist

#endif
