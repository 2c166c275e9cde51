#include "transforms/reading/EraseQuickly.h"

namespace mlir::assist {

bool eraseQuickly(Operation *op) {
  bool isEmptied = true;
  for (Region &region : op->getRegions()) {
    for (Block &block : llvm::reverse(region)) {
      for (Operation &nested : llvm::make_early_inc_range(llvm::reverse(block)))
        if (eraseQuickly(&nested) && nested.use_empty())
          nested.erase();
      // In invalid code, a value may be used above the op that it is in.
      isEmptied &= block.empty() &&
                   llvm::all_of(block.getArguments(),
                                [](Value value) { return value.use_empty(); });
    }
  }
  return isEmptied;
}

} // namespace mlir::assist
