#include "transforms/reading/SymbolDefiners.h"
#include "mlir/IR/SymbolTable.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/Unit.h"
#include "transforms/syntax/Symbols.h"

namespace mlir::assist {

bool mayDefineSymbol(Operation *op) {
  if (op->hasAttr(SymbolTable::getSymbolAttrName()))
    return true;
  const SourceOp *origin = isOpaque(op) ? originOf(op) : nullptr;
  if (!origin)
    return false;
  if (auto known =
          RegisteredOperationName::lookup(writtenName(op), op->getContext()))
    return known->hasInterface<SymbolOpInterface>();
  const Unit &unit = *Unit::around(origin->op);
  SyntaxTree::Place place = unit.place();
  const SyntaxNode &node =
      place.tree->nodeAt(unit.offset() + origin->nameBegin + 1);
  if (!node.text().contains('@') &&
      !node.text().contains(SymbolTable::getSymbolAttrName()))
    return false;
  return llvm::any_of(
      Symbols(*place.chunk).namesIn(node), [&](const SymbolName &name) {
        // Outside functions, the first op that starts with a name passes for
        // its definer.
        bool isSure = name.definer && name.definer != &node &&
                      (name.definer->isFunction || place.function);
        return name.node == &node && !name.isQualified && !isSure;
      });
}

Operation *findSymbolDefiner(Operation *op) {
  Operation *found = nullptr;
  op->walk([&](Operation *nested) {
    found = mayDefineSymbol(nested) ? nested : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

} // namespace mlir::assist
