#include "transforms/reading/EmbeddedScript.h"

namespace mlir::assist {

static std::string scriptIn(StringRef document, const SyntaxChunk &chunk) {
  std::string sequences;
  bool hasMain = false;
  for (const SyntaxNode *function : chunk.functions) {
    if (!function->name().is("transform.named_sequence"))
      continue;
    sequences += (function->text() + "\n").str();
    hasMain |= function->symbol().is("@__transform_main");
  }
  if (!hasMain)
    return "";
  return aliasesUsedBy({sequences}, document, chunk) +
         "module attributes {transform.with_named_sequence} {\n" + sequences +
         "}";
}

std::string embeddedScriptFor(const Unit &unit) {
  StringRef document = unit.document();
  std::string script = scriptIn(document, *unit.place().chunk);
  if (!script.empty())
    return script;
  for (const SyntaxChunk &chunk : unit.place().tree->chunks())
    if (script.empty())
      script = scriptIn(document, chunk);
  return script;
}

} // namespace mlir::assist
