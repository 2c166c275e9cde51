#include "transforms/tuning/GroupFunction.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::assist {

static bool costsNothing(Operation *op) {
  return op && op->getNumOperands() == 0 &&
         (isa<tensor::EmptyOp>(op) ||
          (op->hasTrait<OpTrait::ConstantLike>() &&
           !isa<ShapedType>(op->getResultTypes()[0])));
}

std::optional<std::string> printAsFunction(const Group &group) {
  llvm::SetVector<Value> taken;
  for (Operation *member : group.members) {
    taken.insert_range(member->getOperands());
    getUsedValuesDefinedAbove(member->getRegions(), taken);
  }
  taken.remove_if([&](Value value) {
    return llvm::is_contained(group.members, value.getDefiningOp());
  });

  OpBuilder builder(group.root()->getContext());
  Location loc = builder.getUnknownLoc();
  builder.getContext()->loadDialect<func::FuncDialect>();
  OwningOpRef<func::FuncOp> function =
      func::FuncOp::create(loc, "group", builder.getFunctionType({}, {}));
  Block *body = function->addEntryBlock();
  builder.setInsertionPointToStart(body);
  IRMapping mapping;
  for (Value value : taken) {
    auto tensor = dyn_cast<RankedTensorType>(value.getType());
    if (costsNothing(value.getDefiningOp()))
      builder.clone(*value.getDefiningOp(), mapping);
    else if (tensor ? tensor.hasStaticShape() : isa<FloatType>(value.getType()))
      mapping.map(value, body->addArgument(value.getType(), loc));
    else
      return std::nullopt;
  }
  Operation *last = nullptr;
  for (Operation *member : group.members)
    last = builder.clone(*member, mapping);
  func::ReturnOp::create(builder, loc, last->getResults());
  function->setType(builder.getFunctionType(body->getArgumentTypes(),
                                            last->getResultTypes()));
  std::string text;
  llvm::raw_string_ostream os(text);
  function->print(os, OpPrintingFlags().useLocalScope());
  return text + "\n";
}

} // namespace mlir::assist
