// Fuse reshape by expansion.
//
//   %flat = tensor.collapse_shape %image [[0, 1]]
//   %r = linalg.generic (i) ins(%flat)
// becomes
//   %r_expanded = linalg.generic (i0, i1) ins(%image)
//   %r = tensor.collapse_shape %r_expanded [[0, 1]]
//
// A loop is split into several that visit its points in the same order. Legal
// when every operand uses that loop as a plain index.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Dominance.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

/// For each loop that is split, the dimensions of the expanded type.
using Splits = SmallVector<ReassociationIndices>;

static bool isAvailableAt(OpFoldResult size, Operation *op) {
  return isa<Attribute>(size) ||
         DominanceInfo().properlyDominates(cast<Value>(size), op);
}

static SmallVector<OpFoldResult>
expandedSizes(Rewriter &rewriter, const ReshapeSite &site, GenericOp op) {
  Location loc = rewriter.getUnknownLoc();
  auto expand = dyn_cast<tensor::ExpandShapeOp>(site.reshape);
  if (!expand)
    return sizesOf(rewriter, loc, site.reshape->getOperand(0));
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
  // A size that is only computed after the op follows from the others.
  for (auto [dim, group] : llvm::enumerate(site.groups())) {
    int64_t others = 1;
    for (int64_t member : group)
      others *= isa<Attribute>(sizes[member])
                    ? *getConstantIntValue(sizes[member])
                    : 1;
    for (int64_t member : group)
      if (!isAvailableAt(sizes[member], op))
        sizes[member] = getValueOrCreateConstantIndexOp(
            rewriter, loc,
            buildAffine<affine::AffineApplyOp>(
                rewriter, loc,
                AffineMap::get(
                    0, 1, rewriter.getAffineSymbolExpr(0).floorDiv(others)),
                {sizeOf(rewriter, loc, op->getOperand(site.operand), dim)}));
  }
  return sizes;
}

static std::string rewrite(Rewriter &rewriter, const ReshapeSite &site,
                           const Splits &splits) {
  GenericOp op = generalize(rewriter, site.op);
  rewriter.setInsertionPoint(op);
  SmallVector<OpFoldResult> sizes = expandedSizes(rewriter, site, op);

  SmallVector<SmallVector<AffineExpr>> parts(splits.size());
  SmallVector<AffineExpr> oldLoops, firstParts;
  SmallVector<SmallVector<int64_t>> origins;
  SmallVector<utils::IteratorType> iterators;
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray())) {
    AffineExpr linear;
    for (size_t i = 0; i < std::max<size_t>(splits[loop].size(), 1); ++i) {
      AffineExpr part =
          parts[loop].emplace_back(rewriter.getAffineDimExpr(iterators.size()));
      linear =
          linear ? linear * rewriter.getAffineSymbolExpr(splits[loop][i]) + part
                 : part;
      iterators.push_back(iterator);
      origins.push_back({int64_t(loop)});
    }
    oldLoops.push_back(linear);
    firstParts.push_back(parts[loop].front());
  }

  SmallVector<AffineMap> maps;
  SmallVector<Regrouping> regroupings;
  SmallVector<ReassociationIndices> siteGroups = site.groups();
  for (OpOperand &operand : op->getOpOperands()) {
    Regrouping &regrouping = regroupings.emplace_back();
    bool isSite = operand.getOperandNumber() == site.operand;
    SmallVector<AffineExpr> indices;
    auto add = [&](AffineExpr index, OpFoldResult size) {
      if (!regrouping.groups.empty())
        regrouping.groups.back().push_back(int64_t(indices.size()));
      indices.push_back(index);
      regrouping.expandedSizes.push_back(size);
    };
    for (auto [dim, expr] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      regrouping.groups.emplace_back();
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (loop && !splits[loop.getPosition()].empty())
        for (auto [part, member] :
             llvm::zip(parts[loop.getPosition()], splits[loop.getPosition()]))
          add(part, sizes[member]);
      else if (isSite && siteGroups[dim].size() > 1)
        for (int64_t member : siteGroups[dim])
          add(expr, sizes[member]);
      else
        add(expr.replaceDims(firstParts),
            sizeOf(rewriter, rewriter.getUnknownLoc(), operand.get(), dim));
    }
    for (size_t i = 0; isSite && siteGroups.empty() && i < sizes.size(); ++i)
      add(rewriter.getAffineConstantExpr(0), sizes[i]);
    maps.push_back(
        AffineMap::get(iterators.size(), 0, indices, op.getContext()));
  }

  std::string summary =
      llvm::formatv("{0} now has {1} and works on the expanded shape",
                    describe(op), counted(iterators.size(), "loop"));
  reshapeOperands(rewriter, op, site, regroupings, Towards::Expanded);
  setLoops(op, maps, iterators);
  remapIndices(
      rewriter, indexOpsOf(op),
      AffineMap::get(iterators.size(), sizes.size(), oldLoops, op.getContext()),
      sizes);
  suggestLoopOrigins(op, origins);
  return summary;
}

/// Whether `later` runs whenever `op` has.
static bool alwaysFollows(Operation *later, Operation *op) {
  return later->getBlock() == op->getBlock() &&
         llvm::none_of(
             llvm::make_range(op->getIterator(), later->getIterator()),
             [](Operation &between) { return mayNotReturn(&between); });
}

static llvm::Expected<Plan> planSite(const ReshapeSite &site) {
  LinalgOp op = site.op;
  if (isa<tensor::ExpandShapeOp>(site.reshape) &&
      !site.collapsedType().hasStaticShape() &&
      !alwaysFollows(site.reshape, op))
    return refuse("{0} may not be reached, and its sizes then need not fit {1}",
                  describe(site.reshape), describe(op));
  AffineMap map = op.getMatchingIndexingMap(&op->getOpOperand(site.operand));
  Splits splits(op.getNumLoops());
  llvm::SmallBitVector isSplit(op.getNumLoops());
  for (auto [expr, group] : llvm::zip(map.getResults(), site.groups())) {
    if (auto expand = dyn_cast<tensor::ExpandShapeOp>(site.reshape)) {
      SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
      auto count = [&](auto holds) {
        return llvm::count_if(
            group, [&](int64_t member) { return holds(sizes[member]); });
      };
      if (count([&](OpFoldResult size) { return !isAvailableAt(size, op); }) >
              0 &&
          (count(llvm::IsaPred<Value>) > 1 || count(isZeroInteger) > 0))
        return refuse("the sizes of {0} are only computed after {1}",
                      describe(site.reshape), describe(op));
    }
    // Upstream finds a dynamic size by dividing by the others.
    auto has = [&](int64_t size) {
      return llvm::any_of(group, [&](int64_t member) {
        return site.expandedType().getDimSize(member) == size;
      });
    };
    if (has(0) && has(ShapedType::kDynamic))
      return refuse("{0} has no elements, so MLIR would lose its dynamic size",
                    describe(site.reshape));
    if (group.size() == 1 || expr == 0)
      continue;
    auto loop = dyn_cast<AffineDimExpr>(expr);
    if (!loop || llvm::count(map.getResults(), expr) > 1)
      return refuse(
          "a reshaped dimension of {0} does not have a loop of its own in {1}",
          describe(site.reshape), describe(op));
    splits[loop.getPosition()] = group;
    isSplit.set(loop.getPosition());
  }
  for (OpOperand &operand : op->getOpOperands())
    for (AffineExpr expr : op.getMatchingIndexingMap(&operand).getResults())
      if (!isa<AffineDimExpr>(expr) && involvesAny(expr, isSplit))
        return refuse(
            "{0} indexes {1} with an expression of a loop that would be split",
            describe(op), describe(operand.get()));
  return Plan{reshapeTitle(site, "expansion"), [=](Rewriter &rewriter) {
                return rewrite(rewriter, site, splits);
              }};
}

Action fuseReshapeByExpansionAction() {
  return {
      .id = "fuse-reshape-by-expansion",
      .title = "Fuse reshape by expansion",
      .description =
          "Splits the op's loops so that it works on the expanded shape. This "
          "absorbs a tensor.collapse_shape before it or a tensor.expand_shape "
          "after it; the other operands are reshaped to match.",
      .cursor = "the reshape, or the linalg op beside it",
      .refusals = "An operand is indexed with an expression of a loop that "
                  "would be split.",
      .options = {operandOption()},
      .handles = {"fused"},
      .worksOn = isReshapeOrLinalgOp,
      .presets =
          [](Operation *op) { return reshapePresets(op, Towards::Expanded); },
      .plan =
          [](Operation *op, const Options &options) {
            return planReshapeFusion(op, options, Towards::Expanded, planSite);
          },
      .rank = Action::Rank::Featured};
}

} // namespace mlir::assist
