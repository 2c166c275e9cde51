// A dialect with one op. A real one would come from TableGen.

#ifndef TOY_TOY_H
#define TOY_TOY_H

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace toy {

class ToyDialect : public mlir::Dialect {
public:
  explicit ToyDialect(mlir::MLIRContext *context);
  static llvm::StringRef getDialectNamespace() { return "toy"; }
};

/// `%y = toy.square %x : i32`, which wraps on overflow. It declares that it has
/// no effects, so the built-in actions may move it.
class SquareOp
    : public mlir::Op<SquareOp, mlir::OpTrait::ZeroRegions,
                      mlir::OpTrait::OneOperand, mlir::OpTrait::OneResult,
                      mlir::OpTrait::SameOperandsAndResultType,
                      mlir::ConditionallySpeculatable::Trait,
                      mlir::OpTrait::AlwaysSpeculatableImplTrait,
                      mlir::MemoryEffectOpInterface::Trait> {
public:
  using Op::Op;
  static llvm::StringRef getOperationName() { return "toy.square"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }

  static mlir::ParseResult parse(mlir::OpAsmParser &parser,
                                 mlir::OperationState &state);
  void print(mlir::OpAsmPrinter &printer);
  mlir::LogicalResult verify();
  void
  getEffects(llvm::SmallVectorImpl<mlir::MemoryEffects::EffectInstance> &) {}
};

} // namespace toy

MLIR_DECLARE_EXPLICIT_TYPE_ID(toy::ToyDialect)
MLIR_DECLARE_EXPLICIT_TYPE_ID(toy::SquareOp)

#endif
