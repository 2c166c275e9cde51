#include "transforms/actions/AppendResult.h"

namespace mlir::assist {

Operation *appendResult(Rewriter &rewriter, Operation *op, Type type) {
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes(), op->getAttrs());
  state.types.push_back(type);
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Operation *extended = rewriter.create(state);
  rewriter.nameSuccessor(op, extended);
  rewriter.replaceOp(op, extended->getResults().drop_back());
  return extended;
}

} // namespace mlir::assist
