#include "transforms/actions/fusion/Tiling.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/Tileability.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

using linalg::LinalgOp;

std::vector<OptionSpec> Tiling::options() {
  return {
      {.name = "sizes",
       .type = OptionSpec::IntegerList,
       .description = "Tile size for each loop; 0, or none, leaves it whole "
                      "(default: from the shape)",
       .minimum = 0,
       .prompt = true},
      {.name = "loop",
       .type = OptionSpec::Choice,
       .description = "The kind of loop to make",
       .fallback = "for",
       .choices = {"for", "forall"}},
      {.name = "order",
       .type = OptionSpec::IntegerList,
       .description =
           "Indices of the op's loops, outermost first (default: as in the op)",
       .minimum = 0}};
}

static SmallVector<int64_t> staticLoopSizes(Operation *op) {
  if (auto linalgOp = dyn_cast<LinalgOp>(op))
    return linalgOp.getStaticLoopRanges();
  SmallVector<int64_t> extents(
      cast<TilingInterface>(op).getLoopIteratorTypes().size(),
      ShapedType::kDynamic);
  // These iterate over the leading dimensions of their result.
  if (isa<tensor::PadOp, linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp>(
          op) &&
      op->getNumResults() == 1)
    llvm::copy(cast<ShapedType>(op->getResultTypes()[0])
                   .getShape()
                   .take_front(extents.size()),
               extents.begin());
  if (isWinogradTransform(op))
    llvm::copy(
        cast<ShapedType>(
            op->getOperand(isa<linalg::WinogradOutputTransformOp>(op) ? 0 : 1)
                .getType())
            .getShape(),
        extents.begin());
  return extents;
}

/// A size of up to 32 that divides the extent if a reasonable one does.
static int64_t suitableSize(int64_t extent) {
  constexpr int64_t kPreferred = 32;
  if (ShapedType::isDynamic(extent))
    return kPreferred;
  int64_t most = std::min(kPreferred, extent / 2);
  for (int64_t size = most; size > most / 4 && size > 1; --size)
    if (extent % size == 0)
      return size;
  return most < 1 ? 0 : int64_t(llvm::bit_floor(uint64_t(most)));
}

static llvm::Error proveTileableAlone(Operation *op, unsigned loop,
                                      size_t loops) {
  return proveOperandsTileable(op, llvm::SmallBitVector(loops).set(loop));
}

SmallVector<int64_t> Tiling::suggestSizes(Operation *op) {
  SmallVector<int64_t> extents = staticLoopSizes(op), sizes(extents.size(), 0);
  auto iterators = cast<TilingInterface>(op).getLoopIteratorTypes();
  auto isTileable = [&](unsigned loop) {
    return suitableSize(extents[loop]) > 0 &&
           !llvm::errorToBool(proveTileableAlone(op, loop, extents.size()));
  };
  // The two innermost parallel loops, or failing those the outermost other one.
  unsigned chosen = 0;
  for (unsigned loop : llvm::reverse(llvm::seq<unsigned>(extents.size())))
    if (iterators[loop] == utils::IteratorType::parallel && isTileable(loop) &&
        chosen++ < 2)
      sizes[loop] = suitableSize(extents[loop]);
  for (unsigned loop = 0; loop < extents.size() && chosen == 0; ++loop)
    if (isTileable(loop) && ++chosen)
      sizes[loop] = suitableSize(extents[loop]);
  while (sizes.size() > 1 && sizes.back() == 0)
    sizes.pop_back();
  return sizes;
}

bool Tiling::isWorthwhile(Operation *op) {
  return llvm::any_of(staticLoopSizes(op),
                      [](int64_t extent) { return suitableSize(extent) > 0; });
}

static llvm::Error whyNoSizes(Operation *op) {
  SmallVector<int64_t> extents = staticLoopSizes(op);
  for (auto [loop, extent] : llvm::enumerate(extents))
    if (suitableSize(extent) > 0)
      if (llvm::Error error = proveTileableAlone(op, loop, extents.size()))
        return error;
  return refuse("{0} has no loop that is worth tiling", describe(op));
}

llvm::Expected<Tiling> Tiling::plan(Operation *op, const Options &options) {
  Tiling tiling;
  tiling.op = op;
  tiling.parallel = options.string("loop") == "forall";
  tiling.sizes =
      options.has("sizes") ? options.list("sizes") : suggestSizes(op);
  int64_t loops = int64_t(staticLoopSizes(op).size());
  if (int64_t(tiling.sizes.size()) > loops)
    return badRequest("option \"sizes\" has {0} entries, but {1} has {2}",
                      tiling.sizes.size(), describe(op),
                      counted(loops, "loop"));
  tiling.sizes.resize(loops, 0);
  auto order = completeOrder(options.list("order"), loops);
  if (!order)
    return order.takeError();
  llvm::copy_if(*order, std::back_inserter(tiling.order),
                [&](int64_t loop) { return tiling.sizes[loop] != 0; });
  if (tiling.order.empty())
    return options.has("sizes") ? refuse("all tile sizes are 0")
                                : whyNoSizes(op);
  if (llvm::Error error = tiling.proveLegal())
    return error;
  return tiling;
}

llvm::Error Tiling::proveLegal() const {
  llvm::SmallBitVector tiled(sizes.size()), cut(sizes.size());
  SmallVector<int64_t> extents = staticLoopSizes(op), cuts(sizes.size(), 0);
  for (int64_t loop : order) {
    tiled.set(loop);
    // One tile that holds the whole loop changes no order.
    if (ShapedType::isDynamic(extents[loop]) || sizes[loop] < extents[loop])
      cut.set(loop), cuts[loop] = sizes[loop];
  }
  if (llvm::Error error = proveOperandsTileable(op, tiled))
    return error;
  auto linalgOp = dyn_cast<LinalgOp>(op);
  if (!linalgOp) {
    if (llvm::is_contained(extents, 0))
      return refuse("{0} has a loop of size 0, so there is nothing to tile",
                    describe(op));
    auto iterators = cast<TilingInterface>(op).getLoopIteratorTypes();
    for (unsigned loop : cut.set_bits()) {
      if (iterators[loop] != utils::IteratorType::parallel)
        return refuse("loop {0} of {1} is a reduction", loop, describe(op));
      // Upstream's decomposition computes nothing for a dynamic size.
      if (isWinogradTransform(op) && (ShapedType::isDynamic(extents[loop]) ||
                                      extents[loop] % sizes[loop] != 0))
        return refuse("{0} needs tiles of one static size, and {1} may not "
                      "divide loop {2}",
                      describe(op), sizes[loop], loop);
    }
    return proveOutputsApart(op);
  }
  if (llvm::Error error = proveIterationsReorderable(linalgOp))
    return error;
  for (unsigned index = 0; index < linalgOp.getNumDpsInits(); ++index) {
    std::string name =
        describe(op->getNumResults() > index ? Value(op->getResult(index))
                                             : linalgOp.getDpsInits()[index]);
    llvm::SmallBitVector reducing = tiledLoopsReducing(linalgOp, index, cut);
    if (parallel && reducing.any())
      return refuse("{0} accumulates over loop {1}, so the threads of an "
                    "scf.forall would race; `split-reduction` makes a parallel "
                    "loop of it",
                    name, reducing.find_first());
    if (!keepsReductionOrder(linalgOp, index, cuts, order))
      return refuse(
          "{0} would meet its terms in another order, which can change "
          "it; `tile` the reduction loops before the last one by 1",
          name);
  }
  return llvm::Error::success();
}

/// %i, %j and on for parallel loops, %k, %l and on for reductions, and %ii
/// within an %i.
static std::string counterName(Operation *op, int64_t loop) {
  auto iterators = cast<TilingInterface>(op).getLoopIteratorTypes();
  StringRef letters =
      iterators[loop] == utils::IteratorType::parallel ? "ijmnpq" : "klrs";
  size_t rank =
      llvm::count(ArrayRef(iterators).take_front(loop), iterators[loop]);
  if (rank >= letters.size())
    return "i" + std::to_string(loop);
  llvm::StringSet<> taken;
  for (Operation *around = op;
       (around = around->getParentOfType<LoopLikeOpInterface>());)
    for (Value counter :
         cast<LoopLikeOpInterface>(around).getLoopInductionVars().value_or(
             SmallVector<Value>()))
      taken.insert(nameOf(counter).base);
  if (auto function = op->getParentOfType<FunctionOpInterface>())
    for (Value argument : function.getArguments())
      taken.insert(nameOf(argument).base);
  std::string name(1, letters[rank]);
  while (taken.contains(name))
    name += letters[rank];
  return name;
}

LoopNest Tiling::buildLoops(Rewriter &rewriter, IterationTile &tile) const {
  Location loc = helperLocation(op);
  rewriter.setInsertionPoint(op);
  SmallVector<OpFoldResult> extents = loopSizesOf(rewriter, op), lowers, uppers,
                            steps;
  rewriter.setInsertionPoint(op);
  for (int64_t loop : order) {
    lowers.push_back(rewriter.getIndexAttr(0));
    uppers.push_back(extents[loop]);
    steps.push_back(rewriter.getIndexAttr(sizes[loop]));
  }
  LoopNest nest;
  SmallVector<Value> counters;
  if (parallel) {
    auto forall = scf::ForallOp::create(rewriter, loc, lowers, uppers, steps,
                                        ValueRange(), std::nullopt);
    nest.loops.push_back(forall);
    counters = forall.getInductionVars();
  } else {
    auto values = [&](ArrayRef<OpFoldResult> list) {
      return getValueOrCreateConstantIndexOp(rewriter, loc, list);
    };
    SmallVector<Value> from = values(lowers), to = values(uppers),
                       by = values(steps);
    for (scf::ForOp loop :
         scf::buildLoopNest(rewriter, loc, from, to, by).loops) {
      nest.loops.push_back(loop);
      counters.push_back(loop.getInductionVar());
    }
  }

  rewriter.setInsertionPointToStart(&nest.loops.back()->getRegion(0).front());
  tile.sizes = extents;
  llvm::fill(tile.offsets, rewriter.getIndexAttr(0));
  for (auto [loop, counter] : llvm::zip(order, counters)) {
    suggestName(counter, counterName(op, loop));
    tile.tiled.set(loop);
    tile.offsets[loop] = counter;
    std::optional<int64_t> extent = getConstantIntValue(extents[loop]);
    if (extent && (*extent % sizes[loop] == 0 || *extent < sizes[loop])) {
      tile.sizes[loop] = rewriter.getIndexAttr(std::min(*extent, sizes[loop]));
      continue;
    }
    AffineExpr rest =
        rewriter.getAffineSymbolExpr(0) - rewriter.getAffineDimExpr(0);
    tile.sizes[loop] = buildAffine<affine::AffineMinOp>(
        rewriter, loc,
        AffineMap::get(1, 1,
                       {rest, rewriter.getAffineConstantExpr(sizes[loop])},
                       op->getContext()),
        {counter, extents[loop]});
    if (auto size = dyn_cast<Value>(tile.sizes[loop]))
      suggestName(size, counter, "size");
  }
  return nest;
}

llvm::Expected<Operation *> Tiling::apply(Rewriter &rewriter,
                                          LoopNest &nest) const {
  rewriter.setInsertionPoint(op);
  auto dps = dyn_cast<DestinationStyleOpInterface>(op);
  auto inits = llvm::map_to_vector(op->getResults(), [&](OpResult result) {
    return dps ? dps.getTiedOpOperand(result)->get()
               : buildEmptyLike(rewriter, helperLocation(op), result);
  });
  IterationTile tile(sizes.size());
  nest = buildLoops(rewriter, tile);
  SmallVector<Value> outputs;
  for (auto [init, result] : llvm::zip(inits, op->getResults()))
    outputs.push_back(nest.addOutput(rewriter, init, result));
  // Only now does the loop have as many results as a group needs.
  for (auto [whole, result] :
       llvm::zip(nest.loops.front()->getResults(), op->getResults()))
    suggestName(whole, result, "");

  rewriter.setInsertionPoint(
      nest.loops.back()->getRegion(0).front().getTerminator());
  auto tiled = buildTile(rewriter, op, tile, outputs);
  if (!tiled)
    return tiled.takeError();
  for (auto [result, output, value, place] :
       llvm::zip(op->getResults(), outputs, tiled->values, tiled->places)) {
    nameAsTile(value, result);
    nest.writeTile(rewriter, cast<BlockArgument>(output), value, place, result);
  }
  rewriter.nameSuccessor(op, tiled->op);
  for (auto [result, whole] :
       llvm::zip(op->getResults(), nest.loops.front()->getResults()))
    rewriter.replaceAllUsesWith(result, whole);
  return tiled->op;
}

std::string Tiling::description() const {
  ArrayRef<int64_t> shown =
      ArrayRef(sizes).take_front(*llvm::max_element(order) + 1);
  return llvm::formatv("[{0}] with scf.{1}", llvm::iterator_range(shown),
                       parallel ? "forall" : "for");
}

std::string Tiling::tileCount() const {
  SmallVector<int64_t> extents = staticLoopSizes(op);
  uint64_t count = 1;
  for (int64_t loop : order) {
    if (ShapedType::isDynamic(extents[loop]))
      return "tiles";
    count = llvm::SaturatingMultiply(
        count,
        llvm::divideCeil(uint64_t(extents[loop]), uint64_t(sizes[loop])));
  }
  return counted(count, "tile");
}

void addLoopHandles(Rewriter &rewriter, const LoopNest &nest) {
  for (auto [depth, loop] : llvm::enumerate(nest.loops))
    rewriter.addHandle("loop" + std::to_string(depth), loop);
}

} // namespace mlir::assist
