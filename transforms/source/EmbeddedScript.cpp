#include "transforms/source/EmbeddedScript.h"
#include "transforms/source/Origin.h"

namespace mlir::assist {

static std::string scriptIn(StringRef document, const Outline::Chunk &chunk) {
  std::string sequences;
  const Outline::Function *main = nullptr;
  for (const Outline::Function &function : chunk.functions) {
    StringRef text = function.range.in(document);
    if (!text.starts_with("transform.named_sequence"))
      continue;
    sequences += (text + "\n").str();
    if (text.split('(').first.rtrim().ends_with("@__transform_main"))
      main = &function;
  }
  if (!main)
    return "";
  Outline::Function alone{main->range, std::nullopt, true};
  return Surroundings::of(document, {&chunk, &alone}, sequences).before +
         "module attributes {transform.with_named_sequence} {\n" + sequences +
         "}";
}

std::string embeddedScriptFor(Operation *op) {
  const SourceOp *root = originOf(op);
  while (root && root->parent)
    root = root->parent;
  if (!root)
    return "";
  StringRef document = root->unit->document();
  std::string script = scriptIn(document, *root->unit->place().chunk);
  if (!script.empty())
    return script;
  Outline outline(document);
  for (const Outline::Chunk &chunk : outline.chunks())
    if (script.empty())
      script = scriptIn(document, chunk);
  return script;
}

} // namespace mlir::assist
