#include "transforms/actions/tidying/Aliasables.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/OwnText.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

static bool isTypeKeyword(StringRef word) {
  return llvm::is_contained({"tensor", "memref", "vector", "complex", "tuple"},
                            word);
}

/// These end at their `>`, with no type after it.
static bool isAttributeKeyword(StringRef word) {
  return llvm::is_contained({"affine_map", "affine_set", "strided", "array"},
                            word);
}

static bool isScalarType(StringRef word) {
  static const llvm::Regex pattern(
      "^(index|[su]?i[0-9]+|bf16|tf32|f(16|32|64|80|128|[468]E[0-9A-Z]+))$");
  return word.find_first_of("isubtf") == 0 && pattern.match(word);
}

namespace {

class Scanner {
public:
  explicit Scanner(const Unit &unit) : unit(unit) {}

  void scan(TextRange range, Aliasable::Context context, bool isInType = false);

  std::vector<Aliasable> found;

private:
  const Unit &unit;
};

/// The end of `first`, with its `<...>` if it has one.
size_t endOfType(StringRef text, Token first) {
  return text.substr(first.end()).starts_with("<")
             ? skipBrackets(text, lexAt(text, first.end()))
             : first.end();
}

void Scanner::scan(TextRange range, Aliasable::Context context, bool isInType) {
  StringRef text = unit.document().take_front(range.end);
  Token before;
  for (Token token = lexCodeAt(text, range.begin); token;) {
    size_t begin = token.begin, end = token.end();
    auto add = [&](Aliasable::Kind kind, size_t upTo, bool isType) {
      found.push_back({{begin, upTo},
                       kind,
                       context,
                       isType,
                       before,
                       lexCodeAt(unit.document(), upTo),
                       isInType});
    };
    auto scanBody = [&](Aliasable::Context inner, bool isOfType) {
      scan({token.end(), end},
           context == Aliasable::UnknownBody ? context : inner, isOfType);
    };
    StringRef word = token.kind == Token::Word ? token.text : "";
    if (isInType)
      word = word.ltrim("0123456789x");
    Token next = lexCodeAt(text, end);

    if (token.kind == Token::Alias) {
      StringRef dialect = dialectOf(text, token);
      if (!dialect.empty())
        end = endOfType(text, token);
      add(dialect.empty() ? Aliasable::Alias : Aliasable::Named, end,
          token.text.starts_with("!"));
      scanBody(unit.contexts().knows(dialect) ? context
                                              : Aliasable::UnknownBody,
               false);
    } else if (word == "loc" && next.is("(")) {
      end = skipBrackets(text, next);
      scanBody(Aliasable::Location, false);
    } else if (context == Aliasable::Location) {
      // The metadata of a fused location is an ordinary attribute.
      if (word == "fused" && next.is("<")) {
        end = skipBrackets(text, next);
        scanBody(Aliasable::Code, false);
      }
    } else if (next.is("<") &&
               (isTypeKeyword(word) || isAttributeKeyword(word))) {
      begin = end - word.size();
      end = skipBrackets(text, next);
      add(Aliasable::Named, end, isTypeKeyword(word));
      if (isTypeKeyword(word))
        scanBody(context, true);
      else if (word == "array")
        end = next.end();
    } else if (token.kind == Token::Literal ||
               (word == "dense" && next.is("<"))) {
      end = endOfType(text, token);
      if (Token colon = lexCodeAt(text, end); colon.is(":"))
        add(Aliasable::Named, endOfType(text, lexCodeAt(text, colon.end())),
            false);
    } else if (isScalarType(word) && !next.is("=") &&
               !(before.is("array") && next.is(":"))) {
      begin = end - word.size();
      add(Aliasable::Scalar, end, true);
    } else if (before.is("=") && (token.is("[") || token.is("{"))) {
      size_t close = skipBrackets(text, token);
      if (Token after = lexCodeAt(text, close); after.is(",") || after.is("}"))
        add(Aliasable::Group, close, false);
    }
    before = token;
    token = lexCodeAt(text, end);
  }
}

} // namespace

const SyntaxNode *aliasDefinitionAt(const Site &site) {
  if (!site.cursor)
    return nullptr;
  const SyntaxNode &node = site.unit->place().tree->nodeAt(*site.cursor);
  return node.kind == SyntaxNode::Alias ? &node : nullptr;
}

std::vector<Aliasable> aliasablesAt(const Site &site) {
  Scanner scanner(*site.unit);
  if (const SyntaxNode *alias = aliasDefinitionAt(site))
    scanner.scan(alias->aliasValue(), Aliasable::Code);
  else
    for (TextRange range : ownRangesOf(*site.unit, *originOf(site.op)))
      scanner.scan(range,
                   isOpaque(site) ? Aliasable::UnknownOp : Aliasable::Code);
  return std::move(scanner.found);
}

static bool hasKnownSyntax(const Unit &unit, const SyntaxNode &node) {
  if (node.kind != SyntaxNode::Op)
    return node.kind != SyntaxNode::Stray;
  if (node.name().kind == Token::String)
    return true;
  StringRef dialect = dialectOf(unit.document(), node.name());
  return dialect.empty() ? hasKnownSyntax(unit, *node.parent)
                         : unit.contexts().knows(dialect);
}

std::vector<Aliasable> aliasablesIn(const Unit &unit) {
  Scanner scanner(unit);
  unit.place().chunk->walk([&](const SyntaxNode &node) {
    if (node.kind == SyntaxNode::Alias)
      return scanner.scan(node.aliasValue(), Aliasable::Code);
    if (node.kind == SyntaxNode::Chunk || node.kind == SyntaxNode::Resources)
      return;
    auto context =
        hasKnownSyntax(unit, node) ? Aliasable::Code : Aliasable::UnknownOp;
    size_t done = node.range.begin;
    for (const SyntaxRegion &region : node.regions()) {
      scanner.scan({done, region.range.begin}, context);
      done = region.range.end;
    }
    scanner.scan({done, node.range.end}, context);
  });
  std::ranges::sort(scanner.found, {},
                    [](const Aliasable &it) { return it.range.begin; });
  return std::move(scanner.found);
}

bool ReadableCode::holds(const Aliasable &it) {
  if (it.context != Aliasable::Code)
    return false;
  const SyntaxTree &tree = *unit.place().tree;
  if (tree.nodeAt(it.range.begin).kind == SyntaxNode::Alias)
    return true;
  SyntaxTree::Place place = tree.placeAt(it.range.begin);
  auto [verdict, isNew] = verdicts.try_emplace(place.function, true);
  if (isNew && place.function != unit.place().function)
    verdict->second = !llvm::errorToBool(
        Unit::parse(unit.contexts(), unit.document(), place).takeError());
  return verdict->second;
}

bool readsAlikeAnywhere(const Aliasable &it, StringRef text) {
  if (it.context == Aliasable::UnknownBody)
    return false;
  Token first = lexCodeAt(text, 0);
  if (it.isType)
    return first.kind == Token::Alias || isTypeKeyword(first.text) ||
           (isScalarType(first.text) &&
            (it.kind == Aliasable::Alias || it.isInType || it.before.is(":") ||
             it.before.is("->")));
  // An alias is read by `parseAttribute`, and there these tokens end a value.
  if (it.kind == Aliasable::Alias &&
      (it.isInType ||
       (it.before.is("=") && (it.after.is(",") || it.after.is("}")))))
    return true;
  // A dialect's attribute takes a type after it, but an alias does not.
  return isAttributeKeyword(first.text) ||
         (first.kind == Token::Alias && !it.after.is(":"));
}

std::string onOneLine(StringRef text) {
  std::string line;
  Token before;
  forEachTokenIn(text, {0, text.size()}, [&](Token token) {
    StringRef gap = text.slice(before.end(), token.begin);
    if (before && !hasLineBreak(gap))
      line += gap;
    else if (before && !before.opens() && !token.closes())
      line += ' ';
    line += token.text;
    before = token;
  });
  return line;
}

std::string abridged(StringRef text) {
  constexpr size_t kLongest = 48;
  std::string line = onOneLine(takeWholeCharacters(text, 8 * kLongest));
  return line.size() <= kLongest
             ? line
             : takeWholeCharacters(line, kLongest).str() + "…";
}

} // namespace mlir::assist
