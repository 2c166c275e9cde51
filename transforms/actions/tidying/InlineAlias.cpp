// Inline an alias.
//
//   !row = tensor<4xf32>
//   func.func @f(%a: !row) -> !row
// becomes
//   func.func @f(%a: tensor<4xf32>) -> tensor<4xf32>
//
// A use is replaced where the self-check sees how MLIR reads it, or where any
// parser takes the value for it. The definition goes once no use is left.

#include "transforms/actions/Action.h"
#include "transforms/actions/tidying/Aliasables.h"
#include "transforms/reading/OwnText.h"

namespace mlir::assist {

/// The one at the cursor, or else the first that the op uses for other things
/// than its location.
static StringRef choose(const Site &site) {
  const SyntaxNode *definition = aliasDefinitionAt(site);
  StringRef first = definition ? definition->name().text : "";
  for (const Aliasable &it : aliasablesAt(site)) {
    if (it.kind != Aliasable::Alias)
      continue;
    StringRef name = it.range.in(site.unit->document());
    if (site.cursor && it.range.begin <= *site.cursor &&
        *site.cursor <= it.range.end)
      return name;
    if (first.empty() && it.context != Aliasable::Location)
      first = name;
  }
  return first;
}

/// Takes out the definition's lines, but leaves its comments.
static TextEdit undefine(const Unit &unit, const SyntaxNode &alias) {
  StringRef document = unit.document();
  size_t first = unit.place().chunk->range.begin;
  size_t begin = std::max(first, lineStart(document, alias.range.begin));
  size_t end = lineEnd(document, alias.range.end);
  std::string comments;
  for (StringRef comment : commentsIn(alias.text()))
    comments += (comment + unit.lineBreak()).str();
  if (Token next = lexAt(document, alias.range.end); next && next.begin < end)
    return {{alias.range.begin, next.begin}, comments};
  if (lexAt(document, begin).begin != alias.range.begin)
    return {alias.range, comments};

  auto pastBreak = [&](size_t at) {
    return std::min(document.size(),
                    at + 1 + document.substr(at).starts_with("\r\n"));
  };
  end = pastBreak(end);
  // Two blank lines would meet, or one would open the chunk.
  StringRef above = document.slice(first, begin);
  above.consume_back("\n");
  above.consume_back("\r");
  if (comments.empty() && lineEnd(document, end) == end &&
      (above.empty() || hasLineBreak(above.take_back())))
    end = pastBreak(end);
  return {{begin, end}, comments};
}

/// Where the last of the aliases that `value` uses is defined. Only a whole
/// location may be defined below its use.
static size_t endOfNeededAliases(const SyntaxChunk &chunk, StringRef value) {
  size_t end = 0;
  forEachTokenIn(value, {0, value.size()}, [&](Token token) {
    if (token.kind == Token::Alias)
      if (const SyntaxNode *needed = chunk.aliasNamed(token.text))
        end = std::max(end, needed->range.end);
  });
  return end;
}

/// On one line, unless it has a dialect's body, which MLIR may keep as a
/// string.
static std::string textToInline(StringRef value) {
  bool hasBody = false;
  forEachTokenIn(value, {0, value.size()}, [&](Token token) {
    hasBody |= token.kind == Token::Alias &&
               value.substr(token.end()).starts_with("<");
  });
  return hasBody && commentsIn(value).empty() ? value.str() : onOneLine(value);
}

static llvm::Expected<Respelling> inlineAlias(const Unit &unit,
                                              const SyntaxNode &alias) {
  StringRef document = unit.document(), name = alias.name().text;
  std::string value = textToInline(alias.aliasValue().in(document));
  StringRef location;
  if (lexAt(value, 0).is("loc"))
    location = StringRef(value).split('(').second.drop_back();
  size_t earliest = endOfNeededAliases(*unit.place().chunk, value);

  Respelling result;
  ReadableCode readable(unit);
  size_t left = 0;
  for (const Aliasable &it : aliasablesIn(unit)) {
    StringRef text = it.range.in(document);
    // A body that has `%` or `//` is one token.
    if (it.kind == Aliasable::Named && lexAt(text, 0).text.contains('<'))
      left += lexAt(text, 0).text.contains(name);
    if (it.kind != Aliasable::Alias || text != name)
      continue;
    bool isLocation = it.context == Aliasable::Location;
    if (it.range.begin < earliest ||
        (isLocation ? location.empty()
                    : !readsAlikeAnywhere(it, value) && !readable.holds(it)))
      ++left;
    else if (isLocation)
      result.edits.push_back({it.range, location.str()});
    // A function type would read as a list of results.
    else if (it.before.is("->") && value.starts_with('('))
      result.edits.push_back({it.range, "(" + value + ")"});
    else
      result.edits.push_back({it.range, value});
  }
  if (left && result.edits.empty())
    return refuse("the value of {0} is not known to be valid where it is used",
                  name);
  result.summary = llvm::formatv("Inlined {0} in {1}", name,
                                 counted(result.edits.size(), "place"));
  if (left) {
    result.summary += ", and left it in " + counted(left, "place") +
                      " where its value may not be valid";
    return result;
  }
  result.edits.push_back(undefine(unit, alias));
  std::ranges::sort(result.edits, {},
                    [](const TextEdit &edit) { return edit.range.begin; });
  return result;
}

static llvm::Expected<Plan> plan(const Site &site, const Options &options) {
  const SyntaxChunk &chunk = *site.unit->place().chunk;
  std::string name =
      options.has("name") ? options.string("name") : choose(site).str();
  if (name.empty())
    return refuse("there is no alias here");
  const SyntaxNode *alias = nullptr;
  for (const char *sigil : {"", "#", "!"})
    if (!alias)
      alias = chunk.aliasNamed(sigil + name);
  if (!alias)
    return refuse("this chunk defines no alias {0}", name);
  name = alias->name().text;
  return Plan{.title = "Inline alias (" + name + ")",
              .respell = [=] { return inlineAlias(*site.unit, *alias); },
              .subject = name};
}

Action inlineAliasAction() {
  return {
      .id = "inline-alias",
      .title = "Inline alias",
      .description =
          "Writes the value of the alias at the cursor, or else of the op's "
          "first, in place of all its uses in the `// -----` chunk, and "
          "removes "
          "the definition. A use in the body of an unknown dialect's type or "
          "attribute stays, as does one that an unknown op might read "
          "otherwise, and the definition stays with it.",
      .cursor = "an alias",
      .refusals = "No use can be replaced, or an op's syntax would read the "
                  "value differently.",
      .options = {{.name = "name",
                   .type = OptionSpec::String,
                   .description = "The alias, if not the one at the cursor"}},
      .worksOn = [](Operation *) { return true; },
      .presets = [](Operation *) { return presetIf(true); },
      .plan = plan,
      .kind = Action::Kind::Inline,
      .respells = true};
}

} // namespace mlir::assist
