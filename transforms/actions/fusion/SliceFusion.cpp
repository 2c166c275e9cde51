#include "transforms/actions/fusion/SliceFusion.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/FusedTiles.h"
#include "transforms/legality/Coverage.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Iterations.h"
#include "transforms/legality/Tileability.h"
#include "transforms/reading/OpaqueOps.h"

namespace mlir::assist {

using linalg::LinalgOp;
using tensor::ExtractSliceOp;

static bool isScfLoop(Operation *op) {
  return isa<scf::ForOp, scf::ForallOp>(op);
}

/// A stride that is no constant counts as 0, which nothing accepts.
template <typename SliceOp> static Tile placeOf(SliceOp slice) {
  return {slice.getMixedOffsets(), slice.getMixedSizes(),
          llvm::map_to_vector(slice.getMixedStrides(), [](OpFoldResult stride) {
            return getConstantIntValue(stride).value_or(0);
          })};
}

/// The init of the outermost loop that passes `value` down, if it is carried.
static OpOperand *outermostInit(Value value) {
  OpOperand *init = nullptr;
  while (auto argument = dyn_cast<BlockArgument>(value)) {
    if (!isScfLoop(argument.getOwner()->getParentOp()))
      break;
    init = cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp())
               .getTiedLoopInit(argument);
    value = init->get();
  }
  return init;
}

OpResult slicedProducer(ExtractSliceOp slice) {
  OpOperand *init = outermostInit(slice.getSource());
  auto result = dyn_cast<OpResult>(init ? init->get() : slice.getSource());
  if (!result || !isa<LinalgOp, tensor::PadOp, linalg::PackOp, linalg::UnPackOp,
                      linalg::SoftmaxOp>(result.getOwner()))
    return nullptr;
  for (Operation *around = slice->getParentOp();
       !around->isAncestor(result.getOwner()); around = around->getParentOp())
    if (isScfLoop(around))
      return result;
  return nullptr;
}

SliceFusion::SliceFusion(ExtractSliceOp slice, const FusionRequest &request)
    : slice(slice), request(request), result(slicedProducer(slice)),
      place(placeOf(slice)), carriedInit(outermostInit(slice.getSource())) {}

llvm::Error SliceFusion::findNest() {
  for (Operation *around = slice->getParentOp();
       !around->isAncestor(producer()); around = around->getParentOp()) {
    if (!isScfLoop(around))
      nestObstacle = llvm::formatv(
          "{0} is taken within {1}{2}", describe(slice.getResult()),
          writtenName(around),
          isa<scf::WhileOp>(around) ? "; use `while-to-for` on it first" : "");
    else
      nest.loops.insert(nest.loops.begin(), cast<LoopLikeOpInterface>(around));
    // A loop that takes the producer as its init starts afresh each time.
    if (carriedInit && around == carriedInit->getOwner())
      break;
  }
  return proveCanRunAt(producer(), slice);
}

llvm::Error SliceFusion::findIterationTile() {
  if (llvm::any_of(place.steps, [](int64_t step) { return step < 1; }))
    return refuse("a stride of {0} is no positive constant",
                  describe(slice.getResult()));
  auto op = dyn_cast<LinalgOp>(producer());
  if (!op) {
    if (place.isStrided())
      return refuse(
          "{0} has a stride, and {1} has no strided tiles{2}",
          describe(slice.getResult()), describe(result),
          isa<linalg::SoftmaxOp>(producer()) ? "; `decompose` that first" : "");
    llvm::SmallBitVector partial = partialDimensions(result, place);
    if (auto pack = dyn_cast<linalg::PackOp>(producer()))
      for (auto [i, size] : llvm::enumerate(pack.getMixedTiles()))
        if (unsigned dim = pack.getSourceRank() + i;
            partial[dim] || !isEqualConstantIntOrValue(place.sizes[dim], size))
          return refuse(
              "{0} cuts through the inner tiles of {1}; `decompose` that first",
              describe(slice.getResult()), describe(result));
    // Upstream gives the source of an empty tile in the padding a negative
    // size.
    if (auto pack = dyn_cast<linalg::PackOp>(producer());
        pack && pack.getPaddingValue())
      for (unsigned dim : partial.set_bits())
        if (!isSurelyPositive(place.sizes[dim], slice))
          return refuse("{0} may be empty, and start in the padding of {1}",
                        describe(slice.getResult()), describe(result));
    return proveOperandsTileable(producer(), partial);
  }
  auto found = iterationTileOf(op, result,
                               op.getIndexingMapMatchingResult(result), place);
  if (!found)
    return found.takeError();
  iterations = *found;
  return llvm::Error::success();
}

void SliceFusion::findThreadPart() {
  auto outer = ArrayRef(nest.loops).drop_back();
  auto isForall = [](Operation *loop) { return isa<scf::ForallOp>(loop); };
  const auto *forall = llvm::find_if(outer, isForall);
  if (forall == outer.end() || !nestObstacle.empty())
    return;
  if (carriedInit || place.isStrided() ||
      request.yield == FusionRequest::Nothing ||
      llvm::count_if(outer, isForall) > 1) {
    nestObstacle = "such a tile cannot be passed out of the scf.forall";
    return;
  }
  auto found =
      ThreadPart::find(nest, forall - outer.begin(), result, place, slice);
  if (found)
    threadPart = *found;
  else
    nestObstacle = Failure::take(found.takeError()).reason;
}

void SliceFusion::findTwins() {
  twins = {slice};
  // The loop updates this tile in place, and the stock bufferizer overlooks a
  // later read of it by a parallel_insert_slice.
  if (carriedInit)
    return;
  auto op = dyn_cast<LinalgOp>(producer());
  auto readsTile = [&](ExtractSliceOp other) {
    auto source = cast<OpResult>(other.getSource());
    Tile there = placeOf(other);
    if (!op)
      return there.isSameAs(place);
    if (tiledLoopsReducing(op, source.getResultNumber(), iterations.tiled)
            .any())
      return false;
    for (auto [dim, expr, offset, size, step] :
         llvm::enumerate(op.getIndexingMapMatchingResult(source).getResults(),
                         there.offsets, there.sizes, there.steps)) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (loop && iterations.tiled[loop.getPosition()]
              ? !isEqualConstantIntOrValue(
                    offset, iterations.offsets[loop.getPosition()]) ||
                    !isEqualConstantIntOrValue(
                        size, iterations.sizes[loop.getPosition()]) ||
                    step != iterations.step(loop.getPosition())
              : step != 1 || !spansDimension(source, dim, offset, size))
        return false;
    }
    return true;
  };
  for (Operation *user : producer()->getUsers()) {
    auto other = dyn_cast<ExtractSliceOp>(user);
    if (!other || other == slice || other->getBlock() != slice->getBlock() ||
        !readsTile(other))
      continue;
    // The tile is built at the first twin, so its operands must be there.
    bool inReach = slice->isBeforeInBlock(other) ||
                   llvm::all_of(slice->getOperands(), [&](Value operand) {
                     Operation *definer = operand.getDefiningOp();
                     return !definer ||
                            definer->getBlock() != other->getBlock() ||
                            definer->isBeforeInBlock(other);
                   });
    if (inReach)
      twins.push_back(other);
  }
  llvm::sort(twins,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
}

SmallVector<OpOperand *> SliceFusion::otherUses(unsigned index) const {
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : producer()->getResult(index).getUses())
    if (&use != carriedInit && !isSizeQuery(use) &&
        !llvm::is_contained(twins, use.getOwner()) &&
        !llvm::is_contained(request.ignoredUsers, use.getOwner()))
      uses.push_back(&use);
  return uses;
}

/// Prefixes the reason of a failed proof.
static llvm::Error because(const Twine &claim, llvm::Error proof) {
  if (!proof)
    return llvm::Error::success();
  return refuse("{0}, but {1}", claim.str(),
                Failure::take(std::move(proof)).reason);
}

/// The loop must replace each tile of its argument once, and read no other.
llvm::Error SliceFusion::checkCarriedSlice(const Coverage &coverage) const {
  Value argument = slice->getOperand(0);
  std::string claim =
      describe(result) + " is the start value of " + describe(argument);
  if (!nestObstacle.empty() || !isa<DestinationStyleOpInterface>(producer()) ||
      argument.getParentBlock() != slice->getBlock())
    return refuse("{0}, which later iterations may have changed", claim);
  if (llvm::Error error = because(claim, coverage.proveDisjoint()))
    return error;
  if (llvm::Error error = because(claim, coverage.proveCovered()))
    return error;
  Operation *reader = slice;
  Value next;
  for (LoopLikeOpInterface loop : llvm::reverse(nest.loops)) {
    auto carried = cast<BlockArgument>(argument);
    unsigned writes = 0;
    for (OpOperand &use : carried.getUses()) {
      if (use.getOwner() == reader || isa<tensor::DimOp>(use.getOwner()))
        continue;
      auto insert = dyn_cast<OffsetSizeAndStrideOpInterface>(use.getOwner());
      bool writesBack = isa<scf::ForallOp>(*loop)
                            ? isa<tensor::ParallelInsertSliceOp>(use.getOwner())
                            : isa<tensor::InsertSliceOp>(use.getOwner());
      if (reader != slice || !writesBack || use.getOperandNumber() != 1 ||
          !placeOf(insert).isSameAs(place) ||
          (insert->getNumResults() && !insert->hasOneUse()))
        return refuse("{0}, which {1} also uses", claim,
                      describe(use.getOwner()));
      ++writes;
      next = insert->getNumResults() ? insert->getResult(0) : Value();
    }
    bool passedOn = isa<scf::ForallOp>(*loop) ||
                    (next && next.hasOneUse() &&
                     loop.getTiedLoopYieldedValue(carried)->get() == next);
    if (carried.getOwner()->getParentOp() != loop || !passedOn ||
        (reader == slice && writes != 1))
      return refuse("{0}, and the loop does not write each tile back", claim);
    OpOperand *init = loop.getTiedLoopInit(carried);
    next = loop->getResult(carried.getArgNumber() -
                           loop.getLoopInductionVars()->size());
    argument = init->get();
    reader = loop;
  }
  return llvm::Error::success();
}

/// For a result that several tiles add to.
llvm::Error SliceFusion::checkAccumulation(unsigned index,
                                           const Coverage &coverage) const {
  auto op = cast<LinalgOp>(producer());
  llvm::SmallBitVector reducing =
      tiledLoopsReducing(op, index, iterations.tiled);
  std::string claim =
      describe(op->getResult(index)) + " accumulates over the tiles";
  if (isa<scf::ForallOp>(*nest.loops.back()))
    return refuse("{0}, so the threads of the scf.forall would race", claim);
  if (llvm::Error error = because(claim, coverage.proveDisjoint()))
    return error;
  // Any size but 0 and 1 stands for a tile of unknown size.
  SmallVector<int64_t> sizes(op.getNumLoops(), 0);
  for (unsigned loop : iterations.tiled.set_bits())
    sizes[loop] = 2;
  auto dim = op.getIndexingMapMatchingResult(result).getResultPosition(
      getAffineDimExpr(reducing.find_first(), op.getContext()));
  if (reducing.count() > 1 || !coverage.ascendsAlong(*dim) ||
      !keepsReductionOrder(op, index, sizes,
                           llvm::to_vector(llvm::seq<int64_t>(sizes.size()))))
    return refuse("{0}, and would meet its terms in another order", claim);
  return llvm::Error::success();
}

llvm::Error SliceFusion::checkYield(unsigned index,
                                    const Coverage &coverage) const {
  std::string name = describe(producer()->getResult(index));
  for (OpOperand *use : otherUses(index)) {
    Operation *user =
        loop()->getBlock()->findAncestorOpInBlock(*use->getOwner());
    if (!user || user == loop() || user->isBeforeInBlock(loop()))
      return refuse(
          "{0} uses {1} {2} the loop, where the loop's result is not available",
          describe(use->getOwner()), name,
          !user            ? "outside the block of"
          : user == loop() ? "in"
                           : "before");
  }
  if (!nestObstacle.empty())
    return refuse("{0} cannot be yielded: {1}", name, nestObstacle);
  if (llvm::Error error =
          because(name + " is needed whole", coverage.proveCovered()))
    return error;
  if (threadPart && threadPart->isShared(producer()->getResult(index)))
    return refuse("{0} accumulates over the tiles, so the threads of the "
                  "scf.forall would race",
                  name);
  auto op = dyn_cast<LinalgOp>(producer());
  if (op && tiledLoopsReducing(op, index, iterations.tiled).any())
    return checkAccumulation(index, coverage);
  if (isa<scf::ForallOp>(*nest.loops.back()))
    return because("the threads would all write " + name,
                   coverage.proveDisjoint());
  return llvm::Error::success();
}

llvm::Error SliceFusion::chooseYields(const Coverage &coverage) {
  for (int64_t index : request.listed)
    if (index >= producer()->getNumResults())
      return badRequest("option \"results\" has {0}, but {1} has {2}", index,
                        describe(producer()),
                        counted(producer()->getNumResults(), "result"));
  auto dps = dyn_cast<DestinationStyleOpInterface>(producer());
  producerGoes = true;
  for (unsigned index = 0; index < producer()->getNumResults(); ++index) {
    bool used = !otherUses(index).empty() ||
                (dps && !isCarried(index) &&
                 bufferWrittenThrough(*dps.getDpsInitOperand(index)));
    bool required = request.yield == FusionRequest::Listed
                        ? llvm::is_contained(request.listed, index)
                        : used && request.yield != FusionRequest::Nothing;
    producerGoes &= required || !used;
    if (!required && request.yield != FusionRequest::All)
      continue;
    if (llvm::Error error = checkYield(index, coverage)) {
      if (required)
        return error;
      llvm::consumeError(std::move(error));
      continue;
    }
    yielded.push_back(index);
  }
  // A running sum that is not carried would restart in each tile.
  auto op = dyn_cast<LinalgOp>(producer());
  for (unsigned sum = 0; op && sum < op->getNumResults(); ++sum) {
    if (llvm::is_contained(yielded, sum) ||
        tiledLoopsReducing(op, sum, iterations.tiled).none())
      continue;
    for (unsigned index = 0; index < op->getNumResults(); ++index)
      if (index != sum && resultReads(op, index, *op.getDpsInitOperand(sum)))
        return refuse("{0} depends on the running value of {1}, which each "
                      "tile would restart",
                      describe(op->getResult(index)),
                      describe(op->getResult(sum)));
  }
  return llvm::Error::success();
}

/// The loop must take over each write to a buffer, and be the only writer.
llvm::Error SliceFusion::checkWritesInPlace() const {
  auto dps = dyn_cast<DestinationStyleOpInterface>(producer());
  if (!dps)
    return llvm::Error::success();
  bool hasOtherTiles = llvm::any_of(request.ignoredUsers, [&](Operation *user) {
    return isa<ExtractSliceOp>(user) && !llvm::is_contained(twins, user);
  });
  for (auto [index, init] : llvm::enumerate(dps.getDpsInitsMutable())) {
    Value buffer = bufferWrittenThrough(init);
    bool isYielded = llvm::is_contained(yielded, index);
    if (buffer && (!producerGoes || hasOtherTiles || threadPart ||
                   loop()->getBlock() != producer()->getBlock() ||
                   isCarried(index) == isYielded || (isYielded && !disjoint)))
      return refuse(
          "{0} is computed in place in the writable buffer {1}, which "
          "the loop would not write once in its stead",
          describe(producer()), describe(buffer));
  }
  return llvm::Error::success();
}

llvm::Expected<SliceFusion> SliceFusion::plan(ExtractSliceOp slice,
                                              const FusionRequest &request) {
  SliceFusion fusion(slice, request);
  if (llvm::Error error = fusion.findNest())
    return error;
  if (llvm::Error error = fusion.findIterationTile())
    return error;
  fusion.findThreadPart();
  fusion.findTwins();
  Coverage coverage(fusion.nest.loops, fusion.result, fusion.place.offsets,
                    fusion.place.sizes, fusion.place.steps);
  if (fusion.carriedInit)
    if (llvm::Error error = fusion.checkCarriedSlice(coverage))
      return error;
  if (llvm::Error error = fusion.chooseYields(coverage))
    return error;
  fusion.disjoint =
      !fusion.yielded.empty() && !llvm::errorToBool(coverage.proveDisjoint());
  if (llvm::Error error = fusion.checkWritesInPlace())
    return error;
  return fusion;
}

void SliceFusion::replaceSlice(Rewriter &rewriter, ExtractSliceOp replaced,
                               Value tile) {
  if (replaced.getType().getRank() == replaced.getSourceType().getRank()) {
    rewriter.setInsertionPoint(replaced);
    Value value = castIfNeeded(rewriter, rewriter.getUnknownLoc(), tile,
                               replaced.getType());
    if (nameOf(replaced) && originOf(replaced))
      suggestName(value, replaced, "");
    rewriter.replaceOp(replaced, value);
    return;
  }
  // The slice stays, to drop the unit dimensions.
  rewriter.modifyOpInPlace(replaced, [&] {
    replaced.getSourceMutable().assign(tile);
    replaced.getOffsetsMutable().clear();
    replaced.setStaticOffsets(
        SmallVector<int64_t>(replaced.getStaticSizes().size(), 0));
    replaced.getStridesMutable().clear();
    replaced.setStaticStrides(
        SmallVector<int64_t>(replaced.getStaticSizes().size(), 1));
  });
}

void SliceFusion::yieldTile(Rewriter &rewriter, const TiledOp &tiled,
                            unsigned index, BlockArgument output) {
  OpResult whole = producer()->getResult(index);
  Tile where = tiled.places[index];
  if (threadPart) {
    OpBuilder::InsertionGuard guard(rewriter);
    auto op = dyn_cast<LinalgOp>(tiled.op);
    if (op)
      rewriter.setInsertionPoint(op);
    where = threadPart->placeWithin(rewriter, whole, where);
    // The tile could not be built from the part, whose offsets differ.
    if (op && disjoint) {
      Location loc = rewriter.getUnknownLoc();
      op.getDpsInitOperand(index)->set(
          castIfNeeded(rewriter, loc, buildSlice(rewriter, loc, output, where),
                       tiled.values[index].getType()));
    }
  }
  nest.writeTile(rewriter, output, tiled.values[index], where, whole);
}

llvm::Expected<Operation *> SliceFusion::apply(Rewriter &rewriter) {
  Operation *op = producer();
  auto dps = dyn_cast<DestinationStyleOpInterface>(op);
  SmallVector<Value> destinations(op->getNumResults());
  if (carriedInit) {
    rewriter.modifyOpInPlace(carriedInit->getOwner(), [&] {
      carriedInit->set(dps.getTiedOpOperand(result)->get());
    });
    destinations[result.getResultNumber()] = slice.getSource();
    carriedInit = nullptr;
  }
  SmallVector<BlockArgument> outputs;
  for (unsigned index : yielded) {
    rewriter.setInsertionPoint(op);
    Value init = dps ? dps.getDpsInits()[index]
                     : buildEmptyLike(rewriter, helperLocation(op),
                                      op->getResult(index));
    OpResult whole = op->getResult(index);
    outputs.push_back(threadPart
                          ? threadPart->addOutput(rewriter, nest, init, whole)
                          : nest.addOutput(rewriter, init, whole));
    // A tile that is taken twice must start from the producer's init each time.
    if (disjoint && !threadPart)
      destinations[index] = outputs.back();
  }

  rewriter.setInsertionPoint(twins.front());
  auto tiled = isa<LinalgOp>(op)
                   ? buildTile(rewriter, op, iterations, destinations)
                   : buildResultTile(rewriter, op, place, destinations[0]);
  if (!tiled)
    return tiled.takeError();
  shrinkTemporaries(rewriter, tiled->op);
  for (auto [whole, value] : llvm::zip(op->getResults(), tiled->values))
    nameAsTile(value, whole);
  for (auto [index, output] : llvm::zip(yielded, outputs))
    yieldTile(rewriter, *tiled, index, output);
  for (ExtractSliceOp twin : twins) {
    auto source = twin == slice ? result : cast<OpResult>(twin.getSource());
    replaceSlice(rewriter, twin, tiled->values[source.getResultNumber()]);
  }
  twins.clear();

  for (auto [index, whole] :
       llvm::zip(yielded, loop()->getResults().take_back(yielded.size())))
    for (OpOperand *use : otherUses(index))
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(whole); });
  if (producerGoes) {
    for (Value whole : op->getResults())
      redirectSizeQueries(rewriter, whole);
    rewriter.nameSuccessor(op, tiled->op);
  }
  return tiled->op;
}

} // namespace mlir::assist
