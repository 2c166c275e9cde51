#include "transforms/legality/Effects.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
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

bool isSafeToSpeculate(Operation *op) {
  if (!isPure(op) || op->getNumRegions() > 0)
    return false;
  StringRef dialect = op->getName().getDialectNamespace(),
            name = op->getName().stripDialect();
  if (dialect == "affine") {
    auto map = op->getAttrOfType<AffineMapAttr>("map");
    return map && llvm::all_of(map.getValue().getResults(),
                               [](AffineExpr e) { return e.isPureAffine(); });
  }
  if (llvm::is_contained({"arith", "math", "index"}, dialect)) {
    bool divides =
        (name.contains("div") || name.contains("rem") || name == "ipowi") &&
        !isa<FloatType>(getElementTypeOrSelf(op->getResult(0)));
    APInt divisor;
    return !divides ||
           (matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
            divisor.isStrictlyPositive());
  }
  return op->getNumOperands() == 0 || isa<ShapedDimOpInterface>(op) ||
         (dialect == "vector" &&
          llvm::is_contained(
              {"broadcast", "shape_cast", "transpose", "fma", "create_mask"},
              name));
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
