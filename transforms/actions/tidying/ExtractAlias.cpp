// Extract an alias.
//
//   func.func @f(%a: tensor<4xf32>) -> tensor<4xf32>
// becomes
//   !row = tensor<4xf32>
//   func.func @f(%a: !row) -> !row
//
// An occurrence is replaced where the self-check sees how MLIR reads it, or
// where any parser takes an alias for it.

#include "transforms/actions/Action.h"
#include "transforms/actions/tidying/Aliasables.h"
#include "transforms/actions/tidying/Stems.h"
#include "transforms/reading/OwnText.h"
#include "transforms/writeback/CanonicalText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static bool canBecomeAlias(const Aliasable &it, StringRef document) {
  StringRef text = it.range.in(document);
  // The type after a dialect's attribute may be a part of it.
  bool mayGoOn = text.starts_with("#") && it.after.is(":");
  return it.kind != Aliasable::Alias && !mayGoOn && !text.contains('%') &&
         commentsIn(text).empty() &&
         (it.context == Aliasable::Code ||
          (it.context == Aliasable::UnknownOp && readsAlikeAnywhere(it, text)));
}

/// The innermost one at the cursor, or else the op's longest type or map.
static std::optional<Aliasable> choose(const Site &site) {
  StringRef document = site.unit->document();
  std::optional<Aliasable> atCursor, longest;
  for (const Aliasable &it : aliasablesAt(site)) {
    if (!canBecomeAlias(it, document))
      continue;
    bool endsShape = it.kind == Aliasable::Scalar && it.isInType;
    if (site.cursor && it.range.begin <= *site.cursor &&
        *site.cursor <= it.range.end && !endsShape)
      atCursor = it;
    if (it.kind == Aliasable::Named &&
        !it.range.in(document).starts_with("dense") &&
        (!longest || it.range.size() > longest->range.size()))
      longest = it;
  }
  return atCursor ? atCursor : longest;
}

static std::string wishFor(const Aliasable &it, StringRef document) {
  StringRef text = it.range.in(document);
  StringRef head = text.split('<').first.rtrim();
  if (it.kind == Aliasable::Scalar)
    return "element";
  if (it.kind == Aliasable::Group) {
    StringRef key = document.take_front(it.before.begin).rtrim();
    return asName(key.substr(key.find_last_of(" \t\r\n{,") + 1));
  }
  if (head.contains('.'))
    return asName(head.rsplit('.').second);
  if (head == "strided" || head == "dense")
    return head == "dense" ? "values" : "layout";
  if (head.consume_front("affine_") || !it.isType)
    return asName(head);
  std::string shape = text.split('<').second.split(',').first.str();
  llvm::replace(shape, '?', 'D');
  return asName(head.str() + "_" + shape);
}

static llvm::Expected<std::string>
nameFor(const Site &site, const Aliasable &it, const Options &options) {
  const SyntaxChunk &chunk = *site.unit->place().chunk;
  std::string sigil = it.isType ? "!" : "#";
  if (!options.has("name")) {
    std::string wish = wishFor(it, site.unit->document());
    std::string stem = sigil + (wish.empty() ? "alias" : wish), name = stem;
    for (unsigned suffix = 1; chunk.aliasNamed(name); ++suffix)
      name = stem + (llvm::isDigit(stem.back()) ? "_" : "") +
             std::to_string(suffix);
    return name;
  }
  std::string name = options.string("name");
  if (!name.starts_with(sigil))
    name = sigil + name;
  if (name.size() == 1 || !lexAt(name, 0).is(name) ||
      name.find_first_of(".<") != std::string::npos)
    return badRequest(
        "option \"name\" must be letters, digits and _$-, with or "
        "without {0} before them, not {1}",
        sigil, quote(options.string("name")));
  if (const SyntaxNode *taken = chunk.aliasNamed(name))
    return refuse("{0} is taken: see line {1}", name,
                  site.unit->place().tree->lineAt(taken->range.begin));
  return name;
}

/// Goes up from the line at `begin` past the comments on it, unless they are
/// the heading of the chunk.
static size_t aboveComments(StringRef document, size_t begin, size_t first) {
  for (size_t at = begin; at > first;) {
    size_t above =
        lineStart(document, at - 1 - document.take_front(at).ends_with("\r\n"));
    StringRef line = document.slice(above, at).ltrim(" \t");
    if (above >= first && (!line.starts_with("//") || line.contains("RUN:")))
      return at;
    at = above;
  }
  return begin;
}

/// Adds `definition` at the top level, as late as a use at `offset` allows.
static TextEdit define(const Unit &unit, size_t offset,
                       const std::string &definition) {
  StringRef document = unit.document();
  const SyntaxChunk &chunk = *unit.place().chunk;
  const SyntaxNode *user = nullptr, *previous = nullptr;
  for (const SyntaxNode &node : chunk.regions().front().nodes())
    if (node.range.begin <= offset)
      previous = std::exchange(user, &node);
  std::string lineBreak = unit.lineBreak().str();
  size_t at =
      std::max(chunk.range.begin, lineStart(document, user->range.begin));
  if (lexAt(document, at).begin != user->range.begin) {
    at = user->range.begin;
    return {{at, at}, definition + lineBreak};
  }
  if (previous && previous->kind == SyntaxNode::Alias) {
    at = lineEnd(document, previous->range.end);
    return {{at, at}, lineBreak + definition};
  }
  at = aboveComments(document, at, chunk.range.begin);
  return {{at, at},
          definition + lineBreak +
              (user->kind == SyntaxNode::Alias ? "" : lineBreak)};
}

/// To MLIR, the body of an unknown dialect's type or attribute is a string.
static bool mentionsUnknownDialect(const Unit &unit, StringRef text) {
  bool found = false;
  forEachTokenIn(text, {0, text.size()}, [&](Token token) {
    StringRef dialect =
        token.kind == Token::Alias ? dialectOf(text, token) : "";
    found |= !dialect.empty() && !unit.contexts().knows(dialect);
  });
  return found;
}

/// With `mayReuse`, an alias that has this value already serves in place of a
/// new one.
static llvm::Expected<Respelling> extract(const Unit &unit,
                                          const Aliasable &chosen,
                                          std::string name, bool mayReuse) {
  StringRef document = unit.document(), text = chosen.range.in(document);
  const SyntaxChunk &chunk = *unit.place().chunk;
  AliasExpansions aliases = expandAliases(document, chunk);
  std::string key = canonicalText(text, aliases);
  bool isOpaque = mentionsUnknownDialect(unit, text);
  auto isEqual = [&](StringRef other) {
    return other == text || (!isOpaque && other.front() == text.front() &&
                             canonicalText(other, aliases) == key &&
                             !mentionsUnknownDialect(unit, other));
  };

  const SyntaxNode *reused = nullptr;
  DenseSet<size_t> wholeValues;
  for (const SyntaxNode *alias : chunk.aliases) {
    TextRange value = alias->aliasValue();
    if (value.empty() || !isEqual(value.in(document)))
      continue;
    wholeValues.insert(value.begin);
    if (mayReuse && !reused && value.begin <= chosen.range.begin) {
      reused = alias;
      name = alias->name().text;
    }
  }

  Respelling result;
  ReadableCode readable(unit);
  size_t done = reused ? reused->range.end : 0;
  std::string value;
  for (const Aliasable &it : aliasablesIn(unit)) {
    StringRef other = it.range.in(document);
    if (it.range.begin < done || wholeValues.contains(it.range.begin) ||
        it.isType != chosen.isType || !isEqual(other) ||
        !canBecomeAlias(it, document) ||
        !(readsAlikeAnywhere(it, other) || readable.holds(it)))
      continue;
    // The first is sure to use only aliases that are defined above it.
    if (value.empty())
      value = isOpaque ? other.str() : onOneLine(other);
    std::string joined = name + document.substr(it.range.end, 1).str();
    result.edits.push_back(
        {it.range, lexAt(joined, 0).is(name) ? name : name + " "});
    done = it.range.end;
  }
  if (result.edits.empty())
    return refuse("{0} is written out nowhere else", abridged(text));
  result.summary =
      llvm::formatv("{0} stands for {1} in {2}", name, abridged(text),
                    counted(result.edits.size(), "place"));
  if (!reused)
    result.edits.insert(
        result.edits.begin(),
        define(unit, result.edits.front().range.begin, name + " = " + value));
  return result;
}

static llvm::Expected<Plan> plan(const Site &site, const Options &options) {
  std::optional<Aliasable> chosen = choose(site);
  if (!chosen)
    return refuse("there is no type or attribute here that an alias can stand "
                  "for");
  StringRef text = chosen->range.in(site.unit->document());
  if (const SyntaxNode *alias = aliasDefinitionAt(site);
      alias && alias->aliasValue() == chosen->range)
    return refuse("{0} already stands for this", alias->name().text);
  llvm::Expected<std::string> name = nameFor(site, *chosen, options);
  if (!name)
    return name.takeError();
  return Plan{.title = "Extract alias (" + abridged(text) + ")",
              .respell =
                  [=, name = *name, mayReuse = !options.has("name")] {
                    return extract(*site.unit, *chosen, name, mayReuse);
                  },
              .subject = text.str()};
}

Action extractAliasAction() {
  return {
      .id = "extract-alias",
      .title = "Extract alias",
      .description =
          "Defines an alias for the type or attribute at the cursor, or else "
          "for the op's longest type or map, and uses it for all equal ones in "
          "the `// -----` chunk. Without a `name`, an alias above that has "
          "this value is used instead. It leaves those that hold a comment or "
          "stand in the body of an unknown dialect's type or attribute, and in "
          "unknown ops those that need not be read as a type or attribute.",
      .cursor = "a type or attribute",
      .refusals = "The name is taken, or an op's syntax takes no alias there.",
      .options = {{.name = "name",
                   .type = OptionSpec::String,
                   .description = "The alias's name, with or without its sigil",
                   .prompt = true}},
      .worksOn = [](Operation *) { return true; },
      .presets = [](Operation *) { return presetIf(true); },
      .plan = plan,
      .kind = Action::Kind::Extract,
      .respells = true};
}

} // namespace mlir::assist
