// Fuse consumer into loop.
//
//   %sum = scf.for ... { ... tensor.insert_slice %tile into %acc[%i] ... }
//   %r = linalg.square ins(%sum)
// becomes
//   %sum, %r = scf.for ... { ... %r_tile = linalg.square ins(%tile) ... }
//
// Legal when the loop writes each element of its result exactly once, so that a
// tile is final when it is made.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/LoopNest.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/legality/Coverage.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

using linalg::LinalgOp;

namespace {
struct ConsumerFusion {
  LinalgOp op;
  OpResult source;
  LoopNest nest = {};
  /// What the loop inserts, and where.
  Value tile = {};
  Tile place = {};
  IterationTile iterations{0};
  /// The ops after the loop that the consumer needs, in order.
  SmallVector<Operation *> prerequisites = {};

  llvm::Error findInsert();
  llvm::Error findIterations();
  llvm::Error findPrerequisites();
  llvm::Expected<std::string> apply(Rewriter &rewriter);
};
} // namespace

llvm::Error ConsumerFusion::findInsert() {
  Operation *insert = nullptr;
  for (OpResult result = source; !insert;) {
    auto loop = cast<LoopLikeOpInterface>(result.getOwner());
    nest.loops.push_back(loop);
    BlockArgument argument = loop.getRegionIterArgs()[result.getResultNumber()];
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
      cast<ShapedType>(insert->getOperand(0).getType()).getRank() !=
          int64_t(slice.getMixedSizes().size()))
    return refuse("the loop does not build {0} by inserting one whole-rank "
                  "tile in each iteration",
                  describe(source));
  tile = insert->getOperand(0);
  place = {slice.getMixedOffsets(), slice.getMixedSizes()};
  Coverage coverage(nest.loops, source, place.offsets, place.sizes);
  if (llvm::Error error = coverage.proveDisjoint())
    return refuse("a tile of {0} may not be final: {1}", describe(source),
                  toString(std::move(error)));
  if (llvm::Error error = coverage.proveCovered())
    return refuse("{0} is needed whole, but {1}", describe(source),
                  toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error ConsumerFusion::findIterations() {
  AffineMap map;
  for (OpOperand &operand : op->getOpOperands()) {
    if (operand.get() != source)
      continue;
    if (map && map != op.getMatchingIndexingMap(&operand))
      return refuse("{0} reads {1} in two places at once", describe(op),
                    describe(source));
    map = op.getMatchingIndexingMap(&operand);
  }
  auto found = iterationTileOf(op, source, map, place);
  if (!found)
    return found.takeError();
  iterations = *found;
  for (auto [dim, expr] : llvm::enumerate(map.getResults()))
    if (!isa<AffineDimExpr>(expr) && involvesAny(expr, iterations.tiled))
      return refuse("{0} needs more than one tile of {1} at a time",
                    describe(op), describe(source));
  for (unsigned index = 0; index < op->getNumResults(); ++index)
    if (tiledLoopsReducing(op, index, iterations.tiled).any())
      return refuse("{0} accumulates over the tiles",
                    describe(op->getResult(index)));
  return llvm::Error::success();
}

llvm::Error ConsumerFusion::findPrerequisites() {
  Operation *loop = source.getOwner();
  auto keepsShape = [&](Value result) {
    return isa<RankedTensorType>(result.getType()) &&
           shapeSource(result) != result;
  };
  for (OpOperand &init : op.getDpsInitsMutable())
    if (Value buffer = bufferWrittenThrough(init);
        buffer && derivesFrom(init.get(), loop->getResults()))
      return refuse("{0} and the loop both write the buffer {1} in place",
                    describe(op), describe(buffer));
  llvm::SetVector<Operation *> needed;
  needed.insert(op);
  for (size_t i = 0; i < needed.size(); ++i) {
    llvm::SetVector<Value> used(needed[i]->operand_begin(),
                                needed[i]->operand_end());
    getUsedValuesDefinedAbove(needed[i]->getRegions(), used);
    if (llvm::Error error = proveCanRunAsEarlyAs(needed[i], loop))
      return error;
    for (Value value : used) {
      Operation *definer = value.getDefiningOp();
      bool isTiledAway = i == 0 && value == source &&
                         llvm::none_of(value.getUsers(), [&](Operation *user) {
                           return op->isProperAncestor(user);
                         });
      if (definer == loop && !isTiledAway &&
          !(isa<tensor::DimOp>(needed[i]) && keepsShape(value)))
        return refuse("{0} needs all of {1}", describe(needed[i]),
                      describe(value));
      if (definer && definer->getBlock() == loop->getBlock() &&
          loop->isBeforeInBlock(definer))
        needed.insert(definer);
    }
  }
  prerequisites.assign(needed.begin() + 1, needed.end());
  llvm::sort(prerequisites,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return llvm::Error::success();
}

llvm::Expected<std::string> ConsumerFusion::apply(Rewriter &rewriter) {
  std::string summary = describe(op) + " is computed tile by tile in the loop";
  LoopLikeOpInterface outermost = nest.loops.front();
  auto initOf = [&](Value result) {
    return outermost.getInits()[cast<OpResult>(result).getResultNumber()];
  };
  for (Operation *prerequisite : prerequisites) {
    if (auto dim = dyn_cast<tensor::DimOp>(prerequisite);
        dim && dim.getSource().getDefiningOp() == outermost)
      dim.getSourceMutable().assign(initOf(dim.getSource()));
    rewriter.moveOpBefore(prerequisite, outermost);
  }
  // The init has the source's shape, and stands in for it until it is sliced.
  Value standIn = initOf(source);
  SmallVector<unsigned> positions;
  for (OpOperand &operand : op->getOpOperands())
    if (operand.get() == source)
      operand.set(standIn), positions.push_back(operand.getOperandNumber());
  SmallVector<Value> outputs;
  for (auto [init, result] : llvm::zip(op.getDpsInits(), op->getResults()))
    outputs.push_back(nest.addOutput(rewriter, init, result));

  rewriter.setInsertionPoint(
      nest.loops.back()->getRegion(0).front().getTerminator());
  auto tiled = buildTile(rewriter, op, iterations, outputs);
  if (!tiled)
    return tiled.takeError();
  for (auto [result, output, value, where] :
       llvm::zip(op->getResults(), outputs, tiled->values, tiled->places)) {
    nameAsTile(value, result);
    nest.writeTile(rewriter, cast<BlockArgument>(output), value, where, result);
  }
  rewriter.setInsertionPoint(tiled->op);
  for (unsigned position : positions)
    tiled->op->setOperand(
        position, castIfNeeded(rewriter, rewriter.getUnknownLoc(), tile,
                               tiled->op->getOperand(position).getType()));
  rewriter.addHandle("fused", tiled->op);
  rewriter.addHandle("loop", nest.loops.front());
  rewriter.nameSuccessor(op, tiled->op);
  rewriter.replaceOp(
      op, nest.loops.front()->getResults().take_back(outputs.size()));
  return summary;
}

static SmallVector<OpResult> loopResultsUsedBy(Operation *op) {
  SmallVector<OpResult> results;
  for (Value operand : op->getOperands())
    if (isa_and_present<scf::ForOp, scf::ForallOp>(operand.getDefiningOp()) &&
        operand.getParentBlock() == op->getBlock() &&
        isa<RankedTensorType>(operand.getType()))
      results.push_back(cast<OpResult>(operand));
  return results;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  auto planSource = [&](OpResult source) -> llvm::Expected<Plan> {
    ConsumerFusion fusion{cast<LinalgOp>(op), source};
    for (auto step :
         {&ConsumerFusion::findInsert, &ConsumerFusion::findIterations,
          &ConsumerFusion::findPrerequisites})
      if (llvm::Error error = (fusion.*step)())
        return error;
    return Plan{llvm::formatv("Fuse {0} into the loop that makes {1}",
                              describe(op), describe(source)),
                [fusion](Rewriter &rewriter) mutable {
                  return fusion.apply(rewriter);
                }};
  };
  return firstLegal(loopResultsUsedBy(op), planSource,
                    describe(op) + " uses no result of a loop in its block");
}

Action fuseConsumerAction() {
  return {.id = "fuse-consumer",
          .title = "Fuse consumer into loop",
          .description = "Computes the op on each tile as the loop makes it; "
                         "the loop yields the op's results. "
                         "The loop still yields what it did before.",
          .cursor =
              "a linalg op that uses the result of an scf.for or scf.forall",
          .refusals = "The loop does not write each element exactly once. The "
                      "op reduces over the tiles, or "
                      "needs several at once.",
          .handles = {"fused", "loop"},
          .worksOn = [](Operation *op) { return isa<LinalgOp>(op); },
          .presets =
              [](Operation *op) {
                return presetIf(!loopResultsUsedBy(op).empty());
              },
          .plan = plan,
          .rank = Action::Rank::Featured};
}

} // namespace mlir::assist
