#include "transforms/reducing/StandaloneFile.h"
#include "llvm/ADT/Twine.h"

namespace mlir::assist {

std::string asLines(StringRef text, TextRange range) {
  if (Token next = lexAt(text, range.end);
      next.kind == Token::Comment &&
      !hasLineBreak(text.slice(range.end, next.begin)))
    range.end = next.end();
  return (indentAt(text, range.begin) + range.in(text) +
          lineBreakAt(text, range.end))
      .str();
}

void StandaloneFile::needAliasesAndResourcesIn(StringRef code) {
  for (Token token = lexAt(code, 0); token; token = lexAt(code, token.end())) {
    if (token.is("dense_resource"))
      resources.insert(
          lexCodeAt(code, lexCodeAt(code, token.end()).end()).text);
    else if (token.kind == Token::Alias)
      if (const SyntaxNode *alias = chunk.aliasNamed(token.text))
        needed.push_back(alias);
  }
}

void StandaloneFile::needSymbolsIn(const SyntaxNode &node) {
  for (const SymbolName &name : symbols.namesIn(node)) {
    // Of `@a::@b`, only `@b` is needed, in the shell of `@a`.
    bool isQualifier = source.text().substr(name.token.end()).starts_with("::");
    if (name.definer && !name.isDefinition && !isQualifier)
      needed.push_back(name.definer);
  }
}

void StandaloneFile::addAround(const SyntaxNode &node) {
  for (const SyntaxNode *around = node.parent;
       around && shells.insert(around).second; around = around->parent)
    for (Token token : around->head())
      needAliasesAndResourcesIn(token.text);
}

void StandaloneFile::addNeeded() {
  while (!needed.empty()) {
    const SyntaxNode &node = *needed.pop_back_val();
    if (&node == replaced || !whole.insert(&node).second)
      continue;
    addAround(node);
    needAliasesAndResourcesIn(node.text());
    needSymbolsIn(node);
  }
}

void StandaloneFile::add(const SyntaxNode &node) {
  needed.push_back(&node);
  addNeeded();
}

void StandaloneFile::addInPlaceOf(const SyntaxNode &node, std::string lines,
                                  ArrayRef<const SyntaxNode *> ops) {
  replaced = &node;
  replacement = std::move(lines);
  addAround(node);
  needAliasesAndResourcesIn(replacement);
  for (const SyntaxNode *op : ops)
    needSymbolsIn(*op);
  addNeeded();
}

/// The others may hold gigabytes of weights.
void StandaloneFile::printResources(const SyntaxNode &node,
                                    std::string &out) const {
  StringRef code = node.text(),
            newLine = lineBreakAt(source.text(), node.range.begin);
  std::string entries;
  for (Token key = lexCodeAt(code, 0); key; key = lexCodeAt(code, key.end())) {
    if (!resources.contains(key.text))
      continue;
    if (Token blob = lexCodeAt(code, lexCodeAt(code, key.end()).end());
        blob.kind == Token::String)
      entries += ((entries.empty() ? "" : ",") + newLine + "      " + key.text +
                  ": " + blob.text)
                     .str();
  }
  if (!entries.empty())
    out += ("{-#" + newLine + "  dialect_resources: {" + newLine +
            "    builtin: {" + entries + newLine + "    }" + newLine + "  }" +
            newLine + "#-}" + newLine)
               .str();
}

void StandaloneFile::print(const SyntaxNode &node, std::string &out) const {
  StringRef text = source.text();
  if (&node == replaced) {
    out += replacement;
  } else if (whole.contains(&node)) {
    out += asLines(text, node.range);
  } else if (node.kind == SyntaxNode::Resources) {
    printResources(node, out);
  } else if (shells.contains(&node)) {
    size_t done = node.range.begin;
    for (const SyntaxRegion &region : node.regions()) {
      out += asLines(text, {done, region.range.begin + 1});
      for (const SyntaxNode &child : region.nodes())
        print(child, out);
      done = region.innerEnd;
    }
    out += asLines(text, {done, node.range.end});
  } else if (node.kind == SyntaxNode::Label) {
    out += asLines(text, node.range);
  }
}

std::string StandaloneFile::text() const {
  std::string out;
  for (const SyntaxNode &node : chunk.regions().front().nodes())
    print(node, out);
  return out;
}

} // namespace mlir::assist
