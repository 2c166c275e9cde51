#include "transforms/syntax/Symbols.h"

namespace mlir::assist {

/// Only a reference can have several parts.
static bool isQualifier(const SyntaxNode &op, Token symbol) {
  return op.text().substr(symbol.end() - op.range.begin).starts_with("::");
}

static bool surelyDefines(const SyntaxNode &op, Token symbol) {
  return op.isFunction || op.isModule || symbol.kind == Token::String ||
         op.opName().ends_with(".func");
}

Symbols::Symbols(const SyntaxNode &chunk) {
  // Of `spirv.EntryPoint @f` and `spirv.func @f`, the function is the definer.
  std::vector<std::pair<const SyntaxNode *, StringRef>> unsure;
  chunk.walkOutline([&](const SyntaxNode &op) {
    Token symbol = op.symbol();
    if (!symbol || isQualifier(op, symbol))
      return;
    if (surelyDefines(op, symbol))
      definers.try_emplace({op.parent, symbol.unquoted()}, &op);
    else
      unsure.emplace_back(&op, symbol.unquoted());
  });
  for (auto [op, name] : unsure)
    if (!op->regions().empty() || !lookup(name, *op))
      definers.try_emplace({op->parent, name}, op);
}

const SyntaxNode *Symbols::lookup(StringRef name,
                                  const SyntaxNode &from) const {
  for (const SyntaxNode *table = from.parent; table; table = table->parent)
    if (const SyntaxNode *definer = definers.lookup({table, name}))
      return definer;
  return nullptr;
}

std::vector<const SyntaxNode *>
Symbols::definersIn(const SyntaxNode &table) const {
  std::vector<const SyntaxNode *> found;
  for (auto [key, definer] : definers)
    if (key.first == &table)
      found.push_back(definer);
  return found;
}

bool mayNameOtherSymbols(const SyntaxNode &function) {
  StringRef text = function.text();
  return function.symbol().kind != Token::Symbol ||
         text.split('@').second.contains('@') || text.contains("sym_name");
}

std::vector<SymbolName> Symbols::namesIn(const SyntaxNode &root,
                                         std::optional<StringRef> only) const {
  std::vector<SymbolName> names;
  auto read = [&](const SyntaxNode &node) {
    if (only && !node.text().contains(*only))
      return;
    Token own = node.symbol();
    SmallVector<Token, 16> head = node.head();
    head.insert(head.begin(), node.name());
    for (auto [i, token] : llvm::enumerate(head)) {
      bool isOwn = own && token.begin == own.begin && !isQualifier(node, own);
      if (token.kind != Token::Symbol && !isOwn)
        continue;
      bool isNested = i >= 3 && head[i - 1].is(":") && head[i - 2].is(":") &&
                      head[i - 3].kind == Token::Symbol;
      const SyntaxNode *definer =
          isNested ? definers.lookup({names.back().definer, token.unquoted()})
          : isOwn && surelyDefines(node, own) ? &node
                                              : lookup(token.unquoted(), node);
      names.push_back({token, &node, definer, isOwn && definer == &node,
                       isOwn && !definer && node.isUnknown,
                       isNested || isQualifier(node, token)});
    }
  };
  root.walkOutline([&](const SyntaxNode &node) {
    if (!node.isFunction)
      read(node);
    else if (only && !node.text().contains(*only))
      return;
    else if (mayNameOtherSymbols(node))
      node.walk(read);
    else
      names.push_back({node.symbol(), &node, &node, true, false});
  });
  if (only)
    llvm::erase_if(names, [&](const SymbolName &name) {
      return name.token.unquoted() != *only;
    });
  llvm::sort(names, [](const SymbolName &a, const SymbolName &b) {
    return a.token.begin < b.token.begin;
  });
  return names;
}

} // namespace mlir::assist
