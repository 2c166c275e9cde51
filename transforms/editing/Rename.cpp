#include "transforms/editing/Rename.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {

static size_t lineOf(const SourceText &source, Token token) {
  return source.tree().lineAt(token.begin);
}

/// A name that the text leaves in doubt may be this one, or hide it.
static Error checkLocalIsSure(const SourceText &source, const Entity &entity) {
  const Scopes &scopes = source.scopesAt(entity.token.begin);
  const LocalName &definition = *scopes.nameAt(entity.definition.begin);
  for (const LocalName &name : scopes.names()) {
    if (name.token.group() != entity.token.text ||
        (name.definition != definition.definition &&
         !definition.scope.contains(name.token.begin)))
      continue;
    // A later definition settles that it is a use. The arguments of several
    // regions have one name either way.
    bool isSure = !name.doubt || name.doubt == LocalName::Shared ||
                  (name.doubt == LocalName::NotInScope && name.definition);
    if (!isSure)
      return refuse("cannot tell whether {0} on line {1} defines or uses {2}",
                    name.node->opName(), lineOf(source, name.token),
                    entity.token.text);
  }
  return Error::success();
}

/// Symbols are matched by their text, but `@"\66"` is `@f`.
static std::optional<Token> findOtherSpelling(const SourceText &source,
                                              const Entity &entity,
                                              StringRef name) {
  const SyntaxChunk &chunk = *source.tree().placeAt(entity.token.begin).chunk;
  if (!chunk.text().contains('\\'))
    return std::nullopt;
  std::string bytes = unescaped(name);
  for (const SymbolName &other :
       source.symbolsAt(entity.token.begin).namesIn(chunk))
    if (other.token.unquoted() != name &&
        unescaped(other.token.unquoted()) == bytes)
      return other.token;
  return std::nullopt;
}

static Error checkSymbolIsSure(const SourceText &source, const Entity &entity) {
  const SyntaxChunk &chunk = *source.tree().placeAt(entity.token.begin).chunk;
  if (std::optional<Token> other =
          findOtherSpelling(source, entity, entity.token.unquoted()))
    return refuse("{0} on line {1} is another spelling of this name",
                  other->text, lineOf(source, *other));
  for (const SymbolName &name : source.symbolsAt(entity.token.begin)
                                    .namesIn(chunk, entity.token.unquoted())) {
    if (!name.definer || name.isDoubtful)
      return refuse("cannot tell what {0} on line {1} refers to",
                    name.token.text, lineOf(source, name.token));
    if (name.isDefinition && name.node != entity.definer &&
        name.node->parent == entity.definer->parent)
      return refuse("{0} is also defined on line {1}", name.token.text,
                    lineOf(source, name.token));
  }
  return Error::success();
}

/// The body of `#acme.x<...>` is the dialect's to read, and one token if it has
/// a `%` or `//`.
static Error checkIsNotHidden(const SourceText &source, const Entity &entity) {
  SyntaxTree::Place place = source.tree().placeAt(entity.token.begin);
  bool isLocal = entity.kind == Entity::Value || entity.kind == Entity::Label;
  std::optional<Token> hiding;
  source.forEachTokenWith(
      entity.token.text, isLocal ? place.range() : place.chunk->range,
      [&](Token token) {
        if (token.kind == Token::Alias && token.text.contains('<'))
          hiding = token;
      });
  if (!hiding)
    return Error::success();
  return refuse("cannot tell whether {0} on line {1} uses {2}",
                hiding->text.split('<').first, lineOf(source, *hiding),
                entity.token.text);
}

Expected<Entity> prepareRename(const SourceText &source, size_t offset) {
  std::optional<Entity> entity = entityAt(source, offset);
  if (!entity)
    return refuse("only values, labels, symbols and aliases can be renamed");
  if (!entity->definer)
    return refuse("cannot find the definition of {0}", entity->token.text);
  if (Error error = checkIsNotHidden(source, *entity))
    return error;
  if (entity->kind == Entity::Alias)
    return std::move(*entity);
  if (Error error = entity->kind == Entity::Symbol
                        ? checkSymbolIsSure(source, *entity)
                        : checkLocalIsSure(source, *entity))
    return error;
  return std::move(*entity);
}

static bool isBareIdentifier(StringRef name) {
  Token token = lexAt(name, 0);
  return token.isName() && token.is(name) &&
         (llvm::isAlpha(name.front()) || name.front() == '_');
}

/// Gives the name with its sigil. That of a symbol is `@` and what stands
/// between its quotes.
static Expected<std::string> checkSpelling(const Entity &entity,
                                           StringRef given) {
  char sigil = entity.kind == Entity::Symbol ? '@' : entity.token.text.front();
  StringRef name = given.trim();
  name.consume_front(StringRef(&sigil, 1));
  std::string whole = sigil + name.str();
  Token token = lexAt(whole, 0);
  if (entity.kind == Entity::Symbol) {
    bool isQuoted = name.starts_with("\"") && token.is(whole) &&
                    !token.isOpenString() && !name.contains('\\');
    if ((isQuoted && !token.unquoted().empty()) || isBareIdentifier(name))
      return "@" + token.unquoted().str();
    return refuse(
        "'{0}' is no symbol: start with a letter or _, and go on with "
        "letters, digits, _, $ and dots, or put it in quotes",
        given);
  }
  bool isAlias = entity.kind == Entity::Alias;
  if (name.empty() || !token.is(whole) ||
      name.find_first_of(isAlias ? "#<." : "#<") != StringRef::npos)
    return refuse("'{0}' is no name: use digits alone, or letters, digits and "
                  "{1} with no digit first",
                  given, isAlias ? "_$-" : "_$.-");
  return whole;
}

/// Whether the scope of `inner` has ended when `outer` is defined, so that MLIR
/// lets them share a name.
static bool endsBefore(const LocalName &inner, const LocalName &outer,
                       const Scopes &scopes) {
  // In an opaque op it would no longer be plain that the name is defined anew.
  if (inner.role == LocalName::Argument && inner.node->isUnknown)
    return false;
  return inner.scope.end <= outer.visibleRange().begin &&
         llvm::none_of(scopes.names(), [&](const LocalName &use) {
           return use.definition == outer.definition &&
                  use.role == LocalName::Use &&
                  use.token.begin < inner.scope.end;
         });
}

static std::optional<Token>
findLocalClash(const SourceText &source, const Entity &entity, StringRef name) {
  const Scopes &scopes = source.scopesAt(entity.token.begin);
  const LocalName &own = *scopes.nameAt(entity.definition.begin);
  for (const LocalName &other : scopes.names()) {
    if (other.token.group() != name)
      continue;
    bool clashes = false;
    if (other.role == LocalName::Use)
      clashes = !other.definition && own.scope.contains(other.token.begin);
    else if (own.role == LocalName::Label)
      clashes = other.scope == own.scope;
    else if (other.node == own.node && other.role == own.role)
      clashes = true;
    else if (other.scope.begin < own.scope.end &&
             own.scope.begin < other.scope.end)
      clashes =
          !endsBefore(other, own, scopes) && !endsBefore(own, other, scopes);
    if (clashes)
      return other.token;
  }
  return std::nullopt;
}

static std::optional<Token> findSymbolClash(const SourceText &source,
                                            const Entity &entity,
                                            StringRef name) {
  const SyntaxChunk &chunk = *source.tree().placeAt(entity.token.begin).chunk;
  const Symbols &symbols = source.symbolsAt(entity.token.begin);
  TextRange table = entity.definer->parent->range;
  // The new name would catch a reference that leaves the table or is undefined.
  for (const SymbolName &other : symbols.namesIn(chunk, name))
    if (other.definer
            ? other.definer->parent == entity.definer->parent ||
                  other.node->kind == SyntaxNode::Alias ||
                  other.node == entity.definer->parent ||
                  (!other.isQualified && table.contains(other.token.begin) &&
                   !table.contains(other.definer->range.begin))
            : table.contains(other.token.begin))
      return other.token;
  // A nearer table would catch one of ours.
  for (const SymbolName &own : symbols.namesIn(chunk, entity.token.unquoted()))
    if (const SyntaxNode *other = symbols.lookup(name, *own.node);
        other && own.definer == entity.definer &&
        table.contains(other->range.begin))
      return other->symbol();
  return findOtherSpelling(source, entity, name);
}

static std::optional<Token> findClash(const SourceText &source,
                                      const Entity &entity, StringRef name) {
  if (entity.kind == Entity::Symbol)
    return findSymbolClash(source, entity, name.drop_front());
  if (entity.kind != Entity::Alias)
    return findLocalClash(source, entity, name);
  std::optional<Token> clash;
  source.forEachTokenWith(
      name, source.tree().placeAt(entity.token.begin).chunk->range,
      [&](Token token) {
        if (!clash && token.is(name) && namesAlias(source.text(), token))
          clash = token;
      });
  return clash;
}

static std::string respell(Token token, StringRef name) {
  if (token.kind == Token::String)
    return ("\"" + name.drop_front() + "\"").str();
  if (token.kind == Token::Symbol && !isBareIdentifier(name.drop_front()))
    return ("@\"" + name.drop_front() + "\"").str();
  return name.str();
}

Expected<std::vector<TextEdit>> rename(const SourceText &source, size_t offset,
                                       StringRef newName) {
  Expected<Entity> entity = prepareRename(source, offset);
  if (!entity)
    return entity.takeError();
  Expected<std::string> name = checkSpelling(*entity, newName);
  if (!name)
    return name.takeError();
  std::vector<TextEdit> edits;
  if (entity->kind == Entity::Symbol
          ? entity->token.unquoted() == name->substr(1)
          : entity->token.is(*name))
    return edits;
  if (std::optional<Token> clash = findClash(source, *entity, *name))
    return refuse("{0} is taken: see line {1}", *name, lineOf(source, *clash));
  for (Token token : entity->occurrences) {
    std::string text = respell(token, *name);
    // `%0to` is two tokens, but `%ito` is one.
    std::string joined = text + source.text().substr(token.end(), 1).str();
    edits.push_back(
        {token.range(), lexAt(joined, 0).is(text) ? text : text + " "});
  }
  return edits;
}

} // namespace mlir::assist
