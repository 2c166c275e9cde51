// Adds the calls that let the runtime see undefined behaviour.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_CHECKS_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_CHECKS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "transforms/execution/Runtime.h"

namespace mlir::assist {

/// Reports each access in a parallel loop. It must run before bufferization,
/// which hides races on tensors, and after affine ops are lowered.
void addRaceChecks(ModuleOp module);

/// Checks bounds, sizes, steps and divisors. It must run after bufferization,
/// and before linalg ops are lowered. With `inlineTests`, a load or store
/// calls the runtime only if it is out of bounds: that is slower to compile and
/// much faster to run.
void addBoundsChecks(ModuleOp module, bool inlineTests);

/// Builds checks before an op.
class CheckBuilder : public ImplicitLocOpBuilder {
public:
  explicit CheckBuilder(Operation *op);

  /// Operands that are left out are 0. Integers are sign-extended.
  void emit(Check check, ArrayRef<OpFoldResult> operands = {});
  OpFoldResult number(int64_t value) { return getIndexAttr(value); }
  OpFoldResult sizeOf(Value shaped, int64_t dimension);
  Value indexOf(OpFoldResult value);

private:
  unsigned line;
};

} // namespace mlir::assist

#endif
