// Tile loops.
//
//   affine.for %i = 0 to 64 { affine.for %j = 0 to 64 { B } }
// becomes
//   affine.for %i_tile = 0 to 64 step 8 { affine.for %j_tile = 0 to 64 step 8 {
//     affine.for %i = %i_tile to %i_tile + 8 { affine.for %j = ... { B } }
//
// Legal when no dependence runs backward in a tiled inner loop.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/PerfectNest.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/TripCount.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace mlir::assist {

using affine::AffineForOp;

/// Makes `loop` run over the tile that starts at the counter of `tiles`.
static void confineToTile(Rewriter &rewriter, scf::ForOp loop, scf::ForOp tiles,
                          bool isWhole) {
  Location loc = rewriter.getUnknownLoc();
  Value start = tiles.getInductionVar(), counter = loop.getInductionVar();
  Value end = arith::AddIOp::create(rewriter, loc, start, tiles.getStep());
  if (!isWhole) {
    suggestName(end, counter, "next");
    Value upper = loop.getUpperBound();
    end = loop.getUnsignedCmp()
              ? Value(arith::MinUIOp::create(rewriter, loc, end, upper))
              : Value(arith::MinSIOp::create(rewriter, loc, end, upper));
  }
  suggestName(end, counter, "end");
  loop.setLowerBound(start);
  loop.setUpperBound(end);
}

static void confineToTile(Rewriter &rewriter, AffineForOp loop,
                          AffineForOp tiles, bool isWhole) {
  AffineMap upper = loop.getUpperBoundMap().shiftDims(1);
  SmallVector<AffineExpr> ends{rewriter.getAffineDimExpr(0) +
                               tiles.getStepAsInt()};
  if (!isWhole)
    llvm::append_range(ends, upper.getResults());
  upper = AffineMap::get(upper.getNumDims(), upper.getNumSymbols(), ends,
                         rewriter.getContext());
  SmallVector<Value> operands{tiles.getInductionVar()};
  llvm::append_range(operands, loop.getUpperBoundOperands());
  affine::canonicalizeMapAndOperands(&upper, &operands);
  loop.setLowerBound(tiles.getInductionVar(), rewriter.getDimIdentityMap());
  loop.setUpperBound(operands, asItParses(upper));
}

/// Puts a loop over the tiles of `loop` directly around `outer`.
static Loop wrapInTileLoop(Rewriter &rewriter, Loop outer, Loop loop,
                           int64_t size) {
  rewriter.setInsertionPoint(outer);
  Loop tiles = createLoopLike(rewriter, rewriter.getUnknownLoc(), loop,
                              outer.getInits());
  scaleStep(rewriter, tiles, size);
  suggestName(counterOf(tiles), counterOf(loop), "tile");
  rewriter.moveOpBefore(outer, bodyOf(tiles), bodyOf(tiles)->end());
  rewriter.replaceAllUsesWith(outer->getResults(), tiles->getResults());
  createYield(rewriter, tiles, outer->getResults());
  for (auto [init, argument] :
       llvm::zip(outer.getInitsMutable(), tiles.getRegionIterArgs()))
    init.set(argument);
  return tiles;
}

/// With `%sum` and `%acc` of the user's, `%sum_j = for %j_tile (%acc_j)`.
static void nameCarried(Loop outer, ArrayRef<Loop> tileLoops,
                        ArrayRef<std::string> roles) {
  for (auto [index, result] : llvm::enumerate(outer->getResults())) {
    for (auto [depth, tiles] : llvm::enumerate(tileLoops)) {
      suggestName(tiles->getResult(index), result, depth ? roles[depth] : "");
      suggestName(Loop(tiles).getRegionIterArgs()[index],
                  outer.getRegionIterArgs()[index], roles[depth]);
    }
    suggestName(result, result, "tile");
  }
}

static std::string rewrite(Rewriter &rewriter, ArrayRef<Loop> nest,
                           ArrayRef<int64_t> sizes) {
  Loop outer = nest.front();
  SmallVector<std::string> roles;
  for (auto [loop, size] : llvm::zip(nest, sizes))
    if (ValueName name = nameOf(counterOf(loop)); size)
      roles.push_back(!name || name.isNumbered() ? "outer" : name.base.str());
  for (size_t depth = nest.size(); depth-- > 0;) {
    if (sizes[depth])
      widenForOvershoot(rewriter, nest[depth], sizes[depth]);
    if (depth > 0)
      clearAroundChild(rewriter, nest[depth - 1], nest[depth]);
  }
  for (size_t depth = 1; depth < nest.size(); ++depth)
    if (sizes[depth] && llvm::is_contained(sizes.take_front(depth), 0))
      keepStepPositive(rewriter, nest[depth], nest.take_front(depth));

  SmallVector<Loop> loops;
  for (auto [loop, size] : llvm::zip(nest, sizes))
    if (size)
      loops.push_back(wrapInTileLoop(rewriter, outer, loop, size));
  nameCarried(outer, loops, roles);
  const Loop *tiles = loops.begin();
  for (auto [loop, size] : llvm::zip(nest, sizes)) {
    if (!size)
      continue;
    Operation *point = loop, *around = *tiles++;
    std::optional<uint64_t> trips = staticTripCount(point);
    bool isWhole = trips && *trips % size == 0;
    rewriter.setInsertionPointToStart(&around->getRegion(0).front());
    rewriter.modifyOpInPlace(point, [&] {
      if (auto forOp = dyn_cast<scf::ForOp>(point))
        confineToTile(rewriter, forOp, cast<scf::ForOp>(around), isWhole);
      else
        confineToTile(rewriter, cast<AffineForOp>(point),
                      cast<AffineForOp>(around), isWhole);
    });
  }
  std::string summary = "The nest runs one tile at a time, in " +
                        counted(loops.size(), "new loop");
  llvm::append_range(loops, nest);
  for (auto [number, loop] : llvm::enumerate(loops))
    rewriter.addHandle("loop" + std::to_string(number), loop);
  return summary;
}

/// One for each loop of the perfect nest, up to three.
static SmallVector<int64_t> suggestSizes(Loop outer) {
  constexpr int64_t kSize = 32;
  constexpr size_t kMaxDepth = 3;
  SmallVector<Loop> nest{outer};
  while (nest.size() < kMaxDepth) {
    std::optional<Loop> inner = llvm::expectedToOptional(nextInNest(nest));
    if (!inner)
      break;
    nest.push_back(*inner);
  }
  return llvm::map_to_vector(nest, [&](Loop loop) -> int64_t {
    return staticTripCount(loop).value_or(UINT64_MAX) > kSize ? kSize : 0;
  });
}

static llvm::Error checkTileSize(Loop loop, int64_t size) {
  if (llvm::Error error = checkStep(loop))
    return error;
  // This leaves room to add a tile to a bound.
  if (auto stride = llvm::checkedMul(staticStep(loop).value_or(1), size);
      !stride || !llvm::isInt<32>(*stride))
    return refuse("{0} steps of {1} do not fit in 32 bits", size,
                  describe(loop));
  auto forOp = dyn_cast<scf::ForOp>(*loop);
  auto upper =
      forOp ? exactConstant(forOp, forOp.getUpperBound()) : std::nullopt;
  if (upper && !upper->isSignedIntN(63))
    return refuse("the last tile of {0} could overflow its counter",
                  describe(loop));
  return llvm::Error::success();
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  SmallVector<Loop> nest{cast<Loop>(op)};
  SmallVector<int64_t> sizes =
      options.has("sizes") ? options.list("sizes") : suggestSizes(nest.front());
  while (!sizes.empty() && sizes.back() == 0)
    sizes.pop_back();
  if (sizes.empty())
    return options.has("sizes")
               ? refuse("all tile sizes are 0")
               : refuse("{0} is too short to be worth tiling", describe(op));
  while (nest.size() < sizes.size()) {
    auto inner = nextInNest(nest);
    if (!inner)
      return inner.takeError();
    nest.push_back(*inner);
  }
  for (auto [loop, size] : llvm::zip(nest, sizes)) {
    if (staticTripCount(loop) == 0u)
      return refuse("{0} never runs", describe(loop));
    if (llvm::Error error = checkTileSize(loop, size))
      return error;
  }
  auto assumed =
      proveNestTileable(nest, sizes, options.boolean(kAssumeNoAlias));
  if (!assumed)
    return assumed.takeError();
  return assumingNoAliasIf(
      *assumed,
      {llvm::formatv("Tile loops by {0:$[x]} ({1})",
                     llvm::make_range(sizes.begin(), sizes.end()),
                     describe(op)),
       [=](Rewriter &rewriter) { return rewrite(rewriter, nest, sizes); }});
}

static Presets presets(Operation *op) {
  SmallVector<int64_t> sizes = suggestSizes(cast<Loop>(op));
  // A loop with longer steps is likely to be over tiles already.
  Presets presets = presetsWithAndWithoutAssumption(
      staticStep(op) == 1 && sizes.size() - llvm::count(sizes, 0) > 1);
  for (nlohmann::json &preset : presets)
    preset["sizes"] = std::vector<int64_t>(sizes.begin(), sizes.end());
  return presets;
}

Action tileLoopsAction() {
  return {
      .id = "tile-loops",
      .title = "Tile loops",
      .description =
          "Puts a loop over tiles around the nest for each size that is not 0. "
          "The old loops keep their attributes, and run over one tile, which "
          "may be short at the end. The handles count all these loops from the "
          "outside. A narrow counter that could overflow gets 64 bits.",
      .cursor = "the outer scf.for or affine.for of a nest",
      .refusals = "The loops that have sizes are no perfect, rectangular nest. "
                  "Two accesses to one element, or the terms of a float "
                  "reduction, would change their order. Arguments may alias, "
                  "unless you assume not.",
      .options = {{.name = "sizes",
                   .type = OptionSpec::IntegerList,
                   .description = "Iterations in a tile of each loop; 0, or "
                                  "none, leaves it whole (default: 32)",
                   .minimum = 0,
                   .prompt = true},
                  assumeNoAliasOption()},
      .handles = {"loopN"},
      .worksOn = isCountedLoop,
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
