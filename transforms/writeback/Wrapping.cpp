#include "transforms/writeback/Wrapping.h"
#include "transforms/support/Text.h"
#include "transforms/syntax/Lexer.h"

namespace mlir::assist {

constexpr size_t kLongLine = 120;

std::string wrapLongOp(StringRef printed, StringRef indentUnit) {
  if (printed.size() <= kLongLine || hasLineBreak(printed))
    return printed.str();
  std::string indent = ("\n" + indentUnit + indentUnit).str();
  bool hasLongMaps =
      printed.split("indexing_maps").second.split("]").first.size() > kLongLine;
  std::vector<TextEdit> breaks;
  bool hasMaps = false;
  Token previous;
  for (Token token = lexAt(printed, 0); token;
       previous = token, token = lexAt(printed, token.end())) {
    TextRange gap{previous.end(), token.begin};
    hasMaps |= token.is("indexing_maps");
    if (token.is("indexing_maps") || token.is("iterator_types") ||
        (token.is("ins") && previous.kind != Token::Word) ||
        (token.is("into") && printed.contains("inner_tiles")) ||
        (hasMaps && previous.is("}") && token.kind == Token::Value))
      breaks.push_back({gap, indent});
    else if (hasLongMaps && token.is("affine_map"))
      breaks.push_back({gap, indent + indentUnit.str()});
  }
  return applyEdits(printed, breaks);
}

} // namespace mlir::assist
