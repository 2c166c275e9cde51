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

/// Whether an op without regions looks like an entry of the table around it.
static bool looksLikeEntry(const SyntaxNode &op) {
  bool inModule = op.parent->isModule;
  return op.results().empty() && (inModule || op.parent->symbol()) &&
         llvm::none_of(op.head(), [&](Token token) {
           return token.kind == Token::Value || (!inModule && token.is("("));
         });
}

static bool isInFunction(const SyntaxNode &node) {
  return node.parent && (node.parent->isFunction || isInFunction(*node.parent));
}

Symbols::Symbols(const SyntaxNode &chunk) {
  // Of `spirv.EntryPoint @f` and `spirv.func @f`, the function is the definer.
  std::vector<std::pair<const SyntaxNode *, StringRef>> unsure;
  chunk.walkOutline([&](const SyntaxNode &op) {
    Token symbol = op.symbol();
    if (!symbol || isQualifier(op, symbol))
      return;
    if (surelyDefines(op, symbol))
      define(op, symbol.unquoted());
    else
      unsure.emplace_back(&op, symbol.unquoted());
  });
  for (auto [op, name] : unsure) {
    const SyntaxNode *other = lookup(name, *op);
    if (!op->regions().empty() || !other) {
      define(*op, name);
    } else if (other->parent != op->parent && looksLikeEntry(*op)) {
      if (op->isUnknown)
        doubtful.insert(op);
      if (!op->isUnknown || op->parent->isModule)
        define(*op, name);
    }
  }
}

void Symbols::define(const SyntaxNode &op, StringRef name) {
  if (!definers.try_emplace({op.parent, name}, &op).second)
    return;
  if (auto [only, isNew] = onlyDefiners.try_emplace(name, &op); !isNew)
    only->second = nullptr;
}

const SyntaxNode *Symbols::find(const SyntaxNode *table, StringRef name) const {
  if (!table || !table->isModule || !isInFunction(*table))
    return definers.lookup({table, name});
  for (const SyntaxRegion &region : table->regions())
    for (const SyntaxNode &op : region.nodes())
      if (Token own = op.symbol();
          own && own.unquoted() == name && op.results().empty())
        return &op;
  return nullptr;
}

const SyntaxNode *Symbols::resolve(StringRef name,
                                   const SyntaxNode &user) const {
  // An alias means what it would mean where it is used.
  if (user.kind == SyntaxNode::Alias)
    return onlyDefiners.lookup(name);
  // A table's own attributes may name what is in it, or what is around it.
  const SyntaxNode *inner = find(&user, name), *outer = lookup(name, user);
  if (inner && outer)
    return nullptr;
  return inner ? inner : outer;
}

const SyntaxNode *Symbols::lookup(StringRef name,
                                  const SyntaxNode &from) const {
  for (const SyntaxNode *table = from.parent; table; table = table->parent)
    if (const SyntaxNode *definer = find(table, name))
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
      StringRef name = token.unquoted();
      const SyntaxNode *definer = isNested ? find(names.back().definer, name)
                                  : !isOwn ? resolve(name, node)
                                  : surelyDefines(node, own)
                                      ? &node
                                      : lookup(name, node);
      names.push_back(
          {token, &node, definer, isOwn && definer == &node,
           isOwn && node.isUnknown && (!definer || doubtful.contains(&node)),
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
