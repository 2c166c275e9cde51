#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/legality/InPlace.h"

namespace mlir::assist {

using tensor::CollapseShapeOp;
using tensor::ExpandShapeOp;

SmallVector<ReassociationIndices> ReshapeSite::groups() const {
  if (auto expand = dyn_cast<ExpandShapeOp>(reshape))
    return expand.getReassociationIndices();
  return cast<CollapseShapeOp>(reshape).getReassociationIndices();
}

RankedTensorType ReshapeSite::expandedType() const {
  Value value = isa<ExpandShapeOp>(reshape) ? reshape->getResult(0)
                                            : reshape->getOperand(0);
  return cast<RankedTensorType>(value.getType());
}

RankedTensorType ReshapeSite::collapsedType() const {
  Value value = isa<ExpandShapeOp>(reshape) ? reshape->getOperand(0)
                                            : reshape->getResult(0);
  return cast<RankedTensorType>(value.getType());
}

bool isReshapeOrLinalgOp(Operation *op) {
  return isa<ExpandShapeOp, CollapseShapeOp, LinalgOp>(op);
}

static SmallVector<ReshapeSite> sitesAt(Operation *op, Towards towards) {
  auto fits = [&](Operation *reshape, bool before) {
    return (towards == Towards::Expanded) == before
               ? isa_and_present<CollapseShapeOp>(reshape)
               : isa_and_present<ExpandShapeOp>(reshape);
  };
  auto usesOf = [](Value value) {
    auto uses = llvm::to_vector(llvm::make_pointer_range(value.getUses()));
    sortInSourceOrder(uses);
    return uses;
  };
  auto initOf = [](OpResult result) {
    return cast<LinalgOp>(result.getOwner())
        .getDpsInitOperand(result.getResultNumber())
        ->getOperandNumber();
  };
  SmallVector<ReshapeSite> sites;
  if (auto linalgOp = dyn_cast<LinalgOp>(op)) {
    for (OpOperand *input : linalgOp.getDpsInputOperands())
      if (fits(input->get().getDefiningOp(), true))
        sites.push_back({linalgOp, input->getOperandNumber(),
                         input->get().getDefiningOp()});
    for (OpResult result : op->getResults())
      for (OpOperand *use : usesOf(result))
        if (fits(use->getOwner(), false))
          sites.push_back({linalgOp, initOf(result), use->getOwner()});
  } else if (fits(op, true)) {
    for (OpOperand *use : usesOf(op->getResult(0)))
      if (auto user = dyn_cast<LinalgOp>(use->getOwner());
          user && user.isDpsInput(use))
        sites.push_back({user, use->getOperandNumber(), op});
  } else if (auto producer = op->getOperand(0).getDefiningOp<LinalgOp>()) {
    sites.push_back({producer, initOf(cast<OpResult>(op->getOperand(0))), op});
  }
  return sites;
}

Presets reshapePresets(Operation *op, Towards towards) {
  Presets presets;
  for (const ReshapeSite &site : sitesAt(op, towards))
    presets.push_back({{"operand", site.operand}});
  return presets;
}

llvm::Expected<Plan> planReshapeFusion(Operation *op, const Options &options,
                                       Towards towards, SitePlanner planner) {
  SmallVector<ReshapeSite> sites = sitesAt(op, towards);
  if (isa<LinalgOp>(op))
    if (auto chosen = chooseOperands(op, {}, options); !chosen)
      return chosen.takeError();
  if (options.has("operand"))
    llvm::erase_if(sites, [&](auto &site) {
      return site.operand != options.integer("operand");
    });
  auto planSite = [&](const ReshapeSite &site) -> llvm::Expected<Plan> {
    if (llvm::Error error = checkEditable(site.op))
      return error;
    if (!LinalgOp(site.op).hasPureTensorSemantics())
      return refuse("{0} also works on memrefs", describe(site.op));
    if (llvm::Error error =
            proveUpdateStaysInPlace(site.op, /*keepsItPlain=*/false))
      return error;
    if (Value result = site.reshape->getOperand(0);
        result.getDefiningOp() == site.op)
      if (llvm::Error error = proveCanBecomeView(result))
        return error;
    return planner(site);
  };
  return firstLegal(sites, planSite,
                    towards == Towards::Expanded
                        ? "this needs a tensor.collapse_shape before a linalg "
                          "op, or a tensor.expand_shape after one"
                        : "this needs a tensor.expand_shape before a linalg "
                          "op, or a tensor.collapse_shape after one");
}

static RankedTensorType expandedTypeOf(Value tensor,
                                       const Regrouping &regrouping) {
  auto shape =
      llvm::map_to_vector(regrouping.expandedSizes, [](OpFoldResult size) {
        return isa<Value>(size) ? ShapedType::kDynamic
                                : *getConstantIntValue(size);
      });
  return RankedTensorType::get(shape, getElementTypeOrSelf(tensor));
}

Value buildReshape(Rewriter &rewriter, Value tensor,
                   const Regrouping &regrouping, Towards towards) {
  Location loc = rewriter.getUnknownLoc();
  RankedTensorType expanded = expandedTypeOf(tensor, regrouping);
  RankedTensorType collapsed =
      CollapseShapeOp::inferCollapsedType(expanded, regrouping.groups);
  bool isEmpty =
      tensor.getDefiningOp<tensor::EmptyOp>() && !isBackedByBuffer(tensor);
  if (towards == Towards::Expanded) {
    if (isEmpty)
      return tensor::EmptyOp::create(rewriter, loc, regrouping.expandedSizes,
                                     expanded.getElementType());
    return ExpandShapeOp::create(rewriter, loc, expanded,
                                 castIfNeeded(rewriter, loc, tensor, collapsed),
                                 regrouping.groups, regrouping.expandedSizes);
  }
  if (isEmpty && collapsed.hasStaticShape())
    return tensor::EmptyOp::create(rewriter, loc, collapsed, ValueRange());
  return CollapseShapeOp::create(rewriter, loc, tensor, regrouping.groups);
}

void reshapeOperands(Rewriter &rewriter, GenericOp op, const ReshapeSite &site,
                     ArrayRef<Regrouping> operands, Towards towards) {
  StringRef role = towards == Towards::Expanded ? "expanded" : "collapsed";
  Towards back =
      towards == Towards::Expanded ? Towards::Collapsed : Towards::Expanded;
  Location loc = rewriter.getUnknownLoc();
  bool isInput = site.operand < op.getNumDpsInputs();
  rewriter.setInsertionPoint(op);
  rewriter.modifyOpInPlace(op, [&] {
    for (auto [operand, regrouping] :
         llvm::zip(op->getOpOperands(), operands)) {
      Value old = operand.get();
      if (isInput && operand.getOperandNumber() == site.operand) {
        operand.set(site.reshape->getOperand(0));
      } else if (!regrouping.changesNothing()) {
        operand.set(buildReshape(rewriter, old, regrouping, towards));
        suggestName(operand.get(), old, role);
      }
    }
  });

  absorb(op, site.reshape);
  Value given;
  if (!isInput) {
    // The op takes over the reshape's uses, so the reshape is not among its
    // own.
    given = op.getResult(site.operand - op.getNumDpsInputs());
    site.reshape->getOpOperand(0).drop();
  }
  for (unsigned index = 0; index < op.getNumResults(); ++index)
    retypeResult(
        rewriter, op, index, role, [&](Value result, RankedTensorType old) {
          Value restored = buildReshape(
              rewriter, result, operands[op.getNumDpsInputs() + index], back);
          return castIfNeeded(rewriter, loc, restored, old);
        });
  if (given) {
    rewriter.setInsertionPoint(site.reshape);
    Value value =
        castIfNeeded(rewriter, loc, given, site.reshape->getResultTypes()[0]);
    suggestName(value, site.reshape->getResult(0), "");
    rewriter.replaceOp(site.reshape, value);
  }
  rewriter.addHandle("fused", op);
}

std::string reshapeTitle(const ReshapeSite &site, StringRef method) {
  return llvm::formatv("Fuse reshape {0} into {1} by {2}",
                       describe(site.reshape), describe(site.op), method);
}

} // namespace mlir::assist
