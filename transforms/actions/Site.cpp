#include "transforms/actions/Site.h"
#include "mlir/IR/SymbolTable.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

SmallVector<Operation *> Site::selection() const {
  SmallVector<Operation *> ops;
  for (Operation *at = op; at && ops.size() < span; at = at->getNextNode())
    ops.push_back(at);
  return ops;
}

std::string Site::aliasesUsedBy(StringRef text) const {
  return unit ? assist::aliasesUsedBy({text}, unit->document(),
                                      *unit->place().chunk)
              : "";
}

std::string Site::freshSymbol(StringRef wish) const {
  std::string name = wish.str();
  for (unsigned suffix = 1; (unit && !unit->mentionsOf(name).empty()) ||
                            SymbolTable::lookupNearestSymbolFrom(
                                op, StringAttr::get(op->getContext(), name));)
    name = (wish + "_" + Twine(suffix++)).str();
  return name;
}

bool Site::hasUnseenUse(StringRef symbol) const {
  return unit && llvm::any_of(unit->mentionsOf(symbol), [&](Mention mention) {
           return !mention.namesFunction && !unit->opThatHas(mention);
         });
}

} // namespace mlir::assist
