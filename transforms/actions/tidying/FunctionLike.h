// The ops that an action for a whole function takes.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_FUNCTIONLIKE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_FUNCTIONLIKE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

/// A function, or another op that holds code at the top of a module.
inline bool isFunctionLike(Operation *op) {
  return isa<FunctionOpInterface>(op) ||
         (op->getNumRegions() > 0 && !isa<ModuleOp>(op) &&
          isa_and_present<ModuleOp>(op->getParentOp()));
}

/// For a title: "@main", or else the op's name.
inline std::string describeFunction(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? "@" + name.str() : describe(op);
}

} // namespace mlir::assist

#endif
