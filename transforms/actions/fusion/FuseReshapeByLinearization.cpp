// Fuse reshape by linearization.
//
//   %rows = tensor.expand_shape %flat [[0, 1]] output_shape [3, 4]
//   linalg.generic ins(%rows) with (row, col) -> (row, col)
// becomes
//   linalg.generic ins(%flat) with (row, col) -> (row * 4 + col)
//
// Legal when the weights are constants and other operands give the loops'
// sizes.

#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/legality/InPlace.h"

namespace mlir::assist {

static std::string rewrite(Rewriter &rewriter, const ReshapeSite &site,
                           AffineMap map) {
  std::string summary =
      "The reshape " + describe(site.reshape) + " becomes an indexing map";
  GenericOp op = generalize(rewriter, site.op);
  rewriter.setInsertionPoint(op);
  SmallVector<Regrouping> operands(op->getNumOperands());
  operands[site.operand] = {site.groups(),
                            sizesOf(rewriter, rewriter.getUnknownLoc(),
                                    op->getOperand(site.operand))};
  reshapeOperands(rewriter, op, site, operands, Towards::Collapsed);
  setMap(op, site.operand, map);
  return summary;
}

static llvm::Expected<Plan> planSite(const ReshapeSite &site) {
  LinalgOp op = site.op;
  SmallVector<OperandView> views = viewsOf(op);
  OperandView &view = views[site.operand];
  SmallVector<AffineExpr> indices;
  for (const ReassociationIndices &group : site.groups()) {
    AffineExpr linear = view.map.getResult(group.front());
    // The old index bounded its loop if the other dimensions are all 1.
    bool sameLength = isa<AffineDimExpr>(linear);
    for (int64_t dim : ArrayRef(group).drop_front()) {
      if (ShapedType::isDynamic(view.shape[dim]))
        return refuse(
            "dimension {0} of {1} is dynamic, so the index would not be affine",
            dim, describe(op->getOperand(site.operand)));
      linear = linear * view.shape[dim] + view.map.getResult(dim);
      sameLength &= view.shape[dim] == 1;
    }
    // A nested sum, as in `i * 3 + (2 - j)`, would not parse back as it is.
    if (group.size() > 1 && !llvm::all_of(group, [&](int64_t dim) {
          return isa<AffineDimExpr>(view.map.getResult(dim));
        }))
      linear = simplifyAffineExpr(linear, op.getNumLoops(), 0);
    // Upstream takes the size of `i * 4 + j` for `rows * 4 + 4`.
    if (site.operand >= op.getNumDpsInputs() && !isa<AffineDimExpr>(linear) &&
        site.collapsedType().isDynamicDim(indices.size()))
      return refuse("dimension {0} of the result would be dynamic, and MLIR "
                    "would infer a wrong size from its index",
                    indices.size());
    if (!sameLength && group.size() > 1)
      view.simplified.push_back(indices.size());
    indices.push_back(linear);
  }
  view.map = AffineMap::get(op.getNumLoops(), 0, indices, op.getContext());
  view.shape.assign(site.collapsedType().getShape().begin(),
                    site.collapsedType().getShape().end());
  if (!boundsEveryLoop(views, op.getNumLoops()))
    return refuse("only {0} gives the sizes of some loops of {1}",
                  describe(op->getOperand(site.operand)), describe(op));
  if (llvm::Error error = proveLoopSizesKept(op, views))
    return error;
  if (site.operand >= op.getNumDpsInputs())
    if (llvm::Error error = proveInitsCanCollapse(op))
      return error;
  return Plan{reshapeTitle(site, "linearization"),
              [site, map = view.map](Rewriter &rewriter) {
                return rewrite(rewriter, site, map);
              }};
}

Action fuseReshapeByLinearizationAction() {
  return {
      .id = "fuse-reshape-by-linearization",
      .title = "Fuse reshape by linearization",
      .description =
          "Turns a tensor.expand_shape before the op, or a "
          "tensor.collapse_shape "
          "after it, into an index such as `row * 4 + col`. The loops and the "
          "other operands stay as they are.",
      .cursor = "the reshape, or the linalg op beside it",
      .refusals = "An inner dimension of a group is dynamic, or any of a "
                  "result's. No other operand "
                  "gives a loop's size.",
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
