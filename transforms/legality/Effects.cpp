#include "transforms/legality/Effects.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "transforms/source/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

bool mayWrite(Operation *op) {
  auto effects = getEffectsRecursively(op);
  return !effects || llvm::any_of(*effects, [](auto &effect) {
    return !isa<MemoryEffects::Read, MemoryEffects::Allocate>(
        effect.getEffect());
  });
}

llvm::Error proveCanRunAt(Operation *op, Operation *target) {
  if (isMemoryEffectFree(op))
    return llvm::Error::success();
  if (mayWrite(op))
    return refuse("{0} has side effects, which would happen at another time",
                  describe(op));
  Operation *last = op->getBlock()->findAncestorOpInBlock(*target);
  if (!last)
    return refuse("{0} reads memory, and would move to another block",
                  describe(op));
  for (Operation *passed = op; passed != last;) {
    passed = passed->getNextNode();
    if (mayWrite(passed))
      return refuse("{0} reads memory that {1} may change before it would run",
                    describe(op), describe(passed));
  }
  return llvm::Error::success();
}

} // namespace mlir::assist
