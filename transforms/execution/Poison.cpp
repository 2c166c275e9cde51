#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/execution/Checks.h"
#include <cmath>

namespace mlir::assist {

static bool fitsInAWord(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  return type.isIndex() || (type.isSignlessIntOrFloat() && widthOf(type) <= 64);
}

static Value makePoison(CheckBuilder &b, Type type) {
  Type element = getElementTypeOrSelf(type);
  Value value =
      b.callRuntime(kPoisonFunction, b.getIndexType(), {}).getResult(0);
  if (!element.isIndex())
    value = arith::IndexCastOp::create(b, b.getIntegerType(widthOf(element)),
                                       value);
  if (isa<FloatType>(element))
    value = arith::BitcastOp::create(b, element, value);
  if (isa<VectorType>(type))
    value = vector::BroadcastOp::create(b, type, value);
  return value;
}

/// Where the op's result is no poison. Null if it never is.
static Value findDefinedLanes(CheckBuilder &b, Operation *op) {
  unsigned width = widthOf(op->getResult(0).getType());
  if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op)) {
    Value amount = op->getOperand(1);
    if (auto known = getConstantIntValue(amount);
        known && uint64_t(*known) < width)
      return nullptr;
    return arith::CmpIOp::create(b, arith::CmpIPredicate::ult, amount,
                                 b.constantLike(amount, APInt(width, width)));
  }
  Value source = op->getOperand(0);
  auto compare = [&](arith::CmpFPredicate predicate, double limit) {
    auto type = cast<FloatType>(getElementTypeOrSelf(source));
    return arith::CmpFOp::create(
        b, predicate, source,
        createScalarOrSplatConstant(b, b.getLoc(), source.getType(),
                                    FloatAttr::get(type, limit).getValue()));
  };
  bool isSigned = isa<arith::FPToSIOp>(op);
  double end = std::ldexp(1, width - isSigned);
  return arith::AndIOp::create(
      b, compare(arith::CmpFPredicate::OGT, isSigned ? -end - 1 : -1),
      compare(arith::CmpFPredicate::OLT, end));
}

void makePoisonVisible(ModuleOp module) {
  SmallVector<Operation *> sources;
  module.walk([&](Operation *op) {
    if (isa<ub::PoisonOp, arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp,
            arith::FPToSIOp, arith::FPToUIOp>(op) &&
        fitsInAWord(op->getResult(0).getType()))
      sources.push_back(op);
  });
  for (Operation *op : sources) {
    CheckBuilder b(op);
    Value result = op->getResult(0);
    if (isa<ub::PoisonOp>(op)) {
      result.replaceAllUsesWith(makePoison(b, result.getType()));
      op->erase();
    } else if (Value defined = findDefinedLanes(b, op)) {
      Value poison = makePoison(b, result.getType());
      b.setInsertionPointAfter(op);
      auto select = arith::SelectOp::create(b, defined, result, poison);
      result.replaceAllUsesExcept(select, select);
    }
  }
}

} // namespace mlir::assist
