#include "transforms/reading/Surroundings.h"
#include "transforms/reading/StandIns.h"
#include "transforms/syntax/Lexer.h"
#include <set>

namespace mlir::assist {

std::string aliasesUsedBy(ArrayRef<StringRef> texts, StringRef document,
                          const Outline::Chunk &chunk) {
  SmallVector<StringRef> roots(texts);
  std::set<size_t> used;
  while (!roots.empty() && !chunk.aliases.empty()) {
    StringRef text = roots.pop_back_val();
    // A mention in a comment or a string would drag in an unrelated alias.
    for (Token token = lexAt(text, 0); token;
         token = lexAt(text, token.end())) {
      if (token.kind != Token::Alias)
        continue;
      auto found = chunk.aliasByName.find(token.text);
      if (found != chunk.aliasByName.end() && used.insert(found->second).second)
        roots.push_back(chunk.aliases[found->second].range.in(document));
    }
  }
  std::string definitions;
  for (size_t index : used) {
    StringRef alias = chunk.aliases[index].range.in(document);
    definitions += applyEdits(alias, literalStandIns(alias)) + "\n";
  }
  return definitions;
}

Surroundings Surroundings::of(StringRef document, Outline::Place place,
                              StringRef code, bool isGroup) {
  Surroundings result;
  if (!place.function)
    return result;
  result.isFunction = !isGroup;
  result.isGroup = isGroup;
  std::string headers;
  for (auto index = place.function->module; index;
       index = place.chunk->modules[*index].parent) {
    const Outline::Module &module = place.chunk->modules[*index];
    StringRef header = module.header.in(document);
    StringRef footer = module.footer.in(document);
    if (footer.empty())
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
