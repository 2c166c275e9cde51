#include "transforms/legality/Effects.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

static bool holdsAny(Operation *op, function_ref<bool(Operation *)> test) {
  auto visit = [&](Operation *nested) {
    return test(nested) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return op->walk(visit).wasInterrupted();
}

std::optional<SmallVector<MemoryEffects::EffectInstance>>
declaredEffectsOf(Operation *op) {
  auto effects = getEffectsRecursively(op);
  op->walk([&](tensor::PadOp pad) {
    for (Operation &nested : *pad.getBody()) {
      if (auto more = getEffectsRecursively(&nested); more && effects)
        llvm::append_range(*effects, *more);
      else
        effects.reset();
    }
  });
  return effects;
}

bool declaresEffects(Operation *op) {
  auto effects = declaredEffectsOf(op);
  return !effects || !effects->empty();
}

bool touchesMemory(Operation *op) {
  return declaresEffects(op) || usesBuffers(op) ||
         holdsAny(op, llvm::IsaPred<bufferization::ToBufferOp>);
}

/// Leaves out writes by way of a tensor.
static bool hasWriteEffect(Operation *op) {
  auto effects = declaredEffectsOf(op);
  return !effects || llvm::any_of(*effects, [](auto &effect) {
    return !isa<MemoryEffects::Read, MemoryEffects::Allocate>(
        effect.getEffect());
  });
}

bool mayWrite(Operation *op) { return hasWriteEffect(op) || writesInPlace(op); }

bool mayNotReturn(Operation *op) {
  auto effects = declaredEffectsOf(op);
  return !effects || llvm::any_of(*effects, [](auto &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) && !effect.getValue();
  }) || holdsAny(op, [](Operation *nested) {
    return isa<scf::WhileOp>(nested) || nested->getNumSuccessors() > 0;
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

/// Refuses if the two may touch the same memory, and one of them writes it.
/// What a later op does with the results of an earlier one is left out.
static llvm::Error proveCanPass(Operation *moved, Operation *passed,
                                bool movesLater,
                                ArrayRef<OpOperand *> ignored = {}) {
  if (!(mayWrite(moved) ? touchesMemory(passed) : mayWrite(passed)))
    return llvm::Error::success();
  SmallVector<Access> own, others;
  bool isKnown = !llvm::errorToBool(collectMemoryAccesses(moved, own)) &&
                 !llvm::errorToBool(collectMemoryAccesses(passed, others));
  llvm::erase_if(movesLater ? others : own, [&](const Access &access) {
    return access.tensor &&
           derivesFrom(access.tensor->get(),
                       (movesLater ? moved : passed)->getResults());
  });
  auto conflicts = [&](const Access &a) {
    return !llvm::is_contained(ignored, a.tensor) &&
           llvm::any_of(others, [&](const Access &b) {
             return (a.writes || b.writes) && overlapOf(a, b) != Overlap::None;
           });
  };
  const Access *conflict = llvm::find_if(own, conflicts);
  if (isKnown && conflict == own.end())
    return llvm::Error::success();
  if (isKnown ? conflict->writes : mayWrite(moved))
    return refuse("{0} writes a buffer in place that {1} may use",
                  describe(moved), describe(passed));
  return refuse("{0} reads memory that {1} may change {2} it would run",
                describe(moved), describe(passed),
                movesLater ? "before" : "after");
}

llvm::Error proveCanRunAt(Operation *op, Operation *target,
                          ArrayRef<OpOperand *> updated) {
  if (!touchesMemory(op))
    return llvm::Error::success();
  if (hasWriteEffect(op))
    return refuse("{0} has side effects, which would happen at another time",
                  describe(op));
  Operation *last = op->getBlock()->findAncestorOpInBlock(*target);
  if (!last)
    return refuse("{0} reads memory, and would move to another block",
                  describe(op));
  for (Operation *passed = op; passed != last;) {
    passed = passed->getNextNode();
    if (llvm::Error error =
            proveCanPass(op, passed, /*movesLater=*/true,
                         passed == target ? updated : ArrayRef<OpOperand *>()))
      return error;
  }
  return llvm::Error::success();
}

static bool cannotTrap(Operation *op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!linalgOp)
    return isSafeToSpeculate(op);
  return !linalgOp.hasDynamicShape() &&
         llvm::all_of(linalgOp.getBlock()->without_terminator(),
                      [](Operation &it) { return isSafeToSpeculate(&it); });
}

llvm::Error proveCanRunAsEarlyAs(Operation *op, Operation *target) {
  if (declaresEffects(op))
    return refuse("{0} has memory effects, and would move before other ops",
                  describe(op));
  bool usesMemory = touchesMemory(op), mayTrap = !cannotTrap(op);
  for (Operation *passed = target; passed != op;
       passed = passed->getNextNode()) {
    if (mayTrap && mayNotReturn(passed))
      return refuse("{0} could trap, and {1} may keep it from being reached",
                    describe(op), describe(passed));
    if (!usesMemory)
      continue;
    if (holdsAny(passed, isDeniedItsBuffer))
      return refuse("{0} gets a copy of a writable buffer, which it might not "
                    "once {1} runs before it",
                    describe(passed), describe(op));
    if (llvm::Error error = proveCanPass(op, passed, /*movesLater=*/false))
      return error;
  }
  return llvm::Error::success();
}

} // namespace mlir::assist
