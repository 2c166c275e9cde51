// Tile and fuse.
//
//   %zeros = linalg.fill ...
//   %mm = linalg.matmul ... outs(%zeros)
//   %relu = linalg.generic ins(%mm) ...
// becomes one loop nest whose body has a tile of each.
//
// It is `tile`, and then `fuse-producer-yield-all` on each slice that this
// makes, so each producer has its own proof.

#include "mlir/Interfaces/TilingInterface.h"
#include "transforms/actions/fusion/FusedTiles.h"
#include "transforms/actions/fusion/SliceFusion.h"
#include "transforms/actions/fusion/Tiling.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

using tensor::ExtractSliceOp;

/// Past this many, a loop body is no longer something to read.
constexpr size_t kMaxFusedOps = 64;

namespace {
class GreedyFusion {
public:
  GreedyFusion(Rewriter &rewriter, Operation *consumer, Operation *tiled)
      : rewriter(rewriter), block(consumer->getBlock()),
        body(tiled->getBlock()) {
    doomed.insert(consumer);
  }

  llvm::Error run();
  /// Moves each tile to the outermost loop that it depends on.
  void hoist(size_t depth);
  std::string summary() const;

  /// The originals that nothing needs any more, users first.
  llvm::SetVector<Operation *> doomed;

private:
  SmallVector<ExtractSliceOp> slicesOf(Operation *producer) const;
  llvm::Expected<SliceFusion> planOneSlice(Operation *producer);
  llvm::Error fuse(Operation *producer);

  Rewriter &rewriter;
  Block *block, *body;
  SmallVector<std::string> fused, leftOutside, repeated;
  /// With their producers' names, users first.
  SmallVector<std::pair<Operation *, std::string>> tiles;
  unsigned yielded = 0;
};
} // namespace

SmallVector<ExtractSliceOp> GreedyFusion::slicesOf(Operation *producer) const {
  SmallVector<ExtractSliceOp> slices;
  for (ExtractSliceOp slice : body->getOps<ExtractSliceOp>())
    if (OpResult result = slicedProducer(slice);
        result && result.getOwner() == producer && !slice->use_empty())
      slices.push_back(slice);
  return slices;
}

llvm::Expected<SliceFusion> GreedyFusion::planOneSlice(Operation *producer) {
  SmallVector<ExtractSliceOp> slices = slicesOf(producer);
  if (fused.size() >= kMaxFusedOps)
    return refuse("the loop already has {0} fused ops", kMaxFusedOps);
  // The other slices have their turn, so they do not need the whole result.
  FusionRequest request{FusionRequest::Used, {}, doomed.getArrayRef().vec()};
  llvm::append_range(request.ignoredUsers, slices);
  std::string reason = "each tile needs all of it";
  for (ExtractSliceOp slice : llvm::reverse(slices)) {
    auto fusion = SliceFusion::plan(slice, request);
    if (fusion)
      return fusion;
    reason = Failure::take(fusion.takeError()).reason;
  }
  // Filling a tile costs no more than reading it, so a fill may stay as well.
  request.yield = FusionRequest::Nothing;
  if (isa<linalg::FillOp>(producer) && !slices.empty())
    return SliceFusion::plan(slices.front(), request);
  return refuse("{0}", reason);
}

llvm::Error GreedyFusion::fuse(Operation *producer) {
  bool goes = false, moved = false;
  do {
    auto fusion = planOneSlice(producer);
    if (!fusion) {
      leftOutside.push_back(describe(producer) + " stays outside: " +
                            Failure::take(fusion.takeError()).reason);
      goes = false;
      break;
    }
    auto tile = fusion->apply(rewriter);
    if (!tile)
      return tile.takeError();
    rewriter.addHandle("fused", *tile);
    tiles.emplace_back(*tile, describe(producer));
    yielded += fusion->yieldedResults().size();
    goes = fusion->replacesProducer();
    moved = true;
  } while (!slicesOf(producer).empty());
  if (moved)
    fused.push_back(describe(producer));
  if (goes)
    doomed.insert(producer);
  return llvm::Error::success();
}

llvm::Error GreedyFusion::run() {
  // Latest first, so that a producer's users have had their turn before it.
  SmallVector<Operation *> pending;
  auto addProducersOf = [&](Operation *op) {
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && isa<TilingInterface>(producer) &&
          producer->getBlock() == block &&
          !llvm::is_contained(pending, producer))
        pending.push_back(producer);
    llvm::sort(pending, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
  };
  addProducersOf(doomed.front());
  while (!pending.empty()) {
    Operation *producer = pending.pop_back_val();
    size_t before = fused.size();
    if (llvm::Error error = fuse(producer))
      return error;
    if (fused.size() > before)
      addProducersOf(producer);
  }
  return llvm::Error::success();
}

void GreedyFusion::hoist(size_t depth) {
  // Each yield has rebuilt the loops. The tile of a pad may be in an scf.if.
  LoopNest nest;
  for (Operation *around = body->getParentOp(); nest.loops.size() < depth;
       around = around->getParentOp())
    if (auto loop = dyn_cast<LoopLikeOpInterface>(around))
      nest.loops.insert(nest.loops.begin(), loop);
  for (auto &[tile, name] : llvm::reverse(tiles))
    hoistTile(rewriter, nest, tile);
  for (auto &[tile, name] : tiles)
    if (std::string times = describeRepeats(nest.loops.front(), tile);
        !times.empty())
      repeated.push_back(name + " is computed " + times);
}

std::string GreedyFusion::summary() const {
  std::string text = fused.empty() ? "nothing is fused"
                     : fused.size() > 4
                         ? counted(fused.size(), "producer") + " are fused"
                         : llvm::join(fused, ", ") +
                               (fused.size() == 1 ? " is fused" : " are fused");
  if (yielded > 0)
    text += ", and the loop yields " + counted(yielded, "more result");
  for (const std::string &note :
       llvm::concat<const std::string>(repeated, leftOutside))
    text += "; " + note;
  return text;
}

static llvm::Expected<std::string> rewrite(Rewriter &rewriter, Operation *op,
                                           const Tiling &tiling) {
  std::string summary = describe(op) + " is computed in " + tiling.tileCount();
  LoopNest nest;
  auto tiled = tiling.apply(rewriter, nest);
  if (!tiled)
    return tiled.takeError();
  rewriter.addHandle("tiled", *tiled);
  addLoopHandles(rewriter, nest);
  // The originals stay to the end, as evidence that their operands' sizes
  // agree.
  GreedyFusion fusion(rewriter, op, *tiled);
  if (llvm::Error error = fusion.run())
    return error;
  for (Operation *original : fusion.doomed)
    rewriter.eraseOp(original);
  fusion.hoist(nest.loops.size());
  return summary + "; " + fusion.summary();
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto tiling = Tiling::plan(op, options);
  if (!tiling)
    return tiling.takeError();
  return Plan{llvm::formatv("Tile by {0} and fuse producers ({1})",
                            tiling->description(), describe(op)),
              [op, tiling = *tiling](Rewriter &rewriter) {
                return rewrite(rewriter, op, tiling);
              }};
}

static Presets presets(Operation *op) {
  SmallVector<int64_t> sizes = Tiling::suggestSizes(op);
  bool hasProducer = llvm::any_of(op->getOperands(), [&](Value operand) {
    auto producer = operand.getDefiningOp<TilingInterface>();
    return producer && producer->getBlock() == op->getBlock();
  });
  if (!hasProducer ||
      llvm::all_of(sizes, [](int64_t size) { return size == 0; }))
    return {};
  return {{{"sizes", std::vector<int64_t>(sizes.begin(), sizes.end())}}};
}

Action tileAndFuseAction() {
  return {.id = "tile-and-fuse",
          .title = "Tile and fuse producers",
          .description =
              "Tiles the op, then fuses its producers in the same "
              "block, and theirs, up to "
              "64. The loop yields each of their results that is "
              "used later. A producer "
              "that cannot be fused stays outside, and the summary "
              "says why; a fill does "
              "so when the reduction that it starts is tiled. A temporary "
              "shrinks to its tile, and a producer goes in the outermost loop "
              "that it depends on. If outer loops still repeat its work, the "
              "summary says how often.",
          .cursor = "an op with TilingInterface",
          .refusals = "Wherever `tile` does.",
          .options = Tiling::options(),
          .handles = {"tiled", "fused", "loopN"},
          .worksOn = [](Operation *op) { return isa<TilingInterface>(op); },
          .presets = presets,
          .plan = plan,
          .rank = Action::Rank::Preferred};
}

} // namespace mlir::assist
