#include "transforms/reading/HugeLiterals.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

/// Re-indenting a copy must not change its hash.
static uint64_t hashOfLines(StringRef text) {
  uint64_t hash = 0;
  for (StringRef line : llvm::split(text, '\n'))
    hash = llvm::hash_combine(hash, llvm::xxh3_64bits(line.trim()));
  return hash;
}

std::vector<TextEdit> literalStandIns(StringRef code) {
  std::vector<TextEdit> edits;
  if (code.size() < kHugeLiteralBytes || !code.contains("dense<"))
    return edits;
  for (Token token = lexAt(code, 0); token; token = lexAt(code, token.end()))
    if (token.kind == Token::Literal)
      edits.push_back(
          {token.range(), ("dense_resource<" + kLiteralStandInPrefix +
                           llvm::utohexstr(hashOfLines(token.text)) + ">")
                              .str()});
  return edits;
}

} // namespace mlir::assist
