#include "transforms/tracing/OpGraph.h"
#include "transforms/syntax/Dump.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

static uint64_t shapeOf(const SyntaxNode &node, StringRef name,
                        const AliasSpellings &aliases) {
  std::string text = name.str();
  SmallVector<Token, 16> head = node.head();
  for (size_t i = 0; i < head.size(); ++i) {
    if (head[i].is("loc") && i + 1 < head.size() && head[i + 1].is("(")) {
      for (int depth = 0; ++i < head.size();)
        if ((depth += int(head[i].is("(")) - int(head[i].is(")"))) == 0)
          break;
    } else if (head[i].kind == Token::Value || head[i].kind == Token::Label) {
      text += head[i].text.front();
    } else if (head[i].kind == Token::Alias) {
      appendRespelled(head[i].text, aliases, text);
    } else {
      text += head[i].text;
    }
  }
  llvm::erase_if(text, llvm::isSpace);
  return llvm::xxh3_64bits(text);
}

static bool isEntryLabel(const SyntaxNode &node) {
  return node.kind == SyntaxNode::Label &&
         llvm::any_of(node.parent->regions(), [&](const SyntaxRegion &region) {
           return !region.children.empty() &&
                  region.children.front().get() == &node;
         });
}

void OpGraph::addDefinition(const LocalName &name) {
  // A typing error must not cost gigabytes.
  constexpr unsigned kMostResults = 1 << 16;
  Id owner = opOfNode.lookup(name.node);
  bool isResult =
      name.role == LocalName::Result || name.role == LocalName::Label;
  if (!isResult && isEntryLabel(*name.node))
    owner = ops[owner].parent;
  unsigned count = 1;
  if (name.role == LocalName::Result)
    for (const SyntaxNode::Result &group : name.node->results())
      if (group.name.begin == name.token.begin)
        count = std::clamp(group.count, 1u, kMostResults);
  definitions.push_back({&name, Id(values.size()), count});
  while (count--) {
    (isResult ? ops[owner].results : ops[owner].arguments)
        .push_back(values.size());
    values.push_back({owner, Id(definitions.size() - 1), isResult});
  }
}

OpGraph::OpGraph(const SyntaxNode &root, const AliasSpellings &aliases)
    : scopes(root) {
  root.walk([&](const SyntaxNode &node) {
    if (node.kind == SyntaxNode::Alias || node.kind == SyntaxNode::Resources)
      return;
    StringRef name =
        node.kind == SyntaxNode::Label ? "^" : fullOpName(node.opName());
    opOfNode[&node] = ops.size();
    ops.push_back({&node, opOfNode.lookup_or(node.parent, kNone), name,
                   shapeOf(node, name, aliases)});
  });

  DenseMap<size_t, Id> definitionAt;
  for (const LocalName &name : scopes.names()) {
    if (name.role == LocalName::Use)
      continue;
    definitionAt[name.token.begin] = definitions.size();
    addDefinition(name);
  }
  for (const LocalName &name : scopes.names()) {
    if (name.role != LocalName::Use)
      continue;
    Use &use = uses.emplace_back(name.token, kNone);
    Id definition = name.definition
                        ? definitionAt.lookup_or(*name.definition, kNone)
                        : kNone;
    unsigned number = 0;
    name.token.text.split('#').second.getAsInteger(10, number);
    if (definition == kNone || number >= definitions[definition].count)
      continue;
    use.value = definitions[definition].firstValue + number;
    Id user = opOfNode.lookup(name.node);
    ops[user].operands.push_back(use.value);
    values[use.value].firstUser = std::min(values[use.value].firstUser, user);
  }
}

} // namespace mlir::assist
