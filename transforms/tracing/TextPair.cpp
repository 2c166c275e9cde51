#include "transforms/tracing/TextPair.h"
#include "transforms/tracing/Naming.h"

namespace mlir::assist {

const SyntaxNode *opFrom(const SyntaxTree &tree, size_t offset) {
  Token first = lexAt(tree.text(), offset);
  const SyntaxNode *node = &tree.nodeAt(first.begin);
  while (node && node->kind != SyntaxNode::Op)
    node = node->parent;
  return node;
}

TextPair::Side::Side(StringRef text, const KnowsDialect &knows)
    : tree(text, knows) {
  std::vector<std::pair<StringRef, StringRef>> definitions;
  for (const SyntaxNode *alias : chunk().aliases)
    definitions.emplace_back(alias->name().text, alias->aliasValue().in(text));
  aliases = expandAliases(definitions);
}

TextPair::TextPair(StringRef before, StringRef after, const KnowsDialect &knows,
                   Relation relation)
    : before(before, knows), after(after, knows), relation(relation) {}

/// The ops in modules that have a region and a name of their own. Unlike the
/// tree's functions, these are also found in generic form. Returns false if
/// there are values outside them.
static bool findFunctions(const SyntaxNode &module,
                          std::vector<const SyntaxNode *> &found) {
  for (const SyntaxRegion &region : module.regions()) {
    for (const SyntaxNode &op : region.nodes()) {
      if (op.isFunction || (!op.isModule && op.results().empty() &&
                            !op.regions().empty() && op.symbol()))
        found.push_back(&op);
      else if (op.isModule ? !findFunctions(op, found)
                           : !op.results().empty() || !op.regions().empty())
        return false;
    }
  }
  return true;
}

std::vector<TextPair::Unit> TextPair::units() const {
  std::vector<const SyntaxNode *> old, fresh;
  if (!findFunctions(before.chunk(), old) ||
      !findFunctions(after.chunk(), fresh))
    return {{&before.chunk(), &after.chunk()}};
  DenseMap<StringRef, SmallVector<const SyntaxNode *, 1>> byName;
  for (const SyntaxNode *function : llvm::reverse(old))
    byName[function->symbol().unquoted()].push_back(function);
  std::vector<Unit> units;
  for (const SyntaxNode *function : fresh)
    if (auto &left = byName[function->symbol().unquoted()]; !left.empty())
      units.emplace_back(left.pop_back_val(), function);
  return units;
}

std::vector<TextEdit> TextPair::renames() const {
  std::vector<TextEdit> edits;
  for (auto [was, now] : units()) {
    if (was->text() == now->text())
      continue;
    OpGraph old(*was, before.aliases), fresh(*now, after.aliases);
    carryNames(old, fresh, match(old, fresh, relation), edits);
  }
  std::ranges::sort(edits, {}, [](auto &edit) { return edit.range.begin; });
  return edits;
}

std::optional<TextPair::Partner> TextPair::partnerOf(size_t offset,
                                                     bool isForward) const {
  const Side &side = isForward ? before : after;
  const SyntaxNode *op = opFrom(side.tree, offset);
  if (!op)
    return std::nullopt;
  // What is in no pair of functions may be a global, or may have been outlined.
  Unit unit{&before.chunk(), &after.chunk()};
  for (Unit each : units())
    if ((isForward ? each.first : each.second)->range.contains(op->range.begin))
      unit = each;
  OpGraph old(*unit.first, before.aliases), fresh(*unit.second, after.aliases);
  Partners partners = match(old, fresh, relation).ops;
  const OpGraph &from = isForward ? old : fresh, &to = isForward ? fresh : old;
  OpGraph::Id id = from.opOfNode.lookup(op),
              partner = (isForward ? partners.ofBefore : partners.ofAfter)[id];
  if (partner == OpGraph::kNone || to.ops[partner].name != from.ops[id].name)
    return std::nullopt;
  return Partner{to.ops[partner].node->range.begin,
                 to.ops[partner].shape != from.ops[id].shape};
}

std::optional<TextPair::Partner> TextPair::forward(size_t offset) const {
  return partnerOf(offset, /*isForward=*/true);
}

std::optional<TextPair::Partner> TextPair::backward(size_t offset) const {
  return partnerOf(offset, /*isForward=*/false);
}

} // namespace mlir::assist
