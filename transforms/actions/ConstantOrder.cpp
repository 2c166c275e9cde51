#include "transforms/actions/ConstantOrder.h"
#include "mlir/IR/Matchers.h"

namespace mlir::assist {

/// An edit stays about a screen from the cursor, and costs no more in a long
/// block.
constexpr int kReach = 48;

static bool isConstant(Operation *op) {
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

static bool isGreater(Operation *op, Operation *other) {
  APInt value, otherValue;
  return matchPattern(op, m_ConstantInt(&value)) &&
         matchPattern(other, m_ConstantInt(&otherValue)) &&
         value.sgt(otherValue);
}

void moveAmongConstants(Operation *constant,
                        function_ref<bool(Operation *)> isNew) {
  Operation *last = constant->getPrevNode();
  for (int steps = 0; last && !isConstant(last) && steps < kReach; ++steps)
    last = last->getPrevNode();
  if (!isConstant(last)) {
    Operation *first = constant;
    while (first->getPrevNode() && isNew(first->getPrevNode()))
      first = first->getPrevNode();
    if (first != constant)
      constant->moveBefore(first);
    return;
  }
  constant->moveAfter(last);
  Operation *other = last;
  for (int steps = 0; isConstant(other) && steps < kReach; ++steps) {
    Operation *earlier = other->getPrevNode();
    if (other->getResultTypes() == constant->getResultTypes()) {
      if (!isGreater(other, constant))
        return constant->moveAfter(other);
      constant->moveBefore(other);
    }
    other = earlier;
  }
}

} // namespace mlir::assist
