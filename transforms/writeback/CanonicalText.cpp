#include "transforms/writeback/CanonicalText.h"
#include "transforms/syntax/Brackets.h"

namespace mlir::assist {

SmallVector<StringRef> namesInBracket(StringRef text, Token open) {
  SmallVector<StringRef> names;
  for (Token token = lexCodeAt(text, open.end()); token && !token.closes();
       token = lexCodeAt(text, token.end()))
    if (token.kind == Token::Word)
      names.push_back(token.text);
  return names;
}

/// For the map or set whose `<` is `open`.
static llvm::StringMap<std::string> standardNames(StringRef text, Token open) {
  llvm::StringMap<std::string> names;
  Token dims = lexCodeAt(text, open.end());
  for (auto [i, name] : llvm::enumerate(namesInBracket(text, dims)))
    names[name] = "d" + std::to_string(i);
  if (Token symbols = lexCodeAt(text, skipBrackets(text, dims));
      symbols.is("["))
    for (auto [i, name] : llvm::enumerate(namesInBracket(text, symbols)))
      names[name] = "s" + std::to_string(i);
  return names;
}

std::string canonicalText(StringRef text, const AliasExpansions &aliases) {
  llvm::StringMap<std::string> renamed;
  size_t mapEnd = 0;
  std::string key;
  for (Token token = lexCodeAt(text, 0); token;
       token = lexCodeAt(text, token.end())) {
    if (token.is("affine_map") || token.is("affine_set")) {
      Token open = lexCodeAt(text, token.end());
      renamed = standardNames(text, open);
      mapEnd = skipBrackets(text, open);
    }
    const auto &table = token.begin < mapEnd ? renamed : aliases;
    auto found = table.find(token.text);
    key += token.kind == Token::Value ? "%"
           : found == table.end()     ? token.text
                                      : StringRef(found->second);
  }
  return key;
}

AliasExpansions expandAliases(StringRef document, const SyntaxChunk &chunk) {
  // Aliases that each use the one before twice would fill the memory.
  constexpr size_t kMostBytes = 64 << 20;
  AliasExpansions aliases;
  size_t bytes = 0;
  for (const SyntaxNode *alias : chunk.aliases) {
    StringRef value = alias->aliasValue().in(document);
    if (bytes < kMostBytes && !lexAt(value, 0).is("loc"))
      bytes +=
          aliases.try_emplace(alias->name().text, canonicalText(value, aliases))
              .first->second.size();
  }
  return aliases;
}

} // namespace mlir::assist
