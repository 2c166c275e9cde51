#include "transforms/editing/Entity.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static Token withoutNumber(Token token) {
  token.text = token.group();
  return token;
}

static std::optional<Entity> localAt(const SourceText &source, Token token) {
  const Scopes &scopes = source.scopesAt(token.begin);
  const LocalName *name = scopes.nameAt(token.begin);
  if (!name)
    return std::nullopt;
  Entity entity{token.kind == Token::Label ? Entity::Label : Entity::Value,
                withoutNumber(token)};
  if (name->definition) {
    const LocalName &definition = *scopes.nameAt(*name->definition);
    entity.definer = definition.node;
    entity.definition = definition.token.range();
  }
  for (const LocalName &other : scopes.names())
    if (other.definition == name->definition &&
        other.token.group() == token.group())
      entity.occurrences.push_back(withoutNumber(other.token));
  return entity;
}

static std::optional<Entity> symbolAt(const SourceText &source, Token token) {
  std::vector<SymbolName> names =
      source.symbolsAt(token.begin)
          .namesIn(*source.tree().placeAt(token.begin).chunk, token.unquoted());
  auto name = llvm::find_if(names, [&](const SymbolName &it) {
    return it.token.begin == token.begin;
  });
  if (name == names.end())
    return std::nullopt;
  Entity entity{Entity::Symbol, token, name->definer};
  for (const SymbolName &other : names) {
    if (other.definer != name->definer)
      continue;
    entity.occurrences.push_back(other.token);
    if (other.isDefinition)
      entity.definition = other.token.range();
  }
  return entity;
}

bool namesAlias(StringRef text, Token token) {
  return token.kind == Token::Alias && token.text.size() > 1 &&
         dialectOf(text, token).empty();
}

static Entity aliasAt(const SourceText &source, Token token) {
  const SyntaxChunk &chunk = *source.tree().placeAt(token.begin).chunk;
  Entity entity{Entity::Alias, token, chunk.aliasNamed(token.text)};
  if (entity.definer)
    entity.definition = entity.definer->name().range();
  source.forEachTokenWith(token.text, chunk.range, [&](Token other) {
    if (other.is(token.text) && namesAlias(source.text(), other))
      entity.occurrences.push_back(other);
  });
  return entity;
}

std::optional<Entity> entityAt(const SourceText &source, size_t offset) {
  Token token = source.tokenAt(offset);
  if (token.text.size() < 2)
    return std::nullopt;
  if (token.kind == Token::Value || token.kind == Token::Label)
    return localAt(source, token);
  if (token.kind == Token::Symbol ||
      (token.kind == Token::String &&
       source.tree().nodeAt(token.begin).symbol().begin == token.begin))
    return symbolAt(source, token);
  if (namesAlias(source.text(), token))
    return aliasAt(source, token);
  return std::nullopt;
}

std::vector<SourceLocation> locationsAt(const SourceText &source,
                                        size_t offset) {
  const SyntaxNode &op = source.tree().nodeAt(offset);
  std::vector<SourceLocation> found;
  if (op.kind != SyntaxNode::Op ||
      source.tokenAt(offset).begin != op.name().begin)
    return found;
  std::vector<TextRange> trailing = trailingLocationsIn(op.text());
  if (trailing.empty() || trailing.back().end != op.range.size())
    return found;

  const SyntaxChunk &chunk = *source.tree().placeAt(offset).chunk;
  llvm::SmallSetVector<StringRef, 4> parts;
  parts.insert(trailing.back().in(op.text()));
  for (size_t done = 0; done < parts.size(); ++done) {
    StringRef text = parts[done];
    auto after = [&](Token token) { return lexCodeAt(text, token.end()); };
    for (Token token = lexCodeAt(text, 0); token; token = after(token)) {
      if (const SyntaxNode *alias = chunk.aliasNamed(token.text))
        parts.insert(alias->aliasValue().in(source.text()));
      SourceLocation place{token.unquoted().str(), 0, 1};
      Token line = after(after(token));
      if (token.kind != Token::String || !after(token).is(":") ||
          line.text.getAsInteger(10, place.line))
        continue;
      if (after(line).is(":"))
        after(after(line)).text.getAsInteger(10, place.column);
      found.push_back(std::move(place));
    }
  }
  return found;
}

} // namespace mlir::assist
