#include "transforms/updating/OldChecks.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

bool isInComment(StringRef text, size_t offset) {
  Token token = lexAt(text, lineStart(text, offset));
  while (token && token.end() <= offset)
    token = lexAt(text, token.end());
  return token.kind == Token::Comment;
}

void readAlias(StringRef text, OldCheck &check) {
  StringRef pattern = check.directive.pattern.in(text);
  SmallVector<PatternBlock> blocks = blocksOf(text, check.directive);
  if (blocks.empty() || blocks[0].variables.size() != 1 ||
      blocks[0].range.begin > check.directive.pattern.begin + 1)
    return;
  StringRef regex = blocks[0].regex.in(text),
            rest = text.slice(blocks[0].range.end, check.directive.pattern.end);
  if (rest.ltrim().starts_with("=") &&
      (pattern.starts_with("#") || pattern.starts_with("!") ||
       regex.starts_with("#") || regex.starts_with("!") ||
       rest.ltrim("= ").starts_with("affine_"))) {
    check.alias = blocks[0].variables[0].name.in(text);
    // A variable that holds the sigil cannot stand in for one that does not.
    if (!pattern.starts_with("["))
      check.aliasValue = withoutBlanks(rest);
  }
}

bool continuesAlias(StringRef text, const OldCheck &before,
                    const Directive &directive) {
  StringRef last = before.directive.pattern.in(text).take_back(),
            first = directive.pattern.in(text).take_front();
  return !before.alias.empty() && directive.kind == Directive::Next &&
         (StringRef("([<{,").contains(last) ||
          StringRef(")]>}").contains(first));
}

/// The symbol whose definition a directive looks for, as `CHECK: func @f` does
/// and `CHECK: call @f` does not.
StringRef symbolDefinedBy(StringRef text, const Directive &directive) {
  if (directive.kind == Directive::Next || directive.kind == Directive::Same)
    return "";
  StringRef pattern = directive.pattern.in(text);
  if (auto [before, name] = pattern.split("sym_name = \""); !name.empty())
    return name.split('"').first;
  auto [before, rest] = pattern.split('@');
  if (rest.empty() && directive.kind == Directive::Label)
    return lexAt(pattern, pattern.rfind(' ') + 1).unquoted();
  bool defines = directive.kind == Directive::Label || before.empty() ||
                 (!before.contains("call") && !before.contains("launch") &&
                  !before.contains('=') &&
                  (before.contains("func") || before.contains("module") ||
                   before.contains("global ")));
  return defines ? lexAt(pattern, before.size()).unquoted() : "";
}

class OwnerFinder {
public:
  OwnerFinder(const SyntaxTree &source, const Printed &printed)
      : source(source), text(source.text()), printed(printed) {
    for (const SyntaxChunk &chunk : source.chunks())
      llvm::append_range(functions, labelledOpsIn(chunk));
    for (const SyntaxNode *function : functions)
      byName[function->symbol().unquoted()].push_back(function);
  }

  /// Takes the directives in order.
  const SyntaxNode *ownerOf(const OldCheck &check);

private:
  const SyntaxNode *findOwner(const OldCheck &check);
  bool isAboutOuterLine(const Directive &directive) const;
  size_t chunkOf(const SyntaxNode *function) const {
    return source.placeAt(function->range.begin).chunk->index;
  }
  const SyntaxNode *functionNamed(StringRef name, const OldCheck &check) const;
  /// Whether no line between the two offsets is blank.
  bool areJoined(size_t begin, size_t end) const;

  const SyntaxTree &source;
  StringRef text;
  const Printed &printed;
  std::vector<const SyntaxNode *> functions;
  llvm::StringMap<SmallVector<const SyntaxNode *, 1>> byName;
  /// What the last directive was about, and the function and chunk it was near.
  const SyntaxNode *current = nullptr;
  std::optional<std::pair<const SyntaxNode *, size_t>> lastGap;
  /// The function whose directives have not yet closed its body, and the braces
  /// that they have left open.
  const SyntaxNode *unfinished = nullptr;
  ptrdiff_t depth = 0;
};

bool OwnerFinder::areJoined(size_t begin, size_t end) const {
  const LineIndex &lines = source.lines();
  for (size_t line = lines.lineAt(begin) + 1, last = lines.lineAt(end);
       line < last; ++line)
    if (text.slice(lines.startOf(line), lines.startOf(line + 1)).trim().empty())
      return false;
  return true;
}

const SyntaxNode *OwnerFinder::functionNamed(StringRef name,
                                             const OldCheck &check) const {
  auto named = byName.find(name);
  if (name.empty() || named == byName.end())
    return nullptr;
  const SyntaxNode *best = nullptr;
  for (const SyntaxNode *function : named->second)
    if (chunkOf(function) == check.chunk &&
        (!best || best->range.end < check.directive.tag.begin))
      best = function;
  // Elsewhere, the same name may be that of a function that a pass adds.
  bool isAtEnd = check.directive.tag.begin > functions.back()->range.end;
  return !best && isAtEnd && named->second.size() == 1 &&
                 check.directive.kind == Directive::Label
             ? named->second.front()
             : best;
}

bool OwnerFinder::isAboutOuterLine(const Directive &directive) const {
  StringRef lead = leadOf(directive.pattern.in(text));
  return directive.kind != Directive::Same &&
         printed.outerLeads.contains(lead) &&
         (!unfinished || !printed.innerLeads.contains(lead));
}

const SyntaxNode *OwnerFinder::ownerOf(const OldCheck &check) {
  const SyntaxNode *owner = findOwner(check);
  if (owner != unfinished)
    depth = 0;
  StringRef pattern = check.directive.pattern.in(text);
  depth += ptrdiff_t(pattern.count('{')) - ptrdiff_t(pattern.count('}'));
  bool finishes = owner && depth == 0 &&
                  (pattern.starts_with("}") || owner->regions().empty());
  unfinished = finishes ? nullptr : owner;
  return owner;
}

const SyntaxNode *OwnerFinder::findOwner(const OldCheck &check) {
  size_t offset = check.directive.tag.begin;
  auto ahead = llvm::partition_point(functions, [&](const SyntaxNode *it) {
    return it->range.end <= lineStart(text, offset);
  });
  const SyntaxNode *next = ahead == functions.end() ? nullptr : *ahead;
  const SyntaxNode *previous = ahead == functions.begin() ? nullptr : ahead[-1];
  if (!check.alias.empty())
    return nullptr;
  if (next && next->range.begin < offset)
    return next;
  bool continues = lastGap == std::pair(next, check.chunk);
  lastGap = {next, check.chunk};
  for (const SyntaxNode **near : {&next, &previous})
    if (*near && chunkOf(*near) != check.chunk)
      *near = nullptr;

  StringRef name = symbolDefinedBy(text, check.directive);
  const SyntaxNode *named = functionNamed(name, check);
  if (named && (check.directive.kind != Directive::Not || named == next ||
                !printed.symbols.contains(name)))
    return current = named;
  if (!named &&
      (printed.symbols.contains(name) || isAboutOuterLine(check.directive)))
    return current = nullptr;
  if (StringRef pattern = check.directive.pattern.in(text);
      !continues && (pattern.starts_with("module") ||
                     pattern.starts_with("\"builtin.module\"")))
    return current = nullptr;
  if (continues && check.directive.kind != Directive::Label)
    return current;
  bool leadsIn =
      next && (!previous || check.directive.kind == Directive::Label ||
               (!areJoined(previous->range.end, offset) &&
                areJoined(offset, next->range.begin)));
  return current = leadsIn ? next : previous;
}

} // namespace

void Printed::add(const SyntaxTree &output) {
  StringRef text = output.text();
  size_t done = 0;
  auto addLeadsUpTo = [&](size_t end, llvm::StringSet<> &leads) {
    for (StringRef line : llvm::split(text.slice(done, end), '\n'))
      if (StringRef lead = leadOf(line.trim()); !lead.empty())
        leads.insert(lead);
    done = end;
  };
  for (const SyntaxChunk &chunk : output.chunks()) {
    chunk.walkOutline([&](const SyntaxNode &node) {
      if (Token symbol = node.symbol())
        symbols.insert(symbol.unquoted());
    });
    for (const SyntaxNode *function : labelledOpsIn(chunk)) {
      addLeadsUpTo(function->range.begin, outerLeads);
      addLeadsUpTo(function->range.end, innerLeads);
    }
  }
  addLeadsUpTo(text.size(), outerLeads);
}

std::vector<OldCheck> oldChecksIn(const SyntaxTree &source,
                                  const Prefixes &prefixes,
                                  ArrayRef<std::string> wanted,
                                  const Printed &printed) {
  StringRef text = source.text();
  OwnerFinder finder(source, printed);
  std::vector<OldCheck> checks;
  for (const Directive &directive : directivesIn(text, prefixes)) {
    size_t offset = directive.tag.begin;
    if (!llvm::is_contained(wanted, directive.prefix.in(text)) ||
        !isInComment(text, offset))
      continue;
    OldCheck &check =
        checks.emplace_back(directive, source.lines().lineAt(offset));
    check.chunk = source.placeAt(offset).chunk->index;
    readAlias(text, check);
    if (checks.size() > 1 && continuesAlias(text, checks.end()[-2], directive))
      check.alias = checks.end()[-2].alias;
    if ((check.function = finder.ownerOf(check)))
      check.chunk = source.placeAt(check.function->range.begin).chunk->index;
  }
  return checks;
}

} // namespace mlir::assist
