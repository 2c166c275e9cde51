#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/execution/Checks.h"

namespace mlir::assist {

/// The buffers that `op` itself may write.
static SmallVector<Value> writtenBy(Operation *op) {
  SmallVector<Value> buffers;
  for (Value operand : op->getOperands())
    if (isa<BaseMemRefType>(operand.getType()) &&
        hasEffect<MemoryEffects::Write>(op, operand))
      buffers.push_back(operand);
  return buffers;
}

static void reportOperands(linalg::LinalgOp op) {
  CheckBuilder b(op);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  int64_t unique = maps.size();
  for (auto [operand, map] : llvm::zip(op->getOpOperands(), maps))
    b.emitOnBuffer(
        op.isDpsInit(&operand) ? Check::WrittenOperand : Check::ReadOperand,
        operand.get(),
        map.isPermutation() ? llvm::find(maps, map) - maps.begin() : unique++);
  op.getBlock()->walk([&](Operation *inner) {
    SmallVector<Value> written = writtenBy(inner);
    for (Value used : inner->getOperands())
      if (!op->isAncestor(used.getParentBlock()->getParentOp()))
        b.emitOnBuffer(llvm::is_contained(written, used) ? Check::WrittenOperand
                                                         : Check::ReadOperand,
                       used, unique++);
  });
  b.emit(Check::EndOfOperands);
}

void addOperandReports(ModuleOp module) {
  module.walk([](Operation *op) {
    if (auto linalg = dyn_cast<linalg::LinalgOp>(op)) {
      reportOperands(linalg);
    } else if (auto copy = dyn_cast<memref::CopyOp>(op)) {
      CheckBuilder b(op);
      b.emitOnBuffer(Check::ReadOperand, copy.getSource());
      b.emitOnBuffer(Check::WrittenOperand, copy.getTarget());
      b.emit(Check::EndOfOperands);
    }
  });
}

static Value originOf(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  return buffer;
}

/// Other writes may turn out to have no elements.
static bool surelyStores(Operation *op) {
  if (auto write = dyn_cast<vector::TransferWriteOp>(op))
    return !write.getMask() && !isa<vector::MaskOp>(op->getParentOp()) &&
           !write.hasOutOfBoundsDim();
  return isa<memref::StoreOp, vector::StoreOp>(op);
}

void addStoreRecords(ModuleOp module, const Signature &signature) {
  auto entry = module.lookupSymbol<func::FuncOp>(kEntryName);
  size_t unknown = signature.variableCount();
  auto atTop = OpBuilder::atBlockBegin(module.getBody());
  auto type = MemRefType::get({int64_t(unknown) + 1, 2}, atTop.getI8Type());
  memref::GlobalOp::create(atTop, module.getLoc(), kStoreRecords, StringAttr(),
                           type, atTop.getUnitAttr(), /*constant=*/false,
                           IntegerAttr());

  auto record = [&](Operation *op, size_t variable) {
    CheckBuilder b(op);
    memref::StoreOp::create(b, arith::ConstantIntOp::create(b, 1, 8),
                            memref::GetGlobalOp::create(b, type, kStoreRecords),
                            ValueRange{b.indexOf(b.number(variable)),
                                       b.indexOf(b.number(surelyStores(op)))});
  };
  SmallVector<std::pair<Operation *, Value>> writes;
  module.walk([&](Operation *op) {
    for (Value buffer : writtenBy(op))
      writes.emplace_back(op, originOf(buffer));
  });
  for (auto [op, origin] : writes) {
    auto argument = dyn_cast<BlockArgument>(origin);
    if (argument && argument.getOwner() == &entry.front()) {
      size_t index = argument.getArgNumber();
      if (signature.arguments[index].type.kind == ValueType::MemRef)
        record(op, index);
    } else if (auto get = origin.getDefiningOp<memref::GetGlobalOp>()) {
      auto global = llvm::find_if(signature.globals, [&](const Variable &it) {
        return it.symbol == get.getName();
      });
      if (global != signature.globals.end())
        record(op, signature.arguments.size() +
                       (global - signature.globals.begin()));
      else if (surelyStores(op))
        CheckBuilder(op).emit(Check::StoreToConstant);
    } else if (!origin.getDefiningOp<memref::AllocOp>()) {
      record(op, unknown);
    }
  }
}

} // namespace mlir::assist
