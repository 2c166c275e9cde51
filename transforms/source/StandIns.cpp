#include "transforms/source/StandIns.h"
#include "transforms/source/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

constexpr size_t kHugeLiteralBytes = 128 << 10;

std::vector<TextEdit> literalStandIns(StringRef code) {
  constexpr llvm::StringLiteral kOpen = "dense<";
  std::vector<TextEdit> edits;
  size_t lexed = 0;
  for (size_t begin = code.find(kOpen); begin != StringRef::npos;
       begin = code.find(kOpen, std::max(begin + 1, lexed))) {
    // Numbers and hex strings hold no `>`, which saves lexing them.
    size_t end = code.find('>', begin);
    if (end == StringRef::npos)
      break;
    StringRef values = code.slice(begin + kOpen.size(), end);
    if (values.size() < kHugeLiteralBytes || values.contains('/') ||
        values.count('"') > 2)
      continue;
    Token token = lexAt(code, std::max(lexed, lineStart(code, begin)));
    while (token.end() <= begin)
      token = lexAt(code, token.end());
    lexed = token.end();
    if (token.begin != begin)
      continue;
    lexed = end + 1;
    // Re-indenting a copy must not change its name.
    std::string packed;
    llvm::copy_if(values, std::back_inserter(packed),
                  [](char c) { return !llvm::isSpace(c); });
    edits.push_back({{begin, lexed},
                     ("dense_resource<" + kLiteralStandInPrefix +
                      llvm::utohexstr(llvm::xxh3_64bits(packed)) + ">")
                         .str()});
  }
  return edits;
}

} // namespace mlir::assist
