#include "transforms/reading/Mentions.h"
#include "transforms/syntax/Symbols.h"

namespace mlir::assist {

Mentions mentionsIn(const SyntaxChunk &chunk) {
  Mentions mentions;
  for (const SymbolName &name : Symbols(chunk).namesIn(chunk))
    mentions[unescaped(name.token.unquoted())].push_back(
        {name.token.begin, name.isDefinition && name.node->isFunction});
  return mentions;
}

} // namespace mlir::assist
