#include "transforms/reducing/Specimen.h"
#include "transforms/editing/Entity.h"
#include "transforms/reducing/WrittenTypes.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

TextRange signatureOf(const SyntaxNode &function) {
  Token symbol = function.isFunction ? function.symbol() : Token();
  if (symbol.kind != Token::Symbol)
    return {};
  size_t start = function.range.begin;
  Token open = lexCodeAt(function.text(), symbol.end() - start);
  if (!open.is("("))
    return {};
  return {start + open.begin, start + skipBrackets(function.text(), open)};
}

Specimen::Specimen(const KnowsDialect &knows, std::string text)
    : source(knows, std::move(text)) {
  for (const SyntaxChunk &chunk : source.tree().chunks()) {
    addLevels(chunk, 0);
    findUses(chunk);
  }
}

void Specimen::addLevels(const SyntaxNode &owner, size_t level) {
  for (const SyntaxRegion &region : owner.regions()) {
    for (const SyntaxNode &node : region.nodes()) {
      levels.resize(std::max(levels.size(), level + 1));
      levels[level].push_back(&node);
      addLevels(node, level + 1);
    }
  }
}

void Specimen::findUses(const SyntaxChunk &chunk) {
  const Scopes &locals = scopes.emplace_back(chunk);
  for (const LocalName &name : locals.names()) {
    if (name.role != LocalName::Use || !name.definition)
      continue;
    Definition &definition = definitions[*name.definition];
    definition.local = locals.nameAt(*name.definition);
    definition.uses.push_back(name.token);
  }
  for (const SymbolName &name : Symbols(chunk).namesIn(chunk))
    if (name.definer && !name.isDefinition)
      definitions[name.definer->symbol().begin].uses.push_back(name.token);
  if (chunk.aliases.empty())
    return;
  chunk.forEachToken([&](Token token, const SyntaxNode &) {
    if (!namesAlias(source.text(), token))
      return;
    if (const SyntaxNode *alias = chunk.aliasNamed(token.text);
        alias && alias->range.begin != token.begin)
      definitions[alias->range.begin].uses.push_back(token);
  });
}

ArrayRef<Token> Specimen::usesOf(size_t offset) const {
  auto found = definitions.find(offset);
  return found == definitions.end() ? ArrayRef<Token>() : found->second.uses;
}

/// Sorts `edits`, and joins those that overlap.
static void join(std::vector<TextEdit> &edits) {
  llvm::sort(edits, [](const TextEdit &a, const TextEdit &b) {
    return std::tuple(a.range.begin, !a.range.empty(), b.range.end,
                      StringRef(a.text)) <
           std::tuple(b.range.begin, !b.range.empty(), a.range.end,
                      StringRef(b.text));
  });
  std::vector<TextEdit> joined;
  for (TextEdit &edit : edits) {
    if (joined.empty() || joined.back().range.end <= edit.range.begin)
      joined.push_back(std::move(edit));
    else
      joined.back().range.end =
          std::max(joined.back().range.end, edit.range.end);
  }
  edits = std::move(joined);
}

static bool isCut(ArrayRef<TextEdit> edits, size_t offset) {
  const TextEdit *next = llvm::partition_point(
      edits, [&](const TextEdit &edit) { return edit.range.end <= offset; });
  return next != edits.end() && next->range.contains(offset);
}

bool Specimen::makeArguments(const LocalName &value, ArrayRef<Token> uses,
                             Arguments &arguments,
                             std::vector<TextEdit> &edits) const {
  const SyntaxNode *function =
      source.tree().placeAt(value.token.begin).function;
  if (value.token.kind != Token::Value || !function || function == value.node ||
      signatureOf(*function).empty())
    return false;
  SmallVector<StringRef> types = likelyTypesOf(value);
  for (Token use : uses) {
    unsigned number = 0;
    use.text.split('#').second.getAsInteger(10, number);
    if (number >= types.size())
      return false;
    std::string name = value.token.text.str();
    // An argument cannot be a group, and `%0_1` is no name.
    if (types.size() > 1) {
      name.insert(1, name.size() > 1 && llvm::isDigit(name[1]), '_');
      name += "_" + llvm::utostr(number);
      edits.push_back({use.range(), name});
    }
    std::string argument = name + ": " + types[number].str();
    if (!llvm::is_contained(arguments[function], argument))
      arguments[function].push_back(std::move(argument));
  }
  return true;
}

/// Adds to the joined `edits` what keeps each name defined, if it can.
bool Specimen::defineOrphans(std::vector<TextEdit> &edits) const {
  Arguments arguments;
  std::vector<TextEdit> added;
  for (const TextEdit &edit : edits) {
    for (const auto &[offset, definition] :
         llvm::make_range(definitions.lower_bound(edit.range.begin),
                          definitions.lower_bound(edit.range.end))) {
      SmallVector<Token> orphans(
          llvm::make_filter_range(definition.uses, [&](Token use) {
            return !isCut(edits, use.begin);
          }));
      if (!orphans.empty() &&
          (!definition.local ||
           !makeArguments(*definition.local, orphans, arguments, added)))
        return false;
    }
  }
  for (const auto &[function, list] : arguments) {
    TextRange signature = signatureOf(*function);
    bool isFirst = lexCodeAt(source.text(), signature.begin + 1).is(")");
    added.push_back({{signature.end - 1, signature.end - 1},
                     (isFirst ? "" : ", ") + llvm::join(list, ", ")});
  }
  llvm::append_range(edits, added);
  join(edits);
  return true;
}

/// An element of a list is cut with the comma before it. That of the second
/// remains if the first is cut, so the first's cut grows to take it.
static void takeLeadingCommas(StringRef text, std::vector<TextEdit> &edits) {
  bool startsList = false;
  for (auto [i, edit] : llvm::enumerate(edits)) {
    if (i == 0 || edits[i - 1].range.end != edit.range.begin)
      startsList = !edit.range.in(text).starts_with(",") &&
                   lexAt(text, edit.range.begin).begin == edit.range.begin;
    Token next = lexCodeAt(text, edit.range.end);
    if (startsList && edit.text.empty() && next.is(",") &&
        next.begin == edit.range.end && !isCut(edits, next.begin))
      edit.range.end = lexAt(text, next.end()).begin;
  }
  join(edits);
}

std::optional<std::string> Specimen::without(ArrayRef<Cut> cuts,
                                             bool keepsNamesDefined) const {
  std::vector<TextEdit> edits;
  for (const Cut &cut : cuts)
    llvm::append_range(edits, cut);
  join(edits);
  takeLeadingCommas(source.text(), edits);
  if (keepsNamesDefined && !defineOrphans(edits))
    return std::nullopt;
  return applyEdits(source.text(), edits);
}

} // namespace mlir::assist
