#include "transforms/legality/Combiners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::assist {

using namespace arith;

static TypedAttr neutralFloat(Operation *combiner, FloatType type) {
  // The narrower types lack infinities or a negative zero.
  if (type.getWidth() < 16)
    return nullptr;
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  if (isa<AddFOp>(combiner))
    return FloatAttr::get(type, APFloat::getZero(semantics, /*Negative=*/true));
  if (isa<MulFOp>(combiner))
    return FloatAttr::get(type, 1.0);
  if (isa<MaximumFOp, MinimumFOp>(combiner))
    return FloatAttr::get(
        type, APFloat::getInf(semantics, isa<MaximumFOp>(combiner)));
  // An infinity would replace a running NaN.
  if (isa<MaxNumFOp, MinNumFOp>(combiner))
    return FloatAttr::get(type, APFloat::getQNaN(semantics));
  return nullptr;
}

static TypedAttr neutralInteger(Operation *combiner, Type type) {
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  if (isa<AddIOp, OrIOp, XOrIOp, MaxUIOp>(combiner))
    return IntegerAttr::get(type, APInt::getZero(width));
  if (isa<MulIOp>(combiner))
    return IntegerAttr::get(type, APInt(width, 1));
  if (isa<AndIOp, MinUIOp>(combiner))
    return IntegerAttr::get(type, APInt::getAllOnes(width));
  // The limits of an index depend on the target.
  if (isa<MaxSIOp>(combiner) && !type.isIndex())
    return IntegerAttr::get(type, APInt::getSignedMinValue(width));
  if (isa<MinSIOp>(combiner) && !type.isIndex())
    return IntegerAttr::get(type, APInt::getSignedMaxValue(width));
  return nullptr;
}

TypedAttr neutralTermOf(Operation *combiner) {
  Type type = combiner->getResultTypes().front();
  if (auto real = dyn_cast<FloatType>(type))
    return neutralFloat(combiner, real);
  return type.isIntOrIndex() ? neutralInteger(combiner, type) : nullptr;
}

bool isExactReduction(Value partial, Value updated) {
  Operation *combiner = updated.getDefiningOp();
  return isa_and_present<AddIOp, MulIOp, AndIOp, OrIOp, XOrIOp, MaxSIOp,
                         MinSIOp, MaxUIOp, MinUIOp, MaximumFOp, MinimumFOp>(
             combiner) &&
         combiner->hasOneUse() && partial.hasOneUse() &&
         *partial.user_begin() == combiner;
}

constexpr FastMathFlags kFiniteOnly = FastMathFlags::nnan | FastMathFlags::ninf;

bool hasPoisonFlags(Operation *op) {
  if (auto integer = dyn_cast<ArithIntegerOverflowFlagsInterface>(op))
    return integer.hasNoSignedWrap() || integer.hasNoUnsignedWrap();
  auto real = dyn_cast<ArithFastMathInterface>(op);
  return op->hasAttr("isExact") ||
         (real && real.getFastMathFlagsAttr() &&
          bitEnumContainsAny(real.getFastMathFlagsAttr().getValue(),
                             kFiniteOnly));
}

void dropPoisonFlags(Operation *op) {
  if (!hasPoisonFlags(op))
    return;
  if (auto integer = dyn_cast<ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(integer.getIntegerOverflowAttrName(),
                IntegerOverflowFlagsAttr::get(op->getContext(),
                                              IntegerOverflowFlags::none));
  if (auto real = dyn_cast<ArithFastMathInterface>(op))
    op->setAttr(
        real.getFastMathAttrName(),
        FastMathFlagsAttr::get(
            op->getContext(),
            bitEnumClear(real.getFastMathFlagsAttr().getValue(), kFiniteOnly)));
}

} // namespace mlir::assist
