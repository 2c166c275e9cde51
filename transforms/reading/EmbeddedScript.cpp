#include "transforms/reading/EmbeddedScript.h"
#include "transforms/reading/Surroundings.h"
#include "transforms/syntax/RunLines.h"

namespace mlir::assist {

/// Visits what stands in `owner` and its modules, other than those modules.
static void forEachMember(const SyntaxNode &owner,
                          function_ref<void(const SyntaxNode &)> visit) {
  for (const SyntaxRegion &region : owner.regions())
    for (const SyntaxNode &node : region.nodes())
      if (node.opName() == "module" || node.opName() == "builtin.module")
        forEachMember(node, visit);
      else
        visit(node);
}

static bool isScript(const SyntaxNode &node) {
  return node.kind == SyntaxNode::Op && node.opName().starts_with("transform.");
}

static std::string entryPointOf(StringRef text) {
  for (const RunCommand &command : runCommandsIn(text))
    for (StringRef word : command.words)
      if (StringRef options = word.split("transform-interpreter").second;
          options.contains("entry-point="))
        return options.split("entry-point=")
            .second.take_until([](char c) { return c == ' ' || c == '}'; })
            .str();
  return "__transform_main";
}

static std::optional<EmbeddedScript>
scriptIn(StringRef document, const SyntaxChunk &chunk, StringRef entry) {
  bool hasEntry = false;
  forEachMember(chunk, [&](const SyntaxNode &node) {
    hasEntry |=
        isScript(node) && (node.opName() != "transform.named_sequence" ||
                           node.symbol().text.trim("@\"") == entry);
  });
  if (!hasEntry)
    return std::nullopt;
  EmbeddedScript script{chunk.text().str(), chunk.range.begin, "", entry.str()};
  forEachMember(chunk, [&](const SyntaxNode &node) {
    if (!isScript(node) && node.kind != SyntaxNode::Label)
      for (size_t at = node.range.begin; at < node.range.end; ++at)
        if (char &c = script.text[at - script.begin]; c != '\n' && c != '\r')
          c = ' ';
  });
  script.aliases = aliasesUsedBy({script.text}, document, chunk);
  return script;
}

std::optional<EmbeddedScript> findScript(const SyntaxTree &tree,
                                         const SyntaxChunk &chunk) {
  std::string entry = entryPointOf(tree.text());
  std::optional<EmbeddedScript> script = scriptIn(tree.text(), chunk, entry);
  for (const SyntaxChunk &other : tree.chunks())
    if (!script)
      script = scriptIn(tree.text(), other, entry);
  return script;
}

bool hasPayload(const SyntaxChunk &chunk) {
  bool found = false;
  forEachMember(chunk, [&](const SyntaxNode &node) {
    found |= node.kind == SyntaxNode::Op && !isScript(node);
  });
  return found;
}

} // namespace mlir::assist
