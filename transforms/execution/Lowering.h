// Lowers a kernel to the LLVM dialect.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_LOWERING_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_LOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

enum class Build {
  /// With checks, and compiled as fast as can be.
  Checked,
  /// With checks, for code that runs long.
  CheckedOptimized,
  /// At -O3, without checks. It may drop results that are also arguments.
  Timed,
};

/// A context in which kernels can be parsed and compiled.
std::unique_ptr<MLIRContext>
makeExecutionContext(const DialectRegistry &registry);

/// Tensors become memrefs with the identity layout.
llvm::Error lowerToLLVM(ModuleOp module, Build build);

} // namespace mlir::assist

#endif
