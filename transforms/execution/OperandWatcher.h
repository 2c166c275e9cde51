// Finds a linalg op or a copy that writes memory which it also uses through
// another element. Its result then depends on an order that it does not
// promise.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_OPERANDWATCHER_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_OPERANDWATCHER_H

#include "transforms/execution/Values.h"

namespace mlir::assist {

class OperandWatcher {
public:
  /// `layout` is in bytes. Two operands of an op have the same `order` if each
  /// iteration has an element of its own, at the same indices in both.
  void addOperand(int64_t address, Layout layout, bool isWritten,
                  int64_t order);
  void endOp() { operands.clear(); }

  /// It may be true of views that interleave and do not meet.
  bool sawOverlap = false;

private:
  struct Operand {
    int64_t address;
    Layout layout;
    bool isWritten;
    int64_t order;
  };

  std::vector<Operand> operands;
};

} // namespace mlir::assist

#endif
