// Drop unit dimensions.
//
//   %r = linalg.generic (b, i) ins(%a : tensor<1x8xf32>)
// becomes
//   %a_squeezed = tensor.collapse_shape %a [[0, 1]]
//   %r_squeezed = linalg.generic (i) ins(%a_squeezed : tensor<8xf32>)
//   %r = tensor.expand_shape %r_squeezed [[0, 1]]
//
// A loop of one iteration is always at 0, so it can go from every map. Where
// that turns `i + k` into `i`, the input is cut to the length of the loop.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopSizeBounds.h"

namespace mlir::assist {
namespace {
/// A dimension of an input that must become as long as a loop.
struct Cut {
  unsigned operand, dim, loop;
  /// An op without iterations asks nothing of its operands' sizes.
  bool mayBeShorter;
};

struct Squeeze {
  /// Each old loop in terms of the remaining ones.
  AffineMap oldLoops;
  SmallVector<SmallVector<int64_t>> loopOrigins;
  SmallVector<AffineMap> maps;
  /// For each operand, the dimensions that stay.
  SmallVector<SmallVector<int64_t>> kept;
  SmallVector<Cut> cuts;
  bool viaSlice = false;
};
} // namespace

/// Each dropped dimension joins the next one that stays, or the last.
static SmallVector<ReassociationIndices> groupsKeeping(ArrayRef<int64_t> kept,
                                                       int64_t rank) {
  SmallVector<ReassociationIndices> groups(kept.size());
  for (int64_t dim = 0; dim < rank && !kept.empty(); ++dim)
    groups[std::min<size_t>(llvm::lower_bound(kept, dim) - kept.begin(),
                            kept.size() - 1)]
        .push_back(dim);
  return groups;
}

static Value squeezeOperand(Rewriter &rewriter, Value operand,
                            ArrayRef<int64_t> kept, const Tile &whole,
                            bool viaSlice) {
  Location loc = rewriter.getUnknownLoc();
  auto type = cast<ShapedType>(operand.getType());
  auto shape = llvm::map_to_vector(kept, [&](int64_t dim) {
    return isa<Value>(whole.sizes[dim])
               ? ShapedType::kDynamic
               : *getConstantIntValue(whole.sizes[dim]);
  });
  auto groups = groupsKeeping(kept, type.getRank());
  if (auto memref = dyn_cast<MemRefType>(type)) {
    if (!viaSlice && memref.getLayout().isIdentity())
      return memref::CollapseShapeOp::create(rewriter, loc, operand, groups);
    MemRefType reduced = memref::SubViewOp::inferRankReducedResultType(
        shape, memref, whole.offsets, whole.sizes, whole.strides(rewriter));
    return memref::SubViewOp::create(rewriter, loc, reduced, operand,
                                     whole.offsets, whole.sizes,
                                     whole.strides(rewriter));
  }
  if (!viaSlice)
    return buildReshape(rewriter, operand, {groups, whole.sizes},
                        Towards::Collapsed);
  return tensor::ExtractSliceOp::create(
      rewriter, loc, cast<RankedTensorType>(type.clone(shape)), operand,
      whole.offsets, whole.sizes, whole.strides(rewriter));
}

static OpFoldResult sizeAfter(Rewriter &rewriter, const Cut &cut, Value input,
                              OpFoldResult size, OpFoldResult loopSize) {
  if (!cut.mayBeShorter)
    return loopSize;
  OpFoldResult least = buildAffine<affine::AffineMinOp>(
      rewriter, rewriter.getUnknownLoc(), rewriter.getMultiDimIdentityMap(2),
      {size, loopSize});
  if (auto value = dyn_cast<Value>(least))
    nameIfNew(value, input, "size");
  return least;
}

static std::string rewrite(Rewriter &rewriter, LinalgOp linalgOp,
                           const Squeeze &squeeze) {
  GenericOp op = generalize(rewriter, linalgOp);
  std::string summary = llvm::formatv(
      "{0} goes from {1} to {2}, and its operands lose their unit dimensions",
      describe(op), counted(op.getNumLoops(), "loop"),
      squeeze.loopOrigins.size());
  Location loc = rewriter.getUnknownLoc();
  SmallVector<Value> inits(op.getOutputs());
  SmallVector<Tile> wholes(op->getNumOperands());
  rewriter.setInsertionPoint(op);
  SmallVector<OpFoldResult> loopSizes;
  if (!squeeze.cuts.empty())
    loopSizes = loopSizesOf(rewriter, op);
  rewriter.startOpModification(op);
  for (auto [operand, kept, whole] :
       llvm::zip(op->getOpOperands(), squeeze.kept, wholes)) {
    Value old = operand.get();
    unsigned number = operand.getOperandNumber();
    auto cuts = llvm::filter_to_vector(
        squeeze.cuts, [&](const Cut &cut) { return cut.operand == number; });
    if (kept.size() == op.getShape(&operand).size() && cuts.empty())
      continue;
    whole.sizes = sizesOf(rewriter, loc, old);
    whole.offsets.assign(whole.sizes.size(), rewriter.getIndexAttr(0));
    for (const Cut &cut : cuts)
      whole.sizes[cut.dim] = sizeAfter(rewriter, cut, old, whole.sizes[cut.dim],
                                       loopSizes[cut.loop]);
    operand.set(squeezeOperand(rewriter, old, kept, whole,
                               squeeze.viaSlice || !cuts.empty()));
    suggestName(operand.get(), old, "squeezed");
  }
  rewriter.finalizeOpModification(op);

  auto iterators =
      llvm::map_to_vector(squeeze.loopOrigins, [&](ArrayRef<int64_t> origin) {
        return op.getIteratorTypesArray()[origin.front()];
      });
  setLoops(op, squeeze.maps, iterators);
  remapIndices(rewriter, indexOpsOf(op), squeeze.oldLoops);
  for (unsigned index = 0; index < op.getNumResults(); ++index) {
    unsigned position = op.getNumDpsInputs() + index;
    const Tile &whole = wholes[position];
    retypeResult(rewriter, op, index, "squeezed",
                 [&](Value result, RankedTensorType old) -> Value {
                   if (squeeze.viaSlice)
                     return tensor::InsertSliceOp::create(
                         rewriter, loc, result, inits[index], whole.offsets,
                         whole.sizes, whole.strides(rewriter));
                   return buildReshape(
                       rewriter, result,
                       {groupsKeeping(squeeze.kept[position], old.getRank()),
                        whole.sizes},
                       Towards::Expanded);
                 });
  }
  suggestLoopOrigins(op, squeeze.loopOrigins);
  rewriter.addHandle("result", op);
  return summary;
}

/// Takes the dimensions that a slice can shorten off the `simplified` lists.
static SmallVector<Cut> findCuts(LinalgOp op,
                                 MutableArrayRef<OperandView> views) {
  SmallVector<Cut> cuts;
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  for (OpOperand *input : op.getDpsInputOperands()) {
    if (auto memref = dyn_cast<MemRefType>(input->get().getType());
        memref && !memref.isStrided())
      continue;
    OperandView &view = views[input->getOperandNumber()];
    llvm::erase_if(view.simplified, [&](unsigned dim) {
      auto index = dyn_cast<AffineDimExpr>(view.map.getResult(dim));
      if (!index)
        return false;
      unsigned loop = index.getPosition();
      bool isStatic =
          ShapedType::isStaticShape({view.shape[dim], extents[loop]});
      if (isStatic && view.shape[dim] <= extents[loop])
        return false;
      SmallVector<SizeRange> others = loopSizeBounds(op);
      others.erase(others.begin() + loop);
      cuts.push_back({input->getOperandNumber(), dim, loop,
                      !isStatic && llvm::any_of(others, [](SizeRange range) {
                        return range.least < 1;
                      })});
      return true;
    });
  }
  return cuts;
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  auto op = cast<LinalgOp>(operation);
  if (llvm::Error error = checkEditable(op))
    return error;
  if (llvm::Error error = proveUpdateStaysInPlace(op, /*keepsItPlain=*/true))
    return error;
  Builder builder(op);
  Squeeze squeeze;
  squeeze.viaSlice = options.string("via") == "slice" ||
                     llvm::errorToBool(proveInitsCanCollapse(op));
  SmallVector<AffineExpr> oldLoops, withoutUnits;
  for (auto [loop, extent] : llvm::enumerate(op.getStaticLoopRanges())) {
    AffineExpr zero = builder.getAffineConstantExpr(0);
    oldLoops.push_back(
        extent == 1 ? zero
                    : builder.getAffineDimExpr(squeeze.loopOrigins.size()));
    withoutUnits.push_back(extent == 1 ? zero : builder.getAffineDimExpr(loop));
    if (extent != 1)
      squeeze.loopOrigins.push_back({int64_t(loop)});
  }
  squeeze.oldLoops =
      AffineMap::get(squeeze.loopOrigins.size(), 0, oldLoops, op.getContext());

  bool changes = squeeze.loopOrigins.size() < op.getNumLoops();
  SmallVector<OperandView> views = viewsOf(op);
  for (auto [operand, view] : llvm::zip(op->getOperands(), views)) {
    AffineMap map = simplifyAffineMap(view.map.compose(squeeze.oldLoops));
    auto memref = dyn_cast<MemRefType>(operand.getType());
    SmallVector<int64_t> &kept = squeeze.kept.emplace_back();
    for (auto [dim, size] : llvm::enumerate(view.shape)) {
      if (size != 1 || map.getResult(dim) != 0 ||
          (memref && !memref.isStrided()))
        kept.push_back(int64_t(dim));
      if (!isa<AffineDimExpr>(view.map.getResult(dim)))
        view.simplified.push_back(dim);
    }
    changes |= kept.size() < view.shape.size();
    squeeze.maps.push_back(map.getSubMap(llvm::to_vector_of<unsigned>(kept)));
    view.map = simplifyAffineMap(
        view.map.replaceDimsAndSymbols(withoutUnits, {}, op.getNumLoops(), 0));
  }
  if (!changes)
    return refuse("{0} has no dimension of size 1", describe(op));
  squeeze.cuts = findCuts(op, views);
  bool hasLayout = llvm::any_of(op->getOperandTypes(), [](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return memref && !memref.getLayout().isIdentity();
  });
  if ((squeeze.viaSlice || hasLayout || !squeeze.cuts.empty()) &&
      llvm::any_of(views, [](const OperandView &view) {
        return llvm::is_contained(view.shape, 0);
      }))
    return refuse("an operand of {0} has no elements, so it has no slices",
                  describe(op));
  if (llvm::Error error = proveLoopSizesKept(op, views))
    return error;
  return Plan{
      "Drop unit dimensions (" + describe(op) + ")",
      [=](Rewriter &rewriter) { return rewrite(rewriter, op, squeeze); }};
}

Action dropUnitDimsAction() {
  return {.id = "drop-unit-dims",
          .title = "Drop unit dimensions",
          .description =
              "Removes the loops of one iteration and the "
              "dimensions of size 1. The "
              "operands are reshaped or sliced, and the results get "
              "their shape back. An op that writes a part of a "
              "buffer in place always gets slices, and so does an input that "
              "may be longer than a window of one element needs.",
          .cursor = "a linalg op",
          .refusals = "An index of an output, such as `i + k`, would become a "
                      "plain loop over "
                      "a longer dimension.",
          .options = {{.name = "via",
                       .type = OptionSpec::Choice,
                       .description = "The ops that change the operands' ranks",
                       .fallback = "reshape",
                       .choices = {"reshape", "slice"}}},
          .handles = {"result"},
          .worksOn = isLinalgOp,
          .presets =
              [](Operation *op) {
                return presetIf(llvm::any_of(
                    viewsOf(cast<LinalgOp>(op)), [](const OperandView &view) {
                      return llvm::is_contained(view.shape, 1);
                    }));
              },
          .plan = plan};
}

} // namespace mlir::assist
