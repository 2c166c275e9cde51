#include "transforms/actions/upstream/WholeModule.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/upstream/Lineage.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

constexpr char kUsesMark[] = "mlir_assist.uses";

static bool definesOrUses(Operation *op, StringAttr name) {
  bool found = op->getAttr(SymbolTable::getSymbolAttrName()) == name;
  op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
    found |= symbol.getRootReference() == name;
  });
  return found;
}

/// A mention in an opaque op, attribute or type, which no pass can see.
static std::optional<Mention> hiddenUseOf(StringAttr name, const Unit &unit) {
  for (Mention mention : unit.mentionsOf(name)) {
    const SourceOp *op = unit.opThatHas(mention);
    if (!mention.namesFunction && !(op && definesOrUses(op->op, name)))
      return mention;
  }
  return std::nullopt;
}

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
    auto name =
        symbol->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    std::optional<Mention> use = name ? hiddenUseOf(name, unit) : std::nullopt;
    if (!use)
      return;
    linesOfHiddenUses.try_emplace(name, unit.place().tree->lineAt(use->offset));
    if (symbol.isDeclaration()) {
      // It may not be public, so an op uses it.
      OpBuilder builder(symbol);
      ModuleOp::create(builder, builder.getUnknownLoc())
          ->setAttr(kUsesMark, FlatSymbolRefAttr::get(name));
    } else if (!symbol.isPublic()) {
      hidden[originOf(symbol)] = symbol.getVisibility();
      symbol.setPublic();
    }
  });
}

WholeModule::~WholeModule() {
  top->walk([](ModuleOp user) {
    if (user->hasAttr(kUsesMark))
      user.erase();
  });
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
  auto missing = linesOfHiddenUses;
  top->walk([&](SymbolOpInterface symbol) {
    missing.erase(
        symbol->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()));
  });
  if (!missing.empty())
    return refuse("this removes @{0}, which line {1} uses",
                  missing.front().first.getValue(), missing.front().second);
  if (auto error = captureError(top->getContext(), [&] { return verify(top); }))
    return refuse("MLIR left invalid IR: {0}", *error);
  return llvm::Error::success();
}

} // namespace mlir::assist
