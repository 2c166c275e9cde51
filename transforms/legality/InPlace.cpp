#include "transforms/legality/InPlace.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "transforms/source/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

llvm::Error proveInitCanGo(OpOperand &init) {
  auto view = init.get().getDefiningOp<bufferization::ToTensorOp>();
  if (!view || !view.getWritable())
    return llvm::Error::success();
  return refuse("{0} is computed in place in the writable buffer {1}, which "
                "would no longer be written",
                describe(init.getOwner()), describe(view->getOperand(0)));
}

} // namespace mlir::assist
