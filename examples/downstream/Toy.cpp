#include "Toy.h"

using namespace mlir;

MLIR_DEFINE_EXPLICIT_TYPE_ID(toy::ToyDialect)
MLIR_DEFINE_EXPLICIT_TYPE_ID(toy::SquareOp)

namespace toy {

ToyDialect::ToyDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
  addOperations<SquareOp>();
}

ParseResult SquareOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand operand;
  Type type;
  return failure(parser.parseOperand(operand) ||
                 parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseColonType(type) ||
                 parser.resolveOperand(operand, type, state.operands) ||
                 parser.addTypeToList(type, state.types));
}

void SquareOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperand();
  printer.printOptionalAttrDict((*this)->getAttrs());
  printer << " : " << getOperand().getType();
}

LogicalResult SquareOp::verify() {
  if (!getOperand().getType().isSignlessInteger())
    return emitOpError("needs a signless integer");
  return success();
}

} // namespace toy
