// Lowers a kernel to the LLVM dialect.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_LOWERING_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_LOWERING_H

#include "mlir/Pass/PassManager.h"
#include "transforms/execution/Kernel.h"
#include <map>

namespace mlir::assist {

enum class Build {
  /// With checks, and compiled as fast as can be.
  Checked,
  /// With checks, for code that runs long.
  CheckedOptimized,
  /// At -O3, without checks. It may drop results that are also arguments.
  Timed,
};

/// A global that is to be filled with one element once it is loaded.
struct SplatGlobal {
  std::string symbol;
  int64_t size;
  ElementType element;
  uint64_t bits;
};

class Lowering {
public:
  explicit Lowering(const DialectRegistry &registry);

  /// Tensors become memrefs with the identity layout. `watchOperands` adds the
  /// reports for the `OperandWatcher`.
  llvm::Expected<std::vector<SplatGlobal>> toLLVM(ModuleOp module,
                                                  const Signature &signature,
                                                  Build build,
                                                  bool watchOperands);

  /// Where kernels are to be parsed.
  MLIRContext context;

  /// With more than one, a timed build runs its parallel loops on them.
  int64_t threads = 1;

  struct Stage;

private:
  LogicalResult bufferize(ModuleOp module, Build build);
  LogicalResult optimize(ModuleOp module, Build build);
  LogicalResult run(ModuleOp module, ArrayRef<Stage> stages);

  /// By their text. Setting up a pass costs more than running it on a small
  /// function.
  std::map<StringRef, PassManager> pipelines;
};

} // namespace mlir::assist

#endif
