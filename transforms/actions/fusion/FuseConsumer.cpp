// Fuse consumer into loop.
//
//   %sum = scf.for ... { ... tensor.insert_slice %tile into %acc[%i] ... }
//   %r = linalg.square ins(%sum)
// becomes
//   %r = scf.for ... { ... %r_tile = linalg.square ins(%tile) ... }
//
// Legal when the loop writes each element of its result exactly once, so that a
// tile is final when it is made.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/PackTiles.h"
#include "transforms/actions/fusion/TiledOutput.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

using linalg::LinalgOp;

namespace {
struct ConsumerFusion {
  DestinationStyleOpInterface op;
  Operation *loop;
  /// The loop's results that are operands of the op.
  SmallVector<TiledOutput, 1> sources = {};
  /// For a linalg op other than a pack or unpack.
  IterationTile iterations{0};
  /// The ops after the loop that the consumer needs, in order.
  SmallVector<Operation *> prerequisites = {};

  llvm::Error findSources();
  llvm::Error findIterations();
  llvm::Error findPrerequisites();
  llvm::Expected<TiledOp> buildOnTiles(Rewriter &rewriter, LoopNest &nest,
                                       SmallVectorImpl<Value> &outputs);
  llvm::Expected<std::string> apply(Rewriter &rewriter);
};
} // namespace

/// Of a pack or unpack, that is only the source.
static OperandRange tileableOperands(Operation *op) {
  return isa<LinalgOp>(op) ? op->getOperands() : op->getOperands().take_front();
}

llvm::Error ConsumerFusion::findSources() {
  for (OpResult result : loop->getResults()) {
    if (!isa<RankedTensorType>(result.getType()) ||
        !llvm::is_contained(tileableOperands(op), result))
      continue;
    llvm::Expected<TiledOutput> source = TiledOutput::of(result);
    if (!source)
      return source.takeError();
    sources.push_back(*source);
    if (source->nest().loops != sources.front().nest().loops)
      return refuse("different loops make the tiles of {0} and {1}",
                    describe(sources.front().whole()), describe(result));
  }
  return llvm::Error::success();
}

/// The iterations of `op` that read the tile of `source`, and no other tile.
static llvm::Expected<IterationTile> readersOf(LinalgOp op,
                                               const TiledOutput &source) {
  Value whole = source.whole();
  AffineMap map;
  for (OpOperand &operand : op->getOpOperands()) {
    if (operand.get() != whole)
      continue;
    if (map && map != op.getMatchingIndexingMap(&operand))
      return refuse("{0} reads {1} in two places at once", describe(op),
                    describe(whole));
    map = op.getMatchingIndexingMap(&operand);
  }
  auto found = iterationTileOf(op, whole, map, source.place);
  if (!found)
    return found.takeError();
  for (AffineExpr expr : map.getResults())
    if (!isa<AffineDimExpr>(expr) && involvesAny(expr, found->tiled))
      return refuse("{0} needs more than one tile of {1} at a time",
                    describe(op), describe(whole));
  return found;
}

static bool areSameIterations(const IterationTile &a, const IterationTile &b,
                              MLIRContext *context) {
  IndexModel model(context);
  auto agree = [&](OpFoldResult x, OpFoldResult y) {
    return x == y ||
           IndexModel::constantDifference(model.of(x), model.of(y)) == 0;
  };
  return a.tiled == b.tiled &&
         llvm::all_of(a.tiled.set_bits(), [&](unsigned at) {
           return agree(a.offsets[at], b.offsets[at]) &&
                  agree(a.sizes[at], b.sizes[at]);
         });
}

llvm::Error ConsumerFusion::findIterations() {
  auto linalgOp = dyn_cast<LinalgOp>(*op);
  if (!linalgOp)
    return provePackTileable(op, sources.front().place, sources.front().insert);
  for (auto [number, source] : llvm::enumerate(sources)) {
    auto found = readersOf(linalgOp, source);
    if (!found)
      return found.takeError();
    if (number > 0 && !areSameIterations(iterations, *found, op->getContext()))
      return refuse("{0} needs other tiles of {1} and {2} together than an "
                    "iteration makes",
                    describe(op), describe(sources.front().whole()),
                    describe(source.whole()));
    iterations = *found;
  }
  for (unsigned index = 0; index < op->getNumResults(); ++index)
    if (tiledLoopsReducing(linalgOp, index, iterations.tiled).any())
      return refuse("{0} accumulates over the tiles",
                    describe(op->getResult(index)));
  return llvm::Error::success();
}

llvm::Error ConsumerFusion::findPrerequisites() {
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
      bool isTiledAway =
          i == 0 &&
          llvm::any_of(sources,
                       [&](auto &source) { return source.whole() == value; }) &&
          (isa<LinalgOp>(*op) || op.getDpsInits()[0] != value) &&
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

static Value initOf(Value result) {
  return result.getDefiningOp<LoopLikeOpInterface>()
      .getInits()[cast<OpResult>(result).getResultNumber()];
}

/// Has the nest carry the op's results, and builds its tile at the nest's end.
llvm::Expected<TiledOp>
ConsumerFusion::buildOnTiles(Rewriter &rewriter, LoopNest &nest,
                             SmallVectorImpl<Value> &outputs) {
  const TiledOutput &first = sources.front();
  llvm::SmallBitVector partial = partialDimensions(first.whole(), first.place);
  // An init has its result's shape, and stands in for it until it is sliced.
  SmallVector<std::pair<unsigned, Value>> tiles;
  for (const TiledOutput &source : sources) {
    for (OpOperand &operand : op->getOpOperands()) {
      if (operand.get() != source.whole())
        continue;
      operand.set(initOf(source.whole()));
      tiles.emplace_back(operand.getOperandNumber(), source.tile());
    }
  }
  for (auto [init, result] : llvm::zip(op.getDpsInits(), op->getResults()))
    outputs.push_back(nest.addOutput(rewriter, init, result));
  rewriter.setInsertionPoint(
      nest.loops.back()->getRegion(0).front().getTerminator());
  if (!isa<LinalgOp>(*op))
    return buildPackTile(rewriter, op, first.tile(), first.place, partial,
                         outputs[0]);
  auto tiled = buildTile(rewriter, op, iterations, outputs);
  if (!tiled)
    return tiled;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(tiled->op);
  for (auto [position, tile] : tiles) {
    Value slice = tiled->op->getOperand(position);
    tiled->op->setOperand(position,
                          castIfNeeded(rewriter, rewriter.getUnknownLoc(), tile,
                                       slice.getType()));
  }
  return tiled;
}

llvm::Expected<std::string> ConsumerFusion::apply(Rewriter &rewriter) {
  std::string summary = describe(op) + " is computed tile by tile in the loop";
  for (Operation *prerequisite : prerequisites) {
    if (auto dim = dyn_cast<tensor::DimOp>(prerequisite);
        dim && dim.getSource().getDefiningOp() == loop)
      dim.getSourceMutable().assign(initOf(dim.getSource()));
    rewriter.moveOpBefore(prerequisite, loop);
  }
  LoopNest nest = sources.front().nest();
  SmallVector<Value> outputs;
  auto tiled = buildOnTiles(rewriter, nest, outputs);
  if (!tiled)
    return tiled.takeError();
  for (auto [result, output, value, where] :
       llvm::zip(op->getResults(), outputs, tiled->values, tiled->places)) {
    nameAsTile(value, result);
    nest.writeTile(rewriter, cast<BlockArgument>(output), value, where, result);
  }
  rewriter.addHandle("fused", tiled->op);
  rewriter.addHandle("loop", nest.loops.front());
  rewriter.nameSuccessor(op, tiled->op);
  rewriter.replaceOp(
      op, nest.loops.front()->getResults().take_back(outputs.size()));
  SmallVector<std::string> dropped;
  for (const TiledOutput &source : sources)
    if (std::string name = describe(source.whole());
        source.dropIfUnused(rewriter))
      dropped.push_back(name);
  if (!dropped.empty())
    summary += ", which no longer yields " + llvm::join(dropped, " or ");
  return summary;
}

static SmallVector<OpResult> loopResultsUsedBy(Operation *op) {
  SmallVector<OpResult> results;
  for (Value operand : tileableOperands(op))
    if (isa_and_present<scf::ForOp, scf::ForallOp>(operand.getDefiningOp()) &&
        operand.getParentBlock() == op->getBlock() &&
        isa<RankedTensorType>(operand.getType()))
      results.push_back(cast<OpResult>(operand));
  return results;
}

/// Names the action that would make a loop of a producer.
static std::string whyNoLoop(Operation *op) {
  std::string reason =
      describe(op) + " uses no result of an scf.for or scf.forall in its block";
  for (Value operand : tileableOperands(op)) {
    Operation *producer = operand.getDefiningOp();
    if (!producer || producer->getBlock() != op->getBlock())
      continue;
    if (isa<scf::WhileOp>(producer))
      return reason + "; use `while-to-for` on " + describe(producer) +
             " first";
    if (isa<TilingInterface>(producer))
      return reason + "; `tile` " + describe(producer) + " first";
  }
  return reason;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  auto planSource = [&](OpResult source) -> llvm::Expected<Plan> {
    ConsumerFusion fusion{cast<DestinationStyleOpInterface>(op),
                          source.getOwner()};
    for (auto step :
         {&ConsumerFusion::findSources, &ConsumerFusion::findIterations,
          &ConsumerFusion::findPrerequisites})
      if (llvm::Error error = (fusion.*step)())
        return error;
    return Plan{llvm::formatv("Fuse {0} into the loop that makes {1}",
                              describe(op), describe(source)),
                [fusion](Rewriter &rewriter) mutable {
                  return fusion.apply(rewriter);
                }};
  };
  return firstLegal(loopResultsUsedBy(op), planSource, whyNoLoop(op));
}

Action fuseConsumerAction() {
  return {.id = "fuse-consumer",
          .title = "Fuse consumer into loop",
          .description =
              "Computes the op on each tile as the loop makes it; "
              "the loop yields the op's results. "
              "It stops yielding an operand of the op that nothing else uses.",
          .cursor = "a linalg op, pack or unpack that uses results of an "
                    "scf.for or scf.forall",
          .refusals = "The loop does not write each element exactly once. The "
                      "op reduces over the tiles, or "
                      "needs several at once. A tile cuts through an inner "
                      "tile of a pack or unpack.",
          .handles = {"fused", "loop"},
          .worksOn =
              [](Operation *op) {
                return isa<LinalgOp, linalg::PackOp, linalg::UnPackOp>(op);
              },
          .presets =
              [](Operation *op) {
                return presetIf(!loopResultsUsedBy(op).empty());
              },
          .plan = plan,
          .rank = Action::Rank::Featured};
}

} // namespace mlir::assist
