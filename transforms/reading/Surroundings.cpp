#include "transforms/reading/Surroundings.h"
#include "transforms/reading/HugeLiterals.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/syntax/RunLines.h"
#include <map>

namespace mlir::assist {

std::string aliasesUsedBy(ArrayRef<StringRef> texts, StringRef document,
                          const SyntaxChunk &chunk) {
  SmallVector<StringRef> roots(texts);
  std::map<size_t, StringRef> used;
  while (!roots.empty() && !chunk.aliases.empty()) {
    StringRef text = roots.pop_back_val();
    // A mention in a comment or a string would drag in an unrelated alias.
    for (Token token = lexAt(text, 0); token;
         token = lexAt(text, token.end())) {
      if (token.kind != Token::Alias)
        continue;
      const SyntaxNode *alias = chunk.aliasNamed(token.text);
      if (alias && used.emplace(alias->range.begin, alias->text()).second)
        roots.push_back(alias->range.in(document));
    }
  }
  std::string definitions;
  for (StringRef alias : llvm::make_second_range(used))
    definitions += applyEdits(alias, literalStandIns(alias)) + "\n";
  return definitions;
}

Surroundings Surroundings::of(StringRef document, SyntaxTree::Place place,
                              StringRef code, bool isGroup) {
  Surroundings result;
  result.isForeign = !projectToolOf(document).empty();
  if (!place.function)
    return result;
  result.isFunction = !isGroup;
  result.isGroup = isGroup;
  std::string headers;
  for (const SyntaxNode *inner = place.function; inner->parent;
       inner = inner->parent) {
    const SyntaxNode &module = *inner->parent;
    if (!module.isModule)
      continue;
    const SyntaxRegion &body =
        *llvm::find_if(module.regions(), [&](const SyntaxRegion &region) {
          return region.range.contains(inner->range.begin);
        });
    StringRef header = document.slice(module.range.begin, body.range.begin + 1);
    StringRef footer = document.slice(body.innerEnd, module.range.end);
    if (!body.isClosed())
      footer = header.starts_with("\"") ? "}) : () -> ()" : "}";
    headers.insert(0, (header + "\n").str());
    result.after += ("\n" + footer).str();
    ++result.moduleDepth;
  }
  result.before =
      aliasesUsedBy({code, headers, result.after}, document, *place.chunk) +
      headers;
  return result;
}

} // namespace mlir::assist
