#include "transforms/execution/OperandWatcher.h"

namespace mlir::assist {

void OperandWatcher::addOperand(int64_t address, Layout layout, bool isWritten,
                                int64_t order) {
  if (layout.isEmpty())
    return;
  sawOverlap |= isWritten && layout.mayRepeatElements();
  for (const Operand &other : operands) {
    bool apart =
        address + layout.highest() < other.address + other.layout.lowest() ||
        other.address + other.layout.highest() < address + layout.lowest();
    bool inPlace = isWritten != other.isWritten && order == other.order &&
                   address == other.address &&
                   layout.strides == other.layout.strides;
    sawOverlap |= (isWritten || other.isWritten) && !apart && !inPlace;
  }
  operands.push_back({address, std::move(layout), isWritten, order});
}

} // namespace mlir::assist
