#include "tests/random/Opaque.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace mlir::assist {

std::string disguise(StringRef text, ArrayRef<std::string> dialects,
                     Random &random) {
  std::map<StringRef, std::vector<TextEdit>> editsByDialect;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end())) {
    StringRef dialect = dialectOf(text, token);
    size_t begin = token.begin + (token.kind != Token::Word);
    if (llvm::is_contained(dialects, dialect))
      editsByDialect[dialect].push_back({{begin, begin}, kDisguise.str()});
  }
  if (editsByDialect.empty())
    return text.str();
  auto chosen = std::next(editsByDialect.begin(),
                          random.between(0, editsByDialect.size() - 1));
  return applyEdits(text, chosen->second);
}

void writeSymbolDefinition(Program &p) {
  p.line(format(
      p.pick({"definer.buffer @{0} : memref<4xf32>", "definer.tag @{0}",
              "definer.global \"private\" @{0} {{size = 4}",
              "\"definer.buffer\"() {{sym_name = \"{0}\"} : () -> ()",
              "\"definer.buffer\"() <{{sym_name = \"{0}\"}> : () -> ()"}),
      p.symbol("defined")));
}

/// Matches such an op, and in its one group the symbol.
static const llvm::Regex &definition() {
  static const llvm::Regex pattern(
      "\"?definer\\.[^\r\n]*(defined[0-9]+)[^\r\n]*");
  return pattern;
}

std::optional<std::string> findRepeatedSymbol(StringRef text) {
  std::set<StringRef> seen;
  for (StringRef line : llvm::split(text, '\n'))
    if (SmallVector<StringRef> groups;
        definition().match(line, &groups) && !seen.insert(groups[1]).second)
      return groups[1].str();
  return std::nullopt;
}

std::string reveal(StringRef text) {
  Strings lines;
  for (StringRef line : llvm::split(text, '\n'))
    lines.push_back(
        definition().sub("", llvm::join(llvm::split(line, kDisguise), "")));
  return llvm::join(lines, "\n");
}

} // namespace mlir::assist
