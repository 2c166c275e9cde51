#include "transforms/actions/fusion/TileBuilder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/HiddenMaps.h"
#include "transforms/actions/Naming.h"
#include "transforms/legality/Alignment.h"
#include "transforms/legality/Coverage.h"
#include "transforms/legality/Iterations.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

using linalg::LinalgOp;

llvm::SmallBitVector partialDimensions(Value tensor, const Tile &place) {
  llvm::SmallBitVector partial(place.sizes.size());
  for (unsigned dim = 0; dim < partial.size(); ++dim)
    partial[dim] =
        !spansDimension(tensor, dim, place.offsets[dim], place.sizes[dim]);
  return partial;
}

/// A slice with the loop's stride serves an operand that the loop alone
/// indexes.
static llvm::Error proveCanSkip(LinalgOp op, unsigned loop) {
  for (OpOperand &operand : op->getOpOperands())
    for (AffineExpr expr : op.getMatchingIndexingMap(&operand).getResults())
      if (!isa<AffineDimExpr>(expr) && expr.isFunctionOfDim(loop))
        return refuse("{0} indexes {1} with `{2}`, so a strided tile would "
                      "need other maps",
                      describe(op), describe(operand.get()), expr);
  return llvm::Error::success();
}

llvm::Expected<IterationTile>
iterationTileOf(LinalgOp op, Value tensor, AffineMap map, const Tile &place) {
  if (!op.hasPureTensorSemantics())
    return refuse("{0} also works on memrefs", describe(op));
  IterationTile iterations(op.getNumLoops());
  llvm::SmallBitVector partial = partialDimensions(tensor, place);
  for (unsigned dim : partial.set_bits()) {
    auto loop = dyn_cast<AffineDimExpr>(map.getResult(dim));
    if (!loop || llvm::count(map.getResults(), loop) > 1)
      return refuse("dimension {0} of {1} does not follow one loop of {2}", dim,
                    describe(tensor), op->getName().getStringRef());
    iterations.tiled.set(loop.getPosition());
    iterations.offsets[loop.getPosition()] = place.offsets[dim];
    iterations.sizes[loop.getPosition()] = place.sizes[dim];
    iterations.steps[loop.getPosition()] = place.step(dim);
    if (place.step(dim) != 1)
      if (llvm::Error error = proveCanSkip(op, loop.getPosition()))
        return error;
  }
  if (llvm::Error error = proveOperandsTileable(op, iterations.tiled))
    return error;
  return iterations;
}

static OpFoldResult loopSizeOf(Rewriter &rewriter, LinalgOp op, unsigned loop) {
  // The op's own maps may be any permutation or none, so each result is asked.
  SmallVector<std::pair<Value, unsigned>> dims;
  for (OpOperand &operand : op->getOpOperands())
    for (auto [dim, expr] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults()))
      if (expr == rewriter.getAffineDimExpr(loop))
        dims.emplace_back(operand.get(), dim);
  auto *fixed = llvm::find_if(dims, [](auto dim) {
    return !cast<ShapedType>(dim.first.getType()).isDynamicDim(dim.second);
  });
  auto [operand, dim] = fixed != dims.end() ? *fixed : dims.front();
  return sizeOf(rewriter, helperLocation(op), operand, dim);
}

SmallVector<OpFoldResult> loopSizesOf(Rewriter &rewriter, Operation *op) {
  if (auto linalgOp = dyn_cast<LinalgOp>(op))
    return llvm::map_to_vector(
        llvm::seq(linalgOp.getNumLoops()),
        [&](unsigned loop) { return loopSizeOf(rewriter, linalgOp, loop); });
  HiddenMaps hidden(rewriter, op);
  // Some ops build their domain before themselves, and some where they are
  // told.
  return llvm::map_to_vector(
      cast<TilingInterface>(op).getIterationDomain(rewriter),
      [&](Range range) { return hidden.revealed(range.size); });
}

/// An op that has no iterations asks nothing of its operands' sizes, and a
/// window of no elements can have a negative length.
static void clampToDimension(Rewriter &rewriter, Location loc, Value shaped,
                             unsigned dim, OpFoldResult &offset,
                             OpFoldResult &size) {
  AffineExpr a, b, c;
  bindDims(rewriter.getContext(), a, b, c);
  auto mapOf = [&](unsigned dims, ArrayRef<AffineExpr> results) {
    return AffineMap::get(dims, 0, results, rewriter.getContext());
  };
  auto named = [&](OpFoldResult built, StringRef role) {
    if (auto fresh = dyn_cast<Value>(built); fresh && !nameOf(fresh))
      suggestName(fresh, shaped, role);
    return built;
  };
  OpFoldResult extent = sizeOf(rewriter, loc, shaped, dim);
  offset = named(buildAffine<affine::AffineMinOp>(
                     rewriter, loc, mapOf(2, {a, b}), {offset, extent}),
                 "offset");
  size = named(buildAffine<affine::AffineMinOp>(
                   rewriter, loc, mapOf(3, {a, b - c}), {size, extent, offset}),
               "room");
  size = named(buildAffine<affine::AffineMaxOp>(
                   rewriter, loc,
                   mapOf(1, {a, rewriter.getAffineConstantExpr(0)}), {size}),
               "size");
}

/// The box of `operand` that the tile touches. Upstream works out a box for
/// every index, which is wrong for a `mod` or a negative weight on a loop that
/// runs whole; here such a dimension is taken whole.
static Tile placeOf(Rewriter &rewriter, LinalgOp op, OpOperand &operand,
                    const IterationTile &tile) {
  Location loc = helperLocation(op);
  AffineMap map = op.getMatchingIndexingMap(&operand);
  Tile place;
  place.steps.resize(map.getNumResults(), 1);
  for (auto [dim, expr] : llvm::enumerate(map.getResults())) {
    if (!involvesAny(expr, tile.tiled)) {
      place.offsets.push_back(rewriter.getIndexAttr(0));
      place.sizes.push_back(sizeOf(rewriter, loc, operand.get(), dim));
      continue;
    }
    if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
      place.offsets.push_back(tile.offsets[loop.getPosition()]);
      place.sizes.push_back(tile.sizes[loop.getPosition()]);
      place.steps[dim] = tile.step(loop.getPosition());
      continue;
    }
    SmallVector<OpFoldResult> offsets, sizes;
    SmallVector<AffineExpr> zeros, lasts;
    bool mayBeEmpty = false;
    for (unsigned loop = 0; loop < map.getNumDims(); ++loop) {
      offsets.push_back(tile.tiled[loop] ? tile.offsets[loop]
                                         : rewriter.getIndexAttr(0));
      sizes.push_back(tile.tiled[loop] ? tile.sizes[loop]
                      : expr.isFunctionOfDim(loop)
                          ? loopSizeOf(rewriter, op, loop)
                          : rewriter.getIndexAttr(1));
      mayBeEmpty |=
          expr.isFunctionOfDim(loop) &&
          !isSurelyPositive(sizes.back(),
                            rewriter.getInsertionBlock()->getTerminator());
      zeros.push_back(rewriter.getAffineConstantExpr(0));
      lasts.push_back(rewriter.getAffineDimExpr(loop) - 1);
    }
    auto build = [&](AffineExpr value, ArrayRef<OpFoldResult> operands,
                     StringRef role) {
      OpFoldResult built = buildAffine<affine::AffineApplyOp>(
          rewriter, loc, AffineMap::get(map.getNumDims(), 0, value), operands);
      if (auto fresh = dyn_cast<Value>(built); fresh && !nameOf(fresh))
        suggestName(fresh, operand.get(), role);
      return built;
    };
    // The tiled op still adds the map's constant, so the box starts before it.
    place.offsets.push_back(
        build(expr - expr.replaceDims(zeros), offsets, "offset"));
    place.sizes.push_back(build(expr.replaceDims(lasts) + 1, sizes, "size"));
    if (mayBeEmpty)
      clampToDimension(rewriter, loc, operand.get(), dim, place.offsets.back(),
                       place.sizes.back());
  }
  return place;
}

/// Makes each linalg.index of `op` count in the steps of its tile.
static void scaleIndices(Rewriter &rewriter, LinalgOp op,
                         const IterationTile &tile) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto index : op.getBlock()->getOps<linalg::IndexOp>()) {
    int64_t step = tile.step(index.getDim());
    if (step == 1)
      continue;
    rewriter.setInsertionPointAfter(index);
    auto scaled = affine::AffineApplyOp::create(
        rewriter, rewriter.getUnknownLoc(),
        AffineMap::get(1, 0, rewriter.getAffineDimExpr(0) * step),
        index.getResult());
    suggestName(scaled, index, "scaled");
    rewriter.replaceAllUsesExcept(index, scaled, scaled);
  }
}

static TiledOp buildLinalgTile(Rewriter &rewriter, LinalgOp op,
                               IterationTile tile, ValueRange destinations) {
  TiledOp tiled;
  SmallVector<Value> operands;
  DenseMap<std::pair<Value, AffineMap>, Value> slices;
  for (OpOperand &operand : op->getOpOperands()) {
    Value source = operand.get();
    bool isResult = op.isDpsInit(&operand) && isa<TensorType>(source.getType());
    // An input that the op updates in place also comes from the destination,
    // which keeps bufferization from copying it.
    for (auto [index, init] : llvm::enumerate(op.getDpsInitsMutable())) {
      bool updatedInPlace = op.isDpsInput(&operand) &&
                            operand.get() == init.get() &&
                            op.getMatchingIndexingMap(&operand) ==
                                op.getMatchingIndexingMap(&init) &&
                            writesEachElementOnce(op, index);
      if ((&init == &operand || updatedInPlace) &&
          index < destinations.size() && destinations[index])
        source = destinations[index];
    }
    bool isSliced = llvm::any_of(
        op.getMatchingIndexingMap(&operand).getResults(),
        [&](AffineExpr expr) { return involvesAny(expr, tile.tiled); });
    Tile place;
    if (isSliced || isResult)
      place = placeOf(rewriter, op, operand, tile);
    Value &slice = slices[{source, op.getMatchingIndexingMap(&operand)}];
    if (!slice)
      slice = isSliced ? buildSlice(rewriter, helperLocation(op), source, place)
                       : source;
    operands.push_back(slice);
    if (isResult)
      tiled.places.push_back(std::move(place));
  }
  tiled.op = mlir::clone(rewriter, op.getOperation(),
                         linalg::getTensorOutputTypes(op, operands), operands);
  for (unsigned loop = 0; loop < tile.tiled.size(); ++loop)
    if (!tile.tiled[loop])
      tile.offsets[loop] = nullptr;
  // The sum takes over the uses of linalg.index, so it is named after it.
  if (op.hasIndexSemantics()) {
    HiddenMaps hidden(rewriter, {}, {tile.offsets});
    linalg::offsetIndices(rewriter, cast<LinalgOp>(tiled.op), tile.offsets);
  }
  for (auto index :
       cast<LinalgOp>(tiled.op).getBlock()->getOps<linalg::IndexOp>()) {
    if (!tile.tiled[index.getDim()] || !index->hasOneUse() ||
        originOf(*index->user_begin()))
      continue;
    Operation *sum = *index->user_begin();
    if (isa<affine::AffineApplyOp>(sum)) {
      suggestName(sum->getResult(0), index, "");
      suggestName(index, index, "in_tile");
    }
  }
  scaleIndices(rewriter, cast<LinalgOp>(tiled.op), tile);
  llvm::append_range(tiled.values, tiled.op->getResults());
  return tiled;
}

/// Upstream takes a tile of an unpack to start on an inner tile if its greatest
/// size is a multiple of one, and may get that size wrong. Where that is not
/// known, the size is hidden behind a placeholder, and upstream unpacks a
/// larger tile and cuts it.
static SmallVector<Operation *>
hideMisleadingSizes(Rewriter &rewriter, Operation *tiled, Tile &place) {
  SmallVector<Operation *> placeholders;
  auto op = dyn_cast<linalg::UnPackOp>(tiled);
  if (!op)
    return placeholders;
  Operation *at = rewriter.getInsertionBlock()->getTerminator();
  Iterations iterations = Iterations::around(at);
  for (auto [dim, tile] : llvm::zip(op.getInnerDimsPos(), op.getMixedTiles())) {
    std::optional<int64_t> inner = getConstantIntValue(tile);
    if (!inner || *inner <= 0)
      continue;
    FailureOr<int64_t> greatest =
        ValueBoundsConstraintSet::computeConstantBound(
            presburger::BoundType::UB, place.sizes[dim], nullptr,
            /*closedUB=*/true);
    if (failed(greatest) || *greatest % *inner != 0 ||
        (isMultipleOf(place.offsets[dim], *inner) &&
         iterations.isAtMost(iterations.model.of(place.sizes[dim]),
                             iterations.model.constant(*greatest),
                             iterations.runsOf(at))))
      continue;
    Location loc = rewriter.getUnknownLoc();
    placeholders.push_back(UnrealizedConversionCastOp::create(
        rewriter, loc, rewriter.getIndexType(),
        getValueOrCreateConstantIndexOp(rewriter, loc, place.sizes[dim])));
    place.sizes[dim] = placeholders.back()->getResult(0);
  }
  return placeholders;
}

/// Calls one of the op's tiling methods on a copy that has the destinations.
static llvm::Expected<TiledOp> tileThroughInterface(
    Rewriter &rewriter, Operation *op, ValueRange destinations, Tile asked,
    function_ref<FailureOr<TilingResult>(TilingInterface, const Tile &)>
        method) {
  Operation *copy = rewriter.clone(*op);
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(copy))
    for (auto [init, destination] :
         llvm::zip(dps.getDpsInitsMutable(), destinations))
      if (destination)
        init.set(destination);
  // Upstream gives a null operand for a pad value from within the region.
  if (auto pad = dyn_cast<tensor::PadOp>(copy)) {
    Operation *value = pad.getConstantPaddingValue().getDefiningOp();
    if (value && pad->isAncestor(value))
      rewriter.moveOpBefore(value, pad);
  }
  SmallVector<Operation *> placeholders =
      hideMisleadingSizes(rewriter, op, asked);
  HiddenMaps hidden(rewriter, copy, {asked.offsets, asked.sizes});
  FailureOr<TilingResult> result = method(cast<TilingInterface>(copy), asked);
  if (failed(result) || result->tiledOps.empty())
    return internalError("MLIR could not tile {0}", describe(op));
  for (Operation *slice : result->generatedSlices) {
    nameAsTile(slice->getResult(0), slice->getOperand(0));
    if (auto box = dyn_cast<OffsetSizeAndStrideOpInterface>(slice)) {
      for (Value offset : box.getOffsets())
        nameIfNew(offset, slice->getOperand(0), "offset");
      for (Value size : box.getSizes())
        nameIfNew(size, slice->getOperand(0), "size");
    }
  }
  // The tile may be cut from a larger one, which must not pass for the whole.
  if (Operation *computing = result->tiledOps.front();
      computing->getNumResults() == 1)
    suggestName(computing->getResult(0), op->getResult(0), "part");
  rewriter.eraseOp(copy);
  for (Operation *placeholder : placeholders)
    rewriter.replaceOp(placeholder, placeholder->getOperands());
  return TiledOp{result->tiledOps.front(), result->tiledValues, {}};
}

llvm::Expected<TiledOp> buildTile(Rewriter &rewriter, Operation *op,
                                  IterationTile tile, ValueRange destinations) {
  if (auto linalgOp = dyn_cast<LinalgOp>(op))
    return buildLinalgTile(rewriter, linalgOp, std::move(tile), destinations);
  auto tiled =
      tileThroughInterface(rewriter, op, destinations, tile,
                           [&](TilingInterface copy, const Tile &asked) {
                             return copy.getTiledImplementation(
                                 rewriter, asked.offsets, asked.sizes);
                           });
  for (unsigned i = 0; tiled && i < op->getNumResults(); ++i) {
    Tile &place = tiled->places.emplace_back();
    if (failed(cast<TilingInterface>(op).getResultTilePosition(
            rewriter, i, tile.offsets, tile.sizes, place.offsets, place.sizes)))
      return internalError("MLIR could not place a tile of {0}", describe(op));
  }
  return tiled;
}

llvm::Expected<TiledOp> buildResultTile(Rewriter &rewriter, Operation *op,
                                        const Tile &place, Value destination) {
  auto tiled = tileThroughInterface(
      rewriter, op, destination, place,
      [&](TilingInterface copy, const Tile &asked) {
        return isa<linalg::SoftmaxOp>(op)
                   ? copy.getTiledImplementation(rewriter, place.offsets,
                                                 place.sizes)
                   : copy.generateResultTileValue(rewriter, 0, asked.offsets,
                                                  asked.sizes);
      });
  if (tiled)
    tiled->places.push_back(place);
  return tiled;
}

} // namespace mlir::assist
