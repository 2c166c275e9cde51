#include "transforms/editing/Candidates.h"
#include "transforms/editing/Entity.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

/// The line at `offset`, from the start of its code.
static StringRef lineAround(StringRef text, size_t offset) {
  constexpr size_t kRoom = 120;
  size_t from = offset - std::min(offset, kRoom);
  size_t begin = from + lineStart(text.substr(from), offset - from);
  // A long line would not show the name.
  if (begin == from && from > 0)
    begin = offset;
  StringRef line = takeWholeCharacters(text.substr(begin), 2 * kRoom);
  return line.take_front(lineEnd(line, 0)).trim();
}

/// Whether its ops may use what is defined below them.
static bool mayBeGraph(const SyntaxNode &owner) {
  return owner.isUnknown || owner.isModule || !owner.parent;
}

std::vector<Candidate> valuesAt(const SourceText &source, size_t offset) {
  constexpr unsigned kMostResults = 64;
  const Scopes &scopes = source.scopesAt(offset);
  const SyntaxNode *function = source.tree().placeAt(offset).function;
  std::vector<const LocalName *> above, below;
  for (const LocalName &name : scopes.names()) {
    if (name.token.kind != Token::Value || name.role == LocalName::Use ||
        name.token.range().contains(offset) ||
        !(name.scope.begin < offset && offset <= name.scope.end))
      continue;
    // A known function sees nothing from outside.
    if (function && !function->isUnknown &&
        !function->range.contains(name.token.begin))
      continue;
    if (name.visibleRange().begin < offset)
      above.push_back(&name);
    else if (name.token.begin > offset && mayBeGraph(*name.node->parent))
      below.push_back(&name);
  }
  std::ranges::reverse(above);

  std::vector<Candidate> found;
  for (const LocalName *name : llvm::concat<const LocalName *>(above, below)) {
    StringRef detail = lineAround(source.text(), name->token.begin);
    unsigned count = 1;
    if (name->role == LocalName::Result)
      for (const SyntaxNode::Result &group : name->node->results())
        if (group.name.begin == name->token.begin)
          count = std::min(group.count, kMostResults);
    for (unsigned number = 0; number < count; ++number)
      found.push_back({name->token.text.str() +
                           (count > 1 ? "#" + std::to_string(number) : ""),
                       Candidate::Value, detail});
  }
  return found;
}

std::vector<Candidate> labelsAt(const SourceText &source, size_t offset) {
  const SyntaxNode *op = &source.tree().nodeAt(offset);
  auto isEntry = [&](const LocalName &label) {
    return lexCodeAt(source.text(), label.scope.begin + 1).begin ==
           label.token.begin;
  };
  std::vector<Candidate> found;
  for (const LocalName &name : source.scopesAt(offset).names())
    if (name.role == LocalName::Label && name.node->parent == op->parent &&
        name.scope.contains(offset) && name.node != op && !isEntry(name))
      found.push_back({name.token.text.str(), Candidate::Label,
                       lineAround(source.text(), name.token.begin)});
  return found;
}

std::vector<Candidate> symbolsAt(const SourceText &source, size_t offset) {
  const SyntaxNode &op = source.tree().nodeAt(offset), *table = op.parent;
  bool isNested = source.text().take_front(offset).ends_with("::");
  if (isNested && offset > 2) {
    std::optional<Entity> outer = entityAt(source, offset - 3);
    table = outer ? outer->definer : nullptr;
  }
  const Symbols &symbols = source.symbolsAt(offset);
  std::vector<Candidate> found;
  // No upstream op looks beyond the nearest module.
  auto isLast = [&] { return isNested || (table->isModule && !op.isUnknown); };
  for (; table; table = isLast() ? nullptr : table->parent) {
    size_t first = found.size();
    std::vector<Token> names;
    for (const SyntaxNode *definer : symbols.definersIn(*table))
      if (Token name = definer->symbol(); name.begin != offset)
        names.push_back(name);
    std::ranges::sort(names, {}, [&](Token name) {
      return std::max(name.begin, offset) - std::min(name.begin, offset);
    });
    found.reserve(first + names.size());
    for (Token name : names) {
      std::string text = "@" + name.unquoted().str();
      if (name.kind == Token::Symbol)
        text = name.text;
      else if (!lexAt(text, 0).is(text))
        text = "@" + name.text.str();
      found.push_back({std::move(text), Candidate::Symbol,
                       lineAround(source.text(), name.begin)});
    }
  }
  return found;
}

std::vector<Candidate> aliasesAt(const SourceText &source, size_t offset,
                                 char sigil) {
  std::vector<Candidate> found;
  for (const SyntaxNode *alias : source.tree().placeAt(offset).chunk->aliases)
    if (alias->name().text.front() == sigil && !alias->range.contains(offset))
      found.push_back({alias->name().text.str(), Candidate::Alias,
                       lineAround(source.text(), alias->range.begin)});
  return found;
}

/// The rest of each name that starts with `prefix` and is of a dialect that
/// MLIR cannot complete. With no dialect in `prefix`, these are the dialects.
static std::vector<Candidate> usedNames(const SourceText &source,
                                        const CompletionSite &site,
                                        StringRef prefix) {
  // Every line has some dialect, so those are taken from near the cursor.
  constexpr size_t kNear = 128 << 10;
  StringRef text = source.text();
  size_t cursor = site.typed.end;
  bool hasDialect = prefix.ends_with("."), isOp = !site.sigil.size();
  TextRange range{0, text.size()};
  if (!hasDialect)
    range = {lineStart(text, cursor - std::min(cursor, kNear)),
             lineEnd(text, std::min(text.size(), cursor + kNear))};
  else if (StringRef dialect = prefix.ltrim("#!").drop_back();
           source.knows(dialect) && dialect != "transform")
    return {};

  std::vector<Candidate> found;
  llvm::StringSet<> seen;
  source.forEachTokenWith(hasDialect ? prefix : ".", range, [&](Token token) {
    StringRef name = token.unquoted().split('<').first;
    StringRef dialect = dialectOf(text, token);
    if (dialect.empty() || isOp == (token.kind == Token::Alias) ||
        (token.begin <= cursor && cursor <= token.end()) ||
        !name.consume_front(prefix) || (!hasDialect && source.knows(dialect)))
      return;
    if (!hasDialect)
      name = token.unquoted().split('.').first;
    if (name.empty() || seen.contains(name) ||
        (isOp && source.tree().nodeAt(token.begin).name().begin != token.begin))
      return;
    seen.insert(name);
    if (hasDialect)
      found.push_back({name.str(),
                       isOp ? Candidate::Op : Candidate::AttributeOrType,
                       lineAround(text, token.begin)});
    else
      found.push_back({name.str(), Candidate::Dialect});
  });
  return found;
}

std::vector<Candidate> candidatesAt(const SourceText &source,
                                    const CompletionSite &site) {
  size_t offset = site.typed.begin;
  if (site.sigil == "%")
    return valuesAt(source, offset);
  if (site.sigil == "^")
    return labelsAt(source, offset);
  if (site.sigil == "@")
    return symbolsAt(source, offset);
  if (site.sigil.empty())
    return site.mayBeOp ? usedNames(source, site, site.dialectPrefix)
                        : std::vector<Candidate>();
  std::vector<Candidate> found;
  if (site.dialectPrefix.empty())
    found = aliasesAt(source, offset, site.sigil.front());
  llvm::append_range(
      found, usedNames(source, site, (site.sigil + site.dialectPrefix).str()));
  return found;
}

bool matchesLoosely(StringRef name, StringRef typed) {
  for (char letter : name)
    if (!typed.empty() && llvm::toLower(letter) == llvm::toLower(typed.front()))
      typed = typed.drop_front();
  return typed.empty();
}

} // namespace mlir::assist
