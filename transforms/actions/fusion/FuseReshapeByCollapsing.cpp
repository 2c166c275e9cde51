// Fuse reshape by collapsing.
//
//   %grid = tensor.expand_shape %flat [[0, 1]]
//   %r = linalg.generic (i, j) ins(%grid)
// becomes
//   %r_collapsed = linalg.generic (i_j) ins(%flat)
//   %r = tensor.expand_shape %r_collapsed [[0, 1]]
//
// Several loops are merged into one. Legal when each operand has all of them
// side by side, or none, and the reductions keep their order.

#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {
namespace {
struct Collapsing {
  /// The old loops that make up each new one.
  SmallVector<SmallVector<int64_t>> loops;
  SmallVector<AffineMap> maps;
  SmallVector<Regrouping> operands;
};
} // namespace

static llvm::Expected<SmallVector<SmallVector<int64_t>>>
mergeLoops(const ReshapeSite &site) {
  LinalgOp op = site.op;
  AffineMap map = op.getMatchingIndexingMap(&op->getOpOperand(site.operand));
  auto iterators = op.getIteratorTypesArray();
  SmallVector<SmallVector<int64_t>> loops;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop)
    loops.push_back({loop});
  if (site.groups().empty())
    return refuse("{0} has no dimension to collapse to",
                  describe(site.reshape));
  for (const ReassociationIndices &group : site.groups()) {
    SmallVector<int64_t> merged;
    for (int64_t dim : group) {
      AffineExpr expr = map.getResult(dim);
      if (group.size() == 1 ||
          (expr == 0 && site.expandedType().getDimSize(dim) == 1))
        continue;
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop || llvm::count(map.getResults(), expr) > 1)
        return refuse("a reshaped dimension of {0} does not have a loop of its "
                      "own in {1}",
                      describe(site.reshape), describe(op));
      merged.push_back(loop.getPosition());
      loops[merged.back()].clear();
      if (iterators[merged.back()] != iterators[merged.front()])
        return refuse("{0} would merge a parallel loop of {1} with a reduction",
                      describe(site.reshape), describe(op));
    }
    if (!merged.empty())
      loops[merged.front()] = merged;
  }
  llvm::erase_if(loops, [](auto &merged) { return merged.empty(); });
  return loops;
}

/// Works out the operand's new map and how its dimensions are grouped.
static llvm::Error collapseOperand(const ReshapeSite &site, OpOperand &operand,
                                   Collapsing &collapsing) {
  LinalgOp op = site.op;
  MLIRContext *context = op.getContext();
  ArrayRef<AffineExpr> old = op.getMatchingIndexingMap(&operand).getResults();
  SmallVector<AffineExpr> newLoopOf(op.getNumLoops()), indices;
  llvm::SmallBitVector isMerged(op.getNumLoops());
  for (auto [position, merged] : llvm::enumerate(collapsing.loops))
    for (int64_t loop : merged) {
      newLoopOf[loop] = getAffineDimExpr(position, context);
      isMerged[loop] = merged.size() > 1;
    }
  Regrouping &regrouping = collapsing.operands.emplace_back();
  if (operand.getOperandNumber() == site.operand) {
    regrouping.groups = site.groups();
    for (const ReassociationIndices &group : regrouping.groups) {
      const auto *moving =
          llvm::find_if(group, [&](int64_t dim) { return old[dim] != 0; });
      AffineExpr index = old[moving == group.end() ? group.front() : *moving];
      if (group.size() == 1 && involvesAny(index, isMerged))
        return refuse("{0} indexes {1} with a loop that would be merged",
                      describe(op), describe(operand.get()));
      indices.push_back(index.replaceDims(newLoopOf));
    }
  }
  for (size_t dim = 0;
       operand.getOperandNumber() != site.operand && dim < old.size();) {
    size_t length = 1;
    if (involvesAny(old[dim], isMerged)) {
      auto loop = dyn_cast<AffineDimExpr>(old[dim].replaceDims(newLoopOf));
      ArrayRef<int64_t> merged =
          loop ? collapsing.loops[loop.getPosition()] : ArrayRef<int64_t>();
      length = merged.size();
      if (!loop || !llvm::equal(old.drop_front(dim).take_front(length), merged,
                                [&](AffineExpr expr, int64_t member) {
                                  return expr ==
                                         getAffineDimExpr(member, context);
                                }))
        return refuse(
            "{0} does not have the loops that would be merged side by side",
            describe(operand.get()));
    }
    indices.push_back(old[dim].replaceDims(newLoopOf));
    regrouping.groups.push_back(
        llvm::to_vector<2>(llvm::seq<int64_t>(dim, dim + length)));
    dim += length;
  }
  collapsing.maps.push_back(
      AffineMap::get(collapsing.loops.size(), 0, indices, context));
  return llvm::Error::success();
}

static std::string rewrite(Rewriter &rewriter, const ReshapeSite &site,
                           Collapsing collapsing) {
  GenericOp op = generalize(rewriter, site.op);
  rewriter.setInsertionPoint(op);
  SmallVector<OpFoldResult> extents = loopSizesOf(rewriter, op);
  for (auto [operand, regrouping] :
       llvm::zip(op->getOperands(), collapsing.operands))
    if (isa<RankedTensorType>(operand.getType()))
      regrouping.expandedSizes =
          sizesOf(rewriter, rewriter.getUnknownLoc(), operand);

  SmallVector<AffineExpr> oldLoops(op.getNumLoops());
  SmallVector<utils::IteratorType> iterators;
  for (auto [position, merged] : llvm::enumerate(collapsing.loops)) {
    iterators.push_back(op.getIteratorTypesArray()[merged.front()]);
    AffineExpr rest = rewriter.getAffineDimExpr(position);
    for (int64_t loop : llvm::reverse(ArrayRef(merged).drop_front())) {
      oldLoops[loop] = rest % rewriter.getAffineSymbolExpr(loop);
      rest = rest.floorDiv(rewriter.getAffineSymbolExpr(loop));
    }
    oldLoops[merged.front()] = rest;
  }
  std::string summary =
      llvm::formatv("{0} now has {1} and works on the collapsed shape",
                    describe(op), counted(iterators.size(), "loop"));
  reshapeOperands(rewriter, op, site, collapsing.operands, Towards::Collapsed);
  setLoops(op, collapsing.maps, iterators);
  remapIndices(rewriter, indexOpsOf(op),
               AffineMap::get(iterators.size(), extents.size(), oldLoops,
                              op.getContext()),
               extents);
  suggestLoopOrigins(op, collapsing.loops);
  return summary;
}

static llvm::Expected<Plan> planSite(const ReshapeSite &site) {
  LinalgOp op = site.op;
  if (llvm::is_contained(op.getStaticLoopRanges(), 0))
    return refuse("{0} has a loop of size 0", describe(op));
  auto loops = mergeLoops(site);
  if (!loops)
    return loops.takeError();
  Collapsing collapsing{*loops, {}, {}};
  for (OpOperand &operand : op->getOpOperands())
    if (llvm::Error error = collapseOperand(site, operand, collapsing))
      return error;
  if (llvm::Error error = proveInitsCanCollapse(op))
    return error;
  SmallVector<int64_t> order;
  for (ArrayRef<int64_t> merged : collapsing.loops)
    llvm::append_range(order, merged);
  if (llvm::Error error = proveLoopOrderLegal(op, order))
    return error;
  return Plan{reshapeTitle(site, "collapsing"), [=](Rewriter &rewriter) {
                return rewrite(rewriter, site, collapsing);
              }};
}

Action fuseReshapeByCollapsingAction() {
  return {
      .id = "fuse-reshape-by-collapsing",
      .title = "Fuse reshape by collapsing",
      .description =
          "Merges the op's loops so that it works on the collapsed shape. This "
          "absorbs a tensor.collapse_shape after it, or pushes a "
          "tensor.expand_shape before it past the op.",
      .cursor = "the reshape, or the linalg op beside it",
      .refusals =
          "An operand has only some of the loops that would be merged, or has "
          "them in another order. A parallel loop would merge with a "
          "reduction.",
      .options = {operandOption()},
      .handles = {"fused"},
      .worksOn = isReshapeOrLinalgOp,
      .presets =
          [](Operation *op) { return reshapePresets(op, Towards::Collapsed); },
      .plan =
          [](Operation *op, const Options &options) {
            return planReshapeFusion(op, options, Towards::Collapsed, planSite);
          },
      .rank = Action::Rank::Featured};
}

} // namespace mlir::assist
