#include "transforms/legality/Addresses.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

using Cases = IndexModel::Cases;
using Coordinates = SmallVector<Cases>;
using Exprs = ArrayRef<AffineExpr>;

static Cases weightedSum(IndexModel &model, Cases sum, ArrayRef<Cases> terms,
                         ArrayRef<int64_t> weights) {
  for (auto [term, weight] : llvm::zip(terms, weights))
    sum = model.combine({sum, term}, [&, weight = weight](Exprs e) {
      return e[0] + e[1] * weight;
    });
  return sum;
}

/// The strides of a dense array, if all sizes but the first are static.
static std::optional<SmallVector<int64_t>>
denseStrides(ArrayRef<int64_t> shape) {
  if (shape.empty())
    return SmallVector<int64_t>{1};
  if (llvm::any_of(shape.drop_front(), [](int64_t size) { return size <= 0; }))
    return std::nullopt;
  SmallVector<int64_t> sizes(shape);
  sizes.front() = 1;
  return computeSuffixProduct(sizes);
}

static void appendDelinearized(IndexModel &model, const Cases &linear,
                               ArrayRef<int64_t> strides,
                               Coordinates &coordinates) {
  for (size_t dim = 0; dim < strides.size(); ++dim)
    coordinates.push_back(model.combine({linear}, [&](Exprs e) {
      return (dim == 0 ? e[0] : e[0] % strides[dim - 1]).floorDiv(strides[dim]);
    }));
}

namespace {
/// An element of a memref.
struct Element {
  Value memref;
  Coordinates indices;
};
} // namespace

static std::optional<Element> inSource(IndexModel &model, memref::SubViewOp op,
                                       ArrayRef<Cases> indices) {
  Element element{op.getSource(), {}};
  llvm::SmallBitVector dropped = op.getDroppedDims();
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets();
  for (auto [dim, stride] : llvm::enumerate(op.getMixedStrides())) {
    Cases &index = element.indices.emplace_back(model.of(offsets[dim]));
    if (dropped[dim])
      continue;
    std::optional<int64_t> step = getConstantIntValue(stride);
    if (!step)
      return std::nullopt;
    index = weightedSum(model, index, indices.consume_front(), *step);
  }
  return element;
}

static std::optional<Element>
inSource(IndexModel &model, memref::ExpandShapeOp op, ArrayRef<Cases> indices) {
  Element element{op.getSrc(), {}};
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    auto strides = denseStrides(
        op.getResultType().getShape().slice(group.front(), group.size()));
    if (!strides)
      return std::nullopt;
    element.indices.push_back(
        weightedSum(model, model.constant(0),
                    indices.slice(group.front(), group.size()), *strides));
  }
  return element;
}

static std::optional<Element> inSource(IndexModel &model,
                                       memref::CollapseShapeOp op,
                                       ArrayRef<Cases> indices) {
  Element element{op.getSrc(), {}};
  for (auto [group, index] : llvm::zip(op.getReassociationIndices(), indices)) {
    auto strides = denseStrides(
        op.getSrcType().getShape().slice(group.front(), group.size()));
    if (!strides)
      return std::nullopt;
    appendDelinearized(model, index, *strides, element.indices);
  }
  element.indices.resize(op.getSrcType().getRank(), model.constant(0));
  return element;
}

/// Its offset and strides count from the start of the allocation, whatever view
/// of that it is given.
static std::optional<Element> inSource(IndexModel &model,
                                       memref::ReinterpretCastOp op,
                                       ArrayRef<Cases> indices) {
  Element element{op.getSource(), {}};
  while (isa_and_present<memref::SubViewOp, memref::CastOp, memref::TransposeOp,
                         memref::ReinterpretCastOp, memref::ExpandShapeOp,
                         memref::CollapseShapeOp,
                         memref::ExtractStridedMetadataOp>(
      element.memref.getDefiningOp()))
    element.memref = viewSourceOf(element.memref);
  auto type = dyn_cast<MemRefType>(element.memref.getType());
  auto weights = getConstantIntValues(op.getConstifiedMixedStrides());
  auto strides = denseStrides(type ? type.getShape() : ArrayRef<int64_t>());
  if (!weights || !strides || (type && !type.getLayout().isIdentity()) ||
      viewSourceOf(element.memref))
    return std::nullopt;
  appendDelinearized(
      model,
      weightedSum(model, model.of(op.getMixedOffsets()[0]), indices, *weights),
      *strides, element.indices);
  return element;
}

static std::optional<Element> inSource(IndexModel &model,
                                       const Element &element) {
  using Result = std::optional<Element>;
  if (!element.memref.getDefiningOp())
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, Result>(element.memref.getDefiningOp())
      .Case<memref::SubViewOp, memref::ExpandShapeOp, memref::CollapseShapeOp,
            memref::ReinterpretCastOp>(
          [&](auto op) { return inSource(model, op, element.indices); })
      .Case<memref::CastOp, memref::AssumeAlignmentOp,
            memref::MemorySpaceCastOp>([&](Operation *op) -> Result {
        if (!isa<MemRefType>(op->getOperand(0).getType()))
          return std::nullopt;
        return Element{op->getOperand(0), element.indices};
      })
      .Case([&](memref::TransposeOp op) {
        Element source{op.getIn(), element.indices};
        for (auto [dim, index] : llvm::enumerate(element.indices))
          source.indices[op.getPermutation().getDimPosition(dim)] = index;
        return source;
      })
      .Default([](Operation *) { return std::nullopt; });
}

Address addressOf(IndexModel &model, Value shaped, Coordinates indices,
                  Overlap trusted) {
  if (isa<TensorType>(shaped.getType()))
    return {shaped.getAsOpaquePointer(), std::move(indices)};
  // The strides of a source may be unknown where those of its view are not.
  Address address;
  for (std::optional<Element> element = Element{shaped, std::move(indices)};
       element && llvm::all_of(element->indices, isManageable);
       element = inSource(model, *element)) {
    Value memref = element->memref;
    auto global = memref.getDefiningOp<memref::GetGlobalOp>();
    if (!global && model.isInScope(memref))
      continue;
    const void *frame = global ? global.getNameAttr().getAsOpaquePointer()
                               : memref.getAsOpaquePointer();
    auto type = dyn_cast<MemRefType>(memref.getType());
    SmallVector<int64_t> strides;
    int64_t offset;
    Overlap overlap = type ? selfOverlapOf(memref) : Overlap::None;
    if (overlap == Overlap::None ||
        (overlap <= trusted &&
         (!address.frame || address.isAssumed || trusted == Overlap::Unseen)))
      address = {frame, element->indices, overlap != Overlap::None};
    else if (succeeded(type.getStridesAndOffset(strides, offset)) &&
             ShapedType::isStaticShape(strides))
      address = {
          frame,
          {weightedSum(model, model.constant(0), element->indices, strides)}};
  }
  return address;
}

/// The quotient and remainder of a polynomial by one of its factors.
static std::pair<AffineExpr, AffineExpr> divide(AffineExpr expr,
                                                AffineExpr factor) {
  AffineExpr zero = getAffineConstantExpr(0, expr.getContext());
  if (expr == factor)
    return {zero + 1, zero};
  if (expr.getKind() != AffineExprKind::Add &&
      expr.getKind() != AffineExprKind::Mul)
    return {zero, expr};
  auto binary = cast<AffineBinaryOpExpr>(expr);
  auto [leftQuotient, leftRest] = divide(binary.getLHS(), factor);
  auto [rightQuotient, rightRest] = divide(binary.getRHS(), factor);
  if (expr.getKind() == AffineExprKind::Add)
    return {leftQuotient + rightQuotient, leftRest + rightRest};
  return {leftQuotient * binary.getRHS() + leftRest * rightQuotient,
          leftRest * rightRest};
}

/// The parts of `expr` that are fixed but not constant, and are in a product
/// with something that is not constant either.
static void collectFactors(AffineExpr expr,
                           llvm::SetVector<AffineExpr> &factors) {
  expr.walk([&](AffineExpr part) {
    auto product = dyn_cast<AffineBinaryOpExpr>(part);
    if (part.getKind() != AffineExprKind::Mul ||
        isa<AffineConstantExpr>(product.getRHS()))
      return;
    for (AffineExpr side : {product.getRHS(), product.getLHS()})
      if (side.isSymbolicOrConstant() && side.isPureAffine())
        factors.insert(side);
  });
}

/// The terms of a sum that have symbols and no dimensions.
static AffineExpr fixedTermsOf(AffineExpr expr) {
  if (auto sum = dyn_cast<AffineBinaryOpExpr>(expr);
      expr.getKind() == AffineExprKind::Add)
    return fixedTermsOf(sum.getLHS()) + fixedTermsOf(sum.getRHS());
  return expr.isSymbolicOrConstant() && !isa<AffineConstantExpr>(expr)
             ? expr
             : getAffineConstantExpr(0, expr.getContext());
}

Disjunction whereEqual(Iterations &iterations, const Cases &a, const Cases &b,
                       const Disjunction &context) {
  IndexModel &model = iterations.model;
  Cases difference = model.combine({a, b}, [](Exprs e) { return e[0] - e[1]; });
  // A symbol that varies would cancel out of the difference.
  if (!model.isExact(a) || !model.isExact(b) || !model.isExact(difference) ||
      !isManageable(a) || !isManageable(b))
    return context;
  Disjunction equal = nonNegative(difference);
  for (Conjunction &part : equal)
    part.push_back(-part.back());
  if (isLinear(equal))
    return narrowed(context, equal);
  if (a.size() != 1 || b.size() != 1 || !isSatisfiable(context))
    return context;

  llvm::SetVector<AffineExpr> factors;
  collectFactors(a[0].value, factors);
  collectFactors(b[0].value, factors);
  auto plain = [](AffineExpr value) { return Cases{{value, {}}}; };
  for (AffineExpr factor : factors) {
    auto [rowA, restA] = divide(a[0].value, factor);
    auto [rowB, restB] = divide(b[0].value, factor);
    if (rowA == 0 && rowB == 0)
      continue;
    // The rows may start at an offset that both share.
    for (AffineExpr start : {model.constant(0)[0].value, fixedTermsOf(restA)}) {
      auto isColumn = [&](AffineExpr rest) {
        return iterations.isAtMost(plain(start), plain(rest), context) &&
               iterations.isAtMost(plain(rest), plain(start + factor - 1),
                                   context);
      };
      if (isColumn(restA) && isColumn(restB))
        return whereEqual(
            iterations, plain(rowA), plain(rowB),
            whereEqual(iterations, plain(restA), plain(restB), context));
    }
  }
  return context;
}

} // namespace mlir::assist
