#include "tests/syntax/Properties.h"
#include "tests/fuzz/Targets.h"
#include "transforms/syntax/Scopes.h"
#include "transforms/syntax/Symbols.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::assist {

bool knowsAllButAcme(StringRef dialect) { return dialect != "acme"; }

static void checkNames(const SyntaxChunk &chunk) {
  Scopes scopes(chunk);
  for (const LocalName &name : scopes.names()) {
    require(scopes.nameAt(name.token.begin) == &name &&
                name.node->range.contains(name.token.begin),
            "a name is found where it stands");
    if (!name.definition)
      continue;
    const LocalName *definition = scopes.nameAt(*name.definition);
    require(definition && definition->role != LocalName::Use &&
                definition->token.group() == name.token.group(),
            "a name leads to a definition of that name");
  }
  for (const SymbolName &name : Symbols(chunk).namesIn(chunk))
    require(!name.definer ||
                name.definer->symbol().unquoted() == name.token.unquoted(),
            "a symbol leads to an op of that name");
}

void checkTree(const SyntaxTree &tree) {
  std::string printed;
  tree.forEachToken([&](Token token, const SyntaxNode &owner) {
    require(token.begin == printed.size() && !token.text.empty(),
            "each token follows the last");
    require(!owner.parent || (owner.range.begin <= token.begin &&
                              token.end() <= owner.range.end),
            "a node holds its tokens");
    printed += token.text;
  });
  require(printed == tree.text(), "the tokens spell the text");
  for (const SyntaxChunk &chunk : tree.chunks()) {
    checkNames(chunk);
    for (const SyntaxNode *function : chunk.functions)
      require(tree.placeAt(function->range.begin).function == function &&
                  &tree.nodeAt(function->range.begin) == function,
              "a function is found at its start");
  }
}

/// All that the tree holds.
static std::string describe(const SyntaxTree &tree) {
  std::string result;
  llvm::raw_string_ostream os(result);
  auto print = [&](TextRange range) {
    os << ' ' << range.begin << '-' << range.end;
  };
  for (const SyntaxChunk &chunk : tree.chunks()) {
    os << "\nchunk " << chunk.index << ' ' << chunk.hasLooseCode;
    for (const SyntaxNode *function : chunk.functions)
      print(function->range);
    for (const SyntaxNode *alias : chunk.aliases)
      print(chunk.aliasNamed(alias->name().text)->aliasValue());
    chunk.walk([&](const SyntaxNode &node) {
      os << "\n"
         << int(node.kind) << node.isFunction << node.isModule << node.isUnknown
         << " line " << tree.lineAt(node.range.begin);
      print(node.range);
      print(node.name().range());
      print(node.doubtfulEnd().value_or(Token()).range());
      print(node.parent ? node.parent->range : TextRange());
      for (const SyntaxRegion &region : node.regions()) {
        print(region.range);
        os << ' ' << region.innerEnd;
      }
    });
  }
  return result;
}

void checkUpdate(SyntaxTree &tree, const KnowsDialect &knows, std::string &text,
                 const TextEdit &edit) {
  text = applyEdits(text, edit);
  tree.update(text, edit.range, edit.text.size());
  std::string updated = describe(tree),
              fresh = describe(SyntaxTree(text, knows));
  if (updated != fresh)
    require(false, updated + "\nequals" + fresh + "\nfor\n" + text);
}

} // namespace mlir::assist
