#include "transforms/reading/EmbeddedScript.h"

namespace mlir::assist {

static std::string scriptIn(StringRef document, const Outline::Chunk &chunk) {
  std::string sequences;
  bool hasMain = false;
  for (const Outline::Function &function : chunk.functions) {
    StringRef text = function.range.in(document);
    if (!text.starts_with("transform.named_sequence"))
      continue;
    sequences += (text + "\n").str();
    hasMain |= text.split('(').first.rtrim().ends_with("@__transform_main");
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
  Outline outline(document);
  for (const Outline::Chunk &chunk : outline.chunks())
    if (script.empty())
      script = scriptIn(document, chunk);
  return script;
}

} // namespace mlir::assist
