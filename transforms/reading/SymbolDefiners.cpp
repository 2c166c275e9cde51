#include "transforms/reading/SymbolDefiners.h"
#include "mlir/IR/SymbolTable.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/Unit.h"
#include "transforms/syntax/Lexer.h"

namespace mlir::assist {

/// Whether a function, or an op between them, starts with this symbol.
static bool isDefinedBesideFunctions(const Unit &unit, StringRef symbol) {
  bool found = false;
  unit.place().chunk->walkOutline([&](const SyntaxNode &op) {
    // Between the functions may be the very op that is asked about.
    if (!found && (op.isFunction || unit.place().function))
      found = op.symbol().is(symbol);
  });
  return found;
}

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
  StringRef text = unit.text().take_front(origin->range.end);
  for (Token token = lexCodeAt(text, origin->nameBegin); token;) {
    Token next = lexCodeAt(text, token.end());
    for (const SourceRegion &region : origin->regions)
      if (region.written && region.range.begin == token.begin)
        next = lexCodeAt(text, region.range.end);
    // Only a use can have several parts.
    bool isNested = text.substr(token.end()).starts_with("::") ||
                    text.take_front(token.begin).ends_with("::");
    if (token.is(SymbolTable::getSymbolAttrName()) ||
        (token.kind == Token::Symbol && !isNested &&
         !isDefinedBesideFunctions(unit, token.text)))
      return true;
    token = next;
  }
  return false;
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
