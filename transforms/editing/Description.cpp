#include "transforms/editing/Description.h"
#include "transforms/editing/Entity.h"
#include "transforms/editing/OpReference.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

using Part = Description::Part;

constexpr size_t kMostLines = 8, kMostBytes = 1000;

/// Without `indent` on each line, and cut to the size of a hover.
static std::string shown(StringRef whole, StringRef indent = "") {
  StringRef text = takeWholeCharacters(whole, kMostBytes);
  bool isCut = text.size() < whole.size();
  SmallVector<StringRef> lines;
  while (!text.empty() && lines.size() < kMostLines) {
    StringRef line = text.take_front(lineEnd(text, 0));
    text = text.drop_front(line.size()).ltrim("\r\n");
    line.consume_front(indent);
    lines.push_back(line.rtrim());
  }
  return llvm::join(lines, "\n") + (isCut || !text.empty() ? " …" : "");
}

/// The text of `node` up to its first region, or the line of a name that stands
/// after that.
static std::string definingText(StringRef text, const SyntaxNode &node,
                                size_t name) {
  TextRange range = node.range;
  if (!node.regions().empty())
    range.end = node.regions().front().range.begin;
  if (!range.contains(name) ||
      text.slice(range.begin, name).count('\n') >= kMostLines) {
    range = {lineStart(text, name), lineEnd(text, name)};
    return shown(range.in(text).trim());
  }
  return shown(range.in(text).rtrim(" \t\r\n("), indentAt(text, range.begin));
}

/// With the aliases in it expanded too.
static void expand(const SourceText &source, const SyntaxNode &alias,
                   unsigned depth, std::string &result) {
  constexpr unsigned kMostDepth = 16;
  const SyntaxChunk &chunk = *source.tree().placeAt(alias.range.begin).chunk;
  StringRef text = source.text().take_front(alias.range.end);
  size_t done = alias.aliasValue().begin;
  for (Token token = lexAt(text, done); token && result.size() < kMostBytes;
       token = lexAt(text, done)) {
    result += text.slice(done, token.begin);
    const SyntaxNode *inner =
        namesAlias(text, token) ? chunk.aliasNamed(token.text) : nullptr;
    if (inner && inner != &alias && depth < kMostDepth)
      expand(source, *inner, depth + 1, result);
    else
      result += takeWholeCharacters(token.text, kMostBytes + 4);
    done = token.end();
  }
}

static std::vector<Part> describeEntity(const SourceText &source,
                                        const Entity &entity,
                                        ParsedFacts facts) {
  if (entity.kind == Entity::Alias) {
    std::string expansion = entity.token.text.str() + " = ";
    expand(source, *entity.definer, 0, expansion);
    return {{Part::Code, shown(expansion)}};
  }
  std::vector<Part> parts;
  if (entity.kind == Entity::Value) {
    StringRef written = source.tokenAt(entity.token.begin).text;
    std::optional<unsigned> number;
    if (written.contains('#'))
      written.split('#').second.getAsInteger(10, number.emplace());
    if (std::string type = facts.typeOf(entity.definition.begin, number);
        !type.empty())
      parts.push_back({Part::Code, shown(written.str() + " : " + type)});
  }
  parts.push_back({Part::Text, llvm::formatv("Defined on line {0}:",
                                             source.tree().lineAt(
                                                 entity.definition.begin))});
  parts.push_back({Part::Code, definingText(source.text(), *entity.definer,
                                            entity.definition.begin)});
  return parts;
}

std::string fullNameOf(const SyntaxNode &op) {
  StringRef name = op.opName();
  if (name.contains('.'))
    return name.str();
  if (name == "module" || !op.parent->parent)
    return "builtin." + name.str();
  return (StringRef(fullNameOf(*op.parent)).split('.').first + "." + name)
      .str();
}

static std::vector<Part> describeOp(const SourceText &source,
                                    const SyntaxNode &op, ParsedFacts facts) {
  std::string name = fullNameOf(op);
  std::optional<OpReference> reference = findUpstreamOp(name);
  std::vector<Part> parts = {{Part::Text, name}};
  if (reference && !reference->summary.empty())
    parts[0].text += ": " + reference->summary.str();
  if (StringRef dialect = StringRef(name).split('.').first;
      !source.knows(dialect))
    parts[0].text += ": an op of a dialect that is not loaded";
  if (reference && !reference->syntax.empty())
    parts.push_back({Part::Code, name + " " + reference->syntax.str()});
  else if (reference && !reference->example.empty())
    parts.insert(parts.end(), {{Part::Text, "For example:"},
                               {Part::Code, reference->example.str()}});
  if (std::string generic = facts.genericFormOf(op); !generic.empty())
    parts.insert(parts.end(),
                 {{Part::Text, "Generic Form:"}, {Part::Code, shown(generic)}});
  return parts;
}

std::optional<Description> describeAt(const SourceText &source, size_t offset,
                                      ParsedFacts facts) {
  if (std::optional<Entity> entity = entityAt(source, offset)) {
    if (!entity->definer)
      return std::nullopt;
    return Description{entity->token.range(),
                       describeEntity(source, *entity, facts)};
  }
  Token token = source.tokenAt(offset);
  const SyntaxNode &op = source.tree().nodeAt(token.begin);
  if (!token || op.kind != SyntaxNode::Op || op.name().begin != token.begin)
    return std::nullopt;
  return Description{token.range(), describeOp(source, op, facts)};
}

} // namespace mlir::assist
