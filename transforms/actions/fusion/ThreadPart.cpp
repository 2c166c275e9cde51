#include "transforms/actions/fusion/ThreadPart.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/legality/Coverage.h"
#include "transforms/legality/Iterations.h"

namespace mlir::assist {

using Interval = std::pair<OpFoldResult, OpFoldResult>;

/// Whether `index` can be used just before `op`.
static bool isKnownBefore(OpFoldResult index, Operation *op) {
  auto value = dyn_cast<Value>(index);
  if (!value)
    return true;
  Operation *definer = value.getDefiningOp(),
            *user = value.getParentBlock()->findAncestorOpInBlock(*op);
  return user && (!definer || definer->isBeforeInBlock(user));
}

/// The offsets and sizes of the slices that each thread takes or inserts.
static SmallVector<Interval> intervalsBeside(Operation *inner) {
  SmallVector<Interval> intervals;
  inner->getBlock()->walk([&](OffsetSizeAndStrideOpInterface slice) {
    for (auto [offset, size] :
         llvm::zip(slice.getMixedOffsets(), slice.getMixedSizes()))
      if (!getConstantIntValue(offset) && isKnownBefore(offset, inner) &&
          isKnownBefore(size, inner) &&
          !llvm::is_contained(intervals, Interval(offset, size)))
        intervals.emplace_back(offset, size);
  });
  return intervals;
}

static bool holds(Interval outer, Interval inner, Operation *at) {
  Iterations iterations = Iterations::around(at);
  IndexModel &model = iterations.model;
  auto endOf = [&](Interval interval) {
    return model.combine({model.of(interval.first), model.of(interval.second)},
                         [](ArrayRef<AffineExpr> e) { return e[0] + e[1]; });
  };
  Disjunction runs = iterations.runsOf(at);
  return iterations.isAtMost(model.of(outer.first), model.of(inner.first),
                             runs) &&
         iterations.isAtMost(endOf(inner), endOf(outer), runs);
}

llvm::Expected<ThreadPart> ThreadPart::find(const LoopNest &nest,
                                            unsigned depth, OpResult sliced,
                                            const Tile &place, Operation *at) {
  Operation *inner = nest.loops[depth + 1];
  Builder builder(inner);
  ThreadPart part;
  part.depth = depth;
  part.sliced = sliced;
  part.partial = partialDimensions(sliced, place);
  // To the proof, one element that all threads share is as good as the whole.
  part.box.offsets.assign(place.sizes.size(), builder.getIndexAttr(0));
  part.box.sizes.assign(place.sizes.size(), builder.getIndexAttr(1));
  SmallVector<Interval> candidates = intervalsBeside(inner);
  for (unsigned dim : llvm::to_vector(part.partial.set_bits())) {
    Interval own(place.offsets[dim], place.sizes[dim]);
    const Interval *found = llvm::find(candidates, own);
    if (found == candidates.end())
      found = llvm::find_if(candidates, [&](Interval candidate) {
        return holds(candidate, own, at);
      });
    if (found == candidates.end())
      part.partial.reset(dim);
    else
      std::tie(part.box.offsets[dim], part.box.sizes[dim]) = *found;
  }
  Coverage coverage(ArrayRef(nest.loops).take_front(depth + 1), sliced,
                    part.box.offsets, part.box.sizes);
  if (llvm::errorToBool(coverage.proveDisjoint()) ||
      !llvm::all_of(part.partial.set_bits(), [&](unsigned dim) {
        return coverage.staysWithin(dim) &&
               isSurelyPositive(part.box.sizes[dim], inner);
      }))
    return refuse("the tiles of one thread are not known to lie in a slice of "
                  "its own");
  return part;
}

std::optional<unsigned> ThreadPart::limitOf(OpResult result,
                                            unsigned dim) const {
  std::optional<unsigned> same = dim;
  if (auto op = dyn_cast<linalg::LinalgOp>(sliced.getOwner()))
    same = op.getIndexingMapMatchingResult(sliced).getResultPosition(
        op.getIndexingMapMatchingResult(result).getResult(dim));
  return same && partial[*same] ? same : std::nullopt;
}

bool ThreadPart::isShared(OpResult result) const {
  llvm::SmallBitVector unused = partial;
  for (unsigned dim : llvm::seq(cast<ShapedType>(result.getType()).getRank()))
    if (std::optional<unsigned> limit = limitOf(result, dim))
      unused.reset(*limit);
  return unused.any();
}

BlockArgument ThreadPart::addOutput(Rewriter &rewriter, LoopNest &nest,
                                    Value init, OpResult result) const {
  LoopNest outer{llvm::to_vector(ArrayRef(nest.loops).take_front(depth + 1))},
      inner{llvm::to_vector(ArrayRef(nest.loops).drop_front(depth + 1))};
  BlockArgument shared = outer.addOutput(rewriter, init, result);
  rewriter.setInsertionPoint(inner.loops.front());
  Location loc = rewriter.getUnknownLoc();
  Tile place;
  for (unsigned dim : llvm::seq(cast<ShapedType>(result.getType()).getRank())) {
    std::optional<unsigned> limit = limitOf(result, dim);
    place.offsets.push_back(limit ? box.offsets[*limit]
                                  : rewriter.getIndexAttr(0));
    place.sizes.push_back(limit ? box.sizes[*limit]
                                : sizeOf(rewriter, loc, init, dim));
  }
  Value start = buildSlice(rewriter, loc, shared, place);
  suggestName(start, result, "part");
  BlockArgument argument = inner.addOutput(rewriter, start, start);
  suggestName(start, result, "part_init");
  outer.writeTile(rewriter, shared, inner.loops.front()->getResults().back(),
                  place, result);
  nest.loops = outer.loops;
  llvm::append_range(nest.loops, inner.loops);
  return argument;
}

Tile ThreadPart::placeWithin(Rewriter &rewriter, OpResult result,
                             Tile place) const {
  AffineMap difference = AffineMap::get(
      2, 0, rewriter.getAffineDimExpr(0) - rewriter.getAffineDimExpr(1));
  for (auto [dim, offset] : llvm::enumerate(place.offsets)) {
    std::optional<unsigned> limit = limitOf(result, dim);
    if (!limit)
      continue;
    offset = buildAffine<affine::AffineApplyOp>(
        rewriter, rewriter.getUnknownLoc(), difference,
        {offset, box.offsets[*limit]});
    if (auto value = dyn_cast<Value>(offset))
      nameIfNew(value, result, "offset");
  }
  return place;
}

} // namespace mlir::assist
