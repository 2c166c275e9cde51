#include "transforms/actions/upstream/WholeModule.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/Site.h"
#include "transforms/actions/upstream/Lineage.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

WholeModule::WholeModule(const Unit &unit, Operation *root)
    : root(root), top(root) {
  Block &body = root->getRegion(0).front();
  if (llvm::hasSingleElement(body) && isa<ModuleOp>(body.front()))
    top = &body.front();
  top->walk([&](FunctionOpInterface function) {
    if (!function.isExternal())
      functionNames.insert(function.getNameAttr());
  });
  top->walk([&](SymbolOpInterface symbol) {
    if (symbol.isPublic() || symbol.isDeclaration() ||
        !Site(symbol, &unit).hasUnseenUse(symbol.getName()))
      return;
    hidden[originOf(symbol)] = symbol.getVisibility();
    symbol.setPublic();
  });
}

WholeModule::~WholeModule() {
  top->walk([&](SymbolOpInterface symbol) {
    for (const SourceOp *source : sourcesOf(symbol.getLoc()))
      if (auto known = hidden.find(source);
          known != hidden.end() &&
          SymbolTable::getSymbolName(source->op) == symbol.getNameAttr())
        symbol.setVisibility(known->second);
  });
  if (root->getAttrDictionary().empty())
    return;
  Block &body = root->getRegion(0).front();
  auto written = ModuleOp::create(UnknownLoc::get(root->getContext()));
  written->setAttrs(root->getAttrDictionary());
  for (NamedAttribute attribute : root->getAttrDictionary())
    root->removeAttr(attribute.getName());
  written.getBody()->getOperations().splice(written.getBody()->end(),
                                            body.getOperations());
  body.push_back(written);
}

llvm::Error WholeModule::check() const {
  bool isUntied = !originOf(top);
  top->walk([&](FunctionOpInterface function) {
    isUntied |= functionNames.contains(function.getNameAttr()) &&
                originalsOf(function).empty();
  });
  if (isUntied)
    return refuse("this erases the locations that tie the code to its text");
  if (auto error = captureError(top->getContext(), [&] { return verify(top); }))
    return refuse("MLIR left invalid IR: {0}", *error);
  return llvm::Error::success();
}

} // namespace mlir::assist
