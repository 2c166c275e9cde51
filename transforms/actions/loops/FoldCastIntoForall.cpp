// Fold tensor.cast into forall.
//
//   %any = tensor.cast %dest : tensor<8xf32> to tensor<?xf32>
//   %r = scf.forall ... shared_outs(%out = %any) -> tensor<?xf32>
// becomes
//   %r_static = scf.forall ... shared_outs(%out = %dest) -> tensor<8xf32>
//   %r = tensor.cast %r_static : tensor<8xf32> to tensor<?xf32>
//
// Legal when the cast only forgets sizes. Upstream pairs inserts with outputs
// by position and drops attributes, so the loop is retyped in place instead.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/Action.h"

namespace mlir::assist {

/// The more static type that `output` hides, or null.
static RankedTensorType hiddenType(Value output) {
  auto type = cast<RankedTensorType>(output.getType());
  if (auto castOp = output.getDefiningOp<tensor::CastOp>()) {
    auto source = dyn_cast<RankedTensorType>(castOp.getSource().getType());
    return source && tensor::preservesStaticInformation(type, source) ? source
                                                                      : nullptr;
  }
  auto empty = output.getDefiningOp<tensor::EmptyOp>();
  if (!empty)
    return nullptr;
  auto shape =
      llvm::map_to_vector(empty.getMixedSizes(), [](OpFoldResult size) {
        int64_t value = getConstantIntValue(size).value_or(-1);
        return value < 0 ? ShapedType::kDynamic : value;
      });
  return type.getShape() == ArrayRef(shape) ? nullptr : type.clone(shape);
}

static Value buildStaticOutput(Rewriter &rewriter, Value output,
                               RankedTensorType type) {
  if (auto castOp = output.getDefiningOp<tensor::CastOp>())
    return castOp.getSource();
  auto empty = output.getDefiningOp<tensor::EmptyOp>();
  SmallVector<Value> dynamicSizes;
  for (auto [size, extent] : llvm::zip(empty.getMixedSizes(), type.getShape()))
    if (ShapedType::isDynamic(extent))
      dynamicSizes.push_back(cast<Value>(size));
  rewriter.setInsertionPoint(empty);
  auto retyped = cast<tensor::EmptyOp>(rewriter.clone(*empty));
  retyped.getDynamicSizesMutable().assign(dynamicSizes);
  retyped.getResult().setType(type);
  if (!output.hasOneUse())
    suggestName(retyped, output, "static");
  return retyped;
}

/// Whether the user takes a tensor of any static shape in this place. A slice
/// must not become provably out of bounds, even if it never runs.
static bool takesType(OpOperand &use, RankedTensorType type) {
  Operation *user = use.getOwner();
  if (isa<tensor::DimOp>(user))
    return true;
  bool isSliced =
      isa<tensor::ExtractSliceOp>(user) ||
      (isa<tensor::ParallelInsertSliceOp>(user) && use.getOperandNumber() == 1);
  if (!isSliced)
    return false;
  auto slice = cast<OffsetSizeAndStrideOpInterface>(user);
  return verifyInBoundsSlice(type.getShape(), slice.getStaticOffsets(),
                             slice.getStaticSizes(), slice.getStaticStrides())
      .isValid;
}

/// Gives `value` the static `type`, and casts it back, at the insertion point,
/// for the users that need the old one.
static Value retype(Rewriter &rewriter, Value value, RankedTensorType type,
                    function_ref<bool(OpOperand &)> needsOld) {
  Type old = value.getType();
  value.setType(type);
  if (llvm::none_of(value.getUses(), needsOld))
    return nullptr;
  auto back =
      tensor::CastOp::create(rewriter, rewriter.getUnknownLoc(), old, value);
  rewriter.replaceUsesWithIf(value, back, [&](OpOperand &use) {
    return use.getOwner() != back && needsOld(use);
  });
  return back;
}

static void foldOutput(Rewriter &rewriter, scf::ForallOp loop, unsigned index) {
  OpOperand &output = loop.getOutputsMutable()[index];
  RankedTensorType type = hiddenType(output.get());
  Value source = buildStaticOutput(rewriter, output.get(), type);
  rewriter.modifyOpInPlace(loop, [&] { output.set(source); });

  Value argument = loop.getRegionIterArgs()[index];
  rewriter.setInsertionPointToStart(loop.getBody());
  if (Value back = retype(rewriter, argument, type, [&](OpOperand &use) {
        return !takesType(use, type);
      }))
    suggestName(back, argument, "dynamic");
}

static std::string rewrite(Rewriter &rewriter, scf::ForallOp loop,
                           ArrayRef<unsigned> indices) {
  for (unsigned index : indices)
    foldOutput(rewriter, loop, index);
  rewriter.setInsertionPointAfter(loop);
  bool anyCast = false;
  for (unsigned index : indices) {
    Value result = loop.getResult(index);
    auto type = cast<RankedTensorType>(loop.getOutputs()[index].getType());
    if (Value back =
            retype(rewriter, result, type, [](OpOperand &) { return true; })) {
      suggestName(back, result, "");
      anyCast = true;
      if (nameOf(result).groupSize == 1)
        suggestName(result, result, "static");
    }
  }
  rewriter.addHandle("loop", loop);
  return counted(indices.size(), "output") + " of the loop now " +
         (indices.size() == 1 ? "has" : "have") + " static sizes" +
         (anyCast ? "; later ops still see the old type" : "");
}

static scf::ForallOp loopFedBy(Operation *op) {
  for (OpOperand &use : op->getUses())
    if (auto loop = dyn_cast<scf::ForallOp>(use.getOwner()))
      return loop;
  return nullptr;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  scf::ForallOp loop =
      isa<scf::ForallOp>(op) ? cast<scf::ForallOp>(op) : loopFedBy(op);
  SmallVector<unsigned> indices;
  for (auto [index, output] : llvm::enumerate(loop.getOutputs())) {
    RankedTensorType type = hiddenType(output);
    if (!type || (op != loop && output.getDefiningOp() != op))
      continue;
    for (OpOperand &use : loop.getRegionIterArgs()[index].getUses())
      if (isa<scf::InParallelOp>(use.getOwner()->getParentOp()) &&
          use.getOperandNumber() == 1 && !takesType(use, type))
        return refuse("an insert into {0} lies outside its static size",
                      describe(use.get()));
    indices.push_back(index);
  }
  if (indices.empty()) {
    for (Value output : loop.getOutputs())
      if (output.getDefiningOp<tensor::CastOp>())
        return refuse(
            "the cast {0} makes a size known, and the loop would lose that",
            describe(output));
    return refuse("no output of {0} comes from a tensor.cast, or from a "
                  "tensor.empty with a constant size",
                  describe(op));
  }
  return Plan{
      "Fold tensor.cast into forall (" + describe(loop.getOperation()) + ")",
      [=](Rewriter &rewriter) { return rewrite(rewriter, loop, indices); }};
}

static bool worksOn(Operation *op) {
  return isa<scf::ForallOp>(op) ||
         (isa<tensor::CastOp, tensor::EmptyOp>(op) && loopFedBy(op));
}

static Presets presets(Operation *op) {
  auto loop = dyn_cast<scf::ForallOp>(op);
  return presetIf(llvm::any_of(
      loop ? ValueRange(loop.getOutputs()) : op->getResults(),
      [](Value output) {
        return output.getDefiningOp<tensor::CastOp>() || hiddenType(output);
      }));
}

Action foldCastIntoForallAction() {
  return {
      .id = "fold-cast-into-forall",
      .title = "Fold tensor.cast into forall",
      .description =
          "Gives the loop's outputs the static sizes that a tensor.cast, or a "
          "tensor.empty with constant sizes, hides. Later ops get a cast of "
          "the "
          "result. On the loop it takes every such output; on a cast, only "
          "that one.",
      .cursor = "an scf.forall, or the cast of one of its outputs",
      .refusals = "The cast makes a size known, which the loop would lose.",
      .handles = {"loop"},
      .worksOn = worksOn,
      .presets = presets,
      .plan = plan,
      .offeredFromWithin = true};
}

} // namespace mlir::assist
