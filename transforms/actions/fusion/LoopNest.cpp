#include "transforms/actions/fusion/LoopNest.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/AppendResult.h"

namespace mlir::assist {

static LoopLikeOpInterface withOutput(Rewriter &rewriter,
                                      LoopLikeOpInterface loop, Value init) {
  Operation *extended = appendResult(rewriter, loop, init.getType());
  Block &body = extended->getRegion(0).front();
  Value argument = body.addArgument(init.getType(), rewriter.getUnknownLoc());
  if (auto forall = dyn_cast<scf::ForallOp>(extended)) {
    forall.getOutputsMutable().append(init);
  } else {
    cast<scf::ForOp>(extended).getInitArgsMutable().append(init);
    cast<scf::YieldOp>(body.getTerminator())
        .getResultsMutable()
        .append(argument);
  }
  return cast<LoopLikeOpInterface>(extended);
}

BlockArgument LoopNest::addOutput(Rewriter &rewriter, Value init, Value model) {
  for (auto [depth, loop] : llvm::enumerate(loops)) {
    loop = withOutput(rewriter, loop, init);
    init = loop.getRegionIterArgs().back();
    Value result = loop->getResults().back();
    std::string level = loops.size() > 1 ? std::to_string(depth) : "";
    suggestName(init, model, "acc" + (depth + 1 < loops.size() ? level : ""));
    suggestName(result, model, depth == 0 ? "" : "next" + level);
    if (depth > 0) {
      Operation *yield = loop->getBlock()->getTerminator();
      yield->setOperand(yield->getNumOperands() - 1, result);
    }
  }
  return cast<BlockArgument>(init);
}

void LoopNest::writeTile(Rewriter &rewriter, BlockArgument argument, Value tile,
                         const Tile &place, Value model) const {
  Location loc = rewriter.getUnknownLoc();
  auto type = tensor::ExtractSliceOp::inferResultType(
      cast<RankedTensorType>(argument.getType()), place.sizes);
  tile = castIfNeeded(rewriter, loc, tile, type);
  if (auto forall = dyn_cast<scf::ForallOp>(*loops.back())) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPointToEnd(forall.getTerminator().getBody());
    tensor::ParallelInsertSliceOp::create(rewriter, loc, tile, argument,
                                          place.offsets, place.sizes,
                                          place.strides(rewriter));
    return;
  }
  Value next = tensor::InsertSliceOp::create(rewriter, loc, tile, argument,
                                             place.offsets, place.sizes,
                                             place.strides(rewriter));
  suggestName(next, model, "next");
  cast<scf::ForOp>(*loops.back()).getTiedLoopYieldedValue(argument)->set(next);
}

} // namespace mlir::assist
