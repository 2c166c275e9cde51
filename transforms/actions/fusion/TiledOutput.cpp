#include "transforms/actions/fusion/TiledOutput.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/legality/Coverage.h"
#include "transforms/legality/InPlace.h"

namespace mlir::assist {

static LoopLikeOpInterface loopOf(BlockArgument argument) {
  return cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
}

static OpResult resultOf(BlockArgument argument) {
  LoopLikeOpInterface loop = loopOf(argument);
  return loop->getResult(argument.getArgNumber() -
                         loop.getLoopInductionVars()->size());
}

LoopNest TiledOutput::nest() const {
  return {llvm::map_to_vector(arguments, loopOf)};
}

OpResult TiledOutput::whole() const { return resultOf(arguments.front()); }

llvm::Expected<TiledOutput> TiledOutput::of(OpResult whole) {
  TiledOutput output;
  Operation *&insert = output.insert;
  for (OpResult result = whole; !insert;) {
    auto loop = cast<LoopLikeOpInterface>(result.getOwner());
    BlockArgument argument = loop.getRegionIterArgs()[result.getResultNumber()];
    output.arguments.push_back(argument);
    if (auto forall = dyn_cast<scf::ForallOp>(*loop)) {
      SmallVector<Operation *> inserts = forall.getCombiningOps(argument);
      if (inserts.size() != 1)
        break;
      insert = inserts.front();
      continue;
    }
    result = dyn_cast<OpResult>(loop.getTiedLoopYieldedValue(argument)->get());
    if (!result || result.getParentBlock() != argument.getOwner())
      break;
    if (auto slice = dyn_cast<tensor::InsertSliceOp>(result.getOwner());
        slice && slice.getDest() == argument)
      insert = slice;
    else if (!isa<scf::ForOp, scf::ForallOp>(result.getOwner()) ||
             cast<LoopLikeOpInterface>(result.getOwner())
                     .getInits()[result.getResultNumber()] != argument)
      break;
  }
  auto slice = dyn_cast_if_present<OffsetSizeAndStrideOpInterface>(insert);
  if (!slice || !llvm::all_of(slice.getMixedStrides(), isOneInteger) ||
      insert->getOperand(1) != output.arguments.back() ||
      cast<ShapedType>(output.tile().getType()).getRank() !=
          int64_t(slice.getMixedSizes().size()))
    return refuse("the loop does not build {0} by inserting one whole-rank "
                  "tile in each iteration",
                  describe(whole));
  output.place = {slice.getMixedOffsets(), slice.getMixedSizes()};
  Coverage coverage(output.nest().loops, whole, output.place.offsets,
                    output.place.sizes);
  if (llvm::Error error = coverage.proveDisjoint())
    return refuse("a tile of {0} may not be final: {1}", describe(whole),
                  toString(std::move(error)));
  if (llvm::Error error = coverage.proveCovered())
    return refuse("{0} is needed whole, but {1}", describe(whole),
                  toString(std::move(error)));
  return output;
}

/// The tile that an iteration replaces still holds what the init does, so a
/// read of it needs no carried tensor.
bool TiledOutput::isNeeded() const {
  if (!llvm::all_of(whole().getUsers(), llvm::IsaPred<tensor::DimOp>) ||
      isBackedByBuffer(whole()) || isBackedByBuffer(arguments.back()) ||
      (insert->getNumResults() && !insert->hasOneUse()))
    return true;
  OpOperand *onward = &insert->getOpOperand(1);
  for (BlockArgument argument : llvm::reverse(arguments)) {
    for (OpOperand &use : argument.getUses()) {
      auto slice = dyn_cast<tensor::ExtractSliceOp>(use.getOwner());
      bool readsOwnTile =
          slice && argument == arguments.back() &&
          slice.isSameAs(cast<OffsetSizeAndStrideOpInterface>(insert),
                         isEqualConstantIntOrValue);
      if (&use != onward && !readsOwnTile &&
          !isa<tensor::DimOp>(use.getOwner()))
        return true;
    }
    if (argument != arguments.front() && !resultOf(argument).hasOneUse())
      return true;
    onward = loopOf(argument).getTiedLoopInit(argument);
  }
  return false;
}

/// Rebuilds the loop without `argument`, whose uses get the init.
static void stopCarrying(Rewriter &rewriter, BlockArgument argument) {
  LoopLikeOpInterface loop = loopOf(argument);
  Block *body = argument.getOwner();
  unsigned index = resultOf(argument).getResultNumber();
  Value init = loop.getInits()[index];
  rewriter.replaceAllUsesWith(argument, init);
  rewriter.modifyOpInPlace(loop, [&] {
    if (auto forall = dyn_cast<scf::ForallOp>(*loop)) {
      forall.getOutputsMutable().erase(index);
    } else {
      cast<scf::ForOp>(*loop).getInitArgsMutable().erase(index);
      body->getTerminator()->eraseOperand(index);
    }
    body->eraseArgument(argument.getArgNumber());
  });
  SmallVector<Value> kept(loop->getResults());
  kept.erase(kept.begin() + index);
  OperationState state(loop->getLoc(), loop->getName(), loop->getOperands(),
                       ValueRange(kept).getTypes(), loop->getAttrs());
  state.addRegion()->takeBody(loop->getRegion(0));
  rewriter.setInsertionPoint(loop);
  Operation *rebuilt = rewriter.create(state);
  for (auto [old, result] : llvm::zip(kept, rebuilt->getResults()))
    if (ValueName name = nameOf(old))
      suggestName(result, name);
  SmallVector<Value> results(rebuilt->getResults());
  results.insert(results.begin() + index, init);
  rewriter.nameSuccessor(loop, rebuilt);
  rewriter.replaceOp(loop, results);
}

bool TiledOutput::dropIfUnused(Rewriter &rewriter) const {
  if (isNeeded())
    return false;
  BlockArgument outermost = arguments.front();
  // What is left of an empty tensor is a temporary of the tile's size.
  if (loopOf(outermost)
          .getTiedLoopInit(outermost)
          ->get()
          .getDefiningOp<tensor::EmptyOp>())
    for (Operation *user : llvm::to_vector(arguments.back().getUsers()))
      if (auto slice = dyn_cast<tensor::ExtractSliceOp>(user)) {
        rewriter.setInsertionPoint(slice);
        rewriter.replaceKeepingNames(
            slice, tensor::EmptyOp::create(rewriter, helperLocation(slice),
                                           slice.getType(), slice.getSizes())
                       .getResult());
      }
  if (insert->getNumResults())
    rewriter.replaceAllUsesWith(insert->getResult(0), arguments.back());
  rewriter.eraseOp(insert);
  for (BlockArgument argument : llvm::reverse(arguments))
    stopCarrying(rewriter, argument);
  return true;
}

} // namespace mlir::assist
