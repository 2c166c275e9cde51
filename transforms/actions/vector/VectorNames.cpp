#include "transforms/actions/vector/VectorNames.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/Naming.h"

namespace mlir::assist {

/// Without the role that says only what form the value has.
static StringRef stemOf(ValueName name) {
  if (name.isNumbered())
    return "";
  StringRef stem = name.base.split("_tile").first.split("_vec").first;
  auto [front, role] = stem.rsplit('_');
  bool isForm =
      llvm::is_contained({"transposed", "spread", "squeezed", "shaped", "wide",
                          "narrow", "cast", "bytes", "flat"},
                         role);
  return isForm ? front : stem == "vec" ? "" : stem;
}

void nameInRole(Value value, ValueName from, const Twine &role) {
  StringRef stem = stemOf(from);
  suggestName(value, stem + (stem.empty() ? "" : "_") + role);
}

ValueName outputName(Operation *op, unsigned index) {
  return nameOf(
      op->getNumResults()
          ? op->getResult(index)
          : cast<DestinationStyleOpInterface>(op).getDpsInits()[index]);
}

static std::string roleOfPart(vector::ExtractOp op) {
  std::string role = !isa<VectorType>(op.getType()) ? "elem"
                     : op.getSource().getDefiningOp<vector::TransposeOp>()
                         ? "col"
                         : "row";
  llvm::raw_string_ostream os(role);
  llvm::interleave(op.getStaticPosition(), os, "x");
  return role;
}

/// What the op makes of its first operand, or nothing if it does more.
static std::string roleOfConversion(Operation *op) {
  if (auto extract = dyn_cast<vector::ExtractOp>(op))
    return roleOfPart(extract);
  if (auto cast = dyn_cast<vector::ShapeCastOp>(op))
    return cast.getType().getRank() < cast.getSourceVectorType().getRank()
               ? "squeezed"
               : "shaped";
  return isa<vector::TransposeOp>(op)                             ? "transposed"
         : isa<vector::BroadcastOp>(op)                           ? "spread"
         : isa<vector::GatherOp>(op)                              ? "gathered"
         : isa<tensor::ExtractOp, memref::LoadOp>(op)             ? "elem"
         : isa<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(op) ? "wide"
         : isa<arith::TruncFOp, arith::TruncIOp>(op)              ? "narrow"
         : isa<CastOpInterface>(op)                               ? "cast"
                                                                  : "";
}

/// What the op contributes to the result, or nothing if that is not known.
static StringRef roleInResult(Operation *op) {
  if (isa<vector::OuterProductOp, vector::FMAOp, vector::ContractionOp,
          vector::ReductionOp, arith::AddFOp, arith::AddIOp>(op))
    return "sum";
  if (isa<arith::MulFOp, arith::MulIOp>(op))
    return "product";
  return isa<vector::InsertOp, vector::MultiDimReductionOp>(op) ? "part" : "";
}

/// `%i_plus_k` or `%i_plus1`, for the index of a transfer that took in a slice.
static void nameIndex(affine::AffineApplyOp op) {
  auto spell = [&](AffineExpr term) -> std::string {
    if (auto constant = dyn_cast<AffineConstantExpr>(term))
      return constant.getValue() > 0 ? std::to_string(constant.getValue()) : "";
    auto symbol = dyn_cast<AffineSymbolExpr>(term);
    return symbol ? stemOf(nameOf(op.getSymbolOperands()[symbol.getPosition()]))
                        .str()
                  : "";
  };
  auto sum = dyn_cast<AffineBinaryOpExpr>(op.getMap().getResult(0));
  bool adds = sum && sum.getKind() == AffineExprKind::Add;
  std::string left = adds ? spell(sum.getLHS()) : "",
              right = adds ? spell(sum.getRHS()) : "";
  suggestName(op, left.empty() || right.empty()
                      ? "offset"
                      : left + "_plus" +
                            (isa<AffineConstantExpr>(sum.getRHS()) ? "" : "_") +
                            right);
}

/// Names the constants that the positions of a gather are computed from.
static void nameConstantsOf(vector::GatherOp gather) {
  llvm::SetVector<OpOperand *> uses;
  uses.insert(&gather.getIndicesMutable());
  for (size_t i = 0; i < uses.size(); ++i) {
    Value value = uses[i]->get();
    Operation *op = value.getDefiningOp(), *user = uses[i]->getOwner();
    if (matchPattern(value, m_Constant()) && !nameOf(value))
      nameInRole(value, nameOf(gather.getBase()),
                 user == gather                            ? "positions"
                 : isa<arith::MulIOp>(user)                ? "stride"
                 : isa<arith::AddIOp, arith::SubIOp>(user) ? "offset"
                                                           : "limit");
    else if (op && op->hasTrait<OpTrait::Elementwise>())
      uses.insert_range(llvm::make_pointer_range(op->getOpOperands()));
  }
}

void nameVectorCode(ArrayRef<Operation *> ops, ValueName result) {
  SmallVector<std::pair<Value, StringRef>> parts;
  llvm::StringMap<unsigned> counts, numbers;
  for (Operation *op : ops) {
    if (auto gather = dyn_cast<vector::GatherOp>(op))
      nameConstantsOf(gather);
    if (op->getNumResults() != 1 || nameOf(op->getResult(0)) ||
        isa<vector::MaskOp>(op->getParentOp()))
      continue;
    Value value = op->getResult(0);
    if (auto mask = dyn_cast<vector::MaskOp>(op); mask && mask.getMaskableOp())
      op = mask.getMaskableOp();
    if (isa<vector::CreateMaskOp, vector::ConstantMaskOp>(op))
      suggestName(value, "mask");
    else if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      nameIndex(apply);
    else if (isa<vector::StepOp>(op))
      suggestName(value, "lanes");
    else if (isa<vector::TransferReadOp>(op))
      nameAsVector(value, nameOf(op->getOperand(0)));
    else if (std::string form = roleOfConversion(op); !form.empty())
      nameInRole(value, nameOf(op->getOperand(0)), form);
    else if (StringRef role = roleInResult(op); !role.empty()) {
      // For now, so that its conversions are named after it.
      nameInRole(value, result, role);
      parts.emplace_back(value, role);
      ++counts[role];
    }
  }
  for (auto [value, role] : parts)
    if (counts[role] > 1)
      nameInRole(value, result, role + Twine(numbers[role]++));
}

} // namespace mlir::assist
