#include "transforms/updating/Extent.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

Extent Extent::at(size_t offset, const SyntaxTree &source,
                  ArrayRef<OldCheck> old, bool hasChunks) {
  const LineIndex &lines = source.lines();
  size_t line = lines.lineAt(offset);
  Extent extent{source.placeAt(offset).chunk->index};
  for (const SyntaxNode *function :
       labelledOpsIn(source.chunks()[*extent.chunk]))
    if (lines.lineAt(function->range.begin) <= line &&
        line <= lines.lineAt(function->range.end))
      extent.function = function;
  for (const OldCheck &check : old)
    if (check.line == line && check.function)
      extent = {check.chunk, check.function};

  bool isOnlyChunk = source.chunks().size() == 1;
  if (!extent.function && (isOnlyChunk || !hasChunks))
    return {};
  Token symbol = extent.function ? extent.function->symbol() : Token();
  extent.name = symbol            ? ("@" + symbol.unquoted()).str()
                : extent.function ? extent.function->opName().str()
                                  : "chunk " + llvm::utostr(*extent.chunk + 1);
  // Then all that the chunk gives is about the function.
  if (extent.function && (isOnlyChunk || hasChunks) &&
      labelledOpsIn(source.chunks()[*extent.chunk]).size() == 1) {
    extent.function = nullptr;
    if (isOnlyChunk)
      extent.chunk.reset();
  }
  return extent;
}

std::vector<OldCheck> Extent::takeKept(std::vector<OldCheck> &old,
                                       StringRef text) const {
  std::vector<OldCheck> kept, replaced;
  llvm::StringSet<> usedByKept, usedByReplaced;
  for (OldCheck &check : llvm::reverse(old)) {
    bool stays = chunk && (check.chunk != *chunk ||
                           (function && check.function != function));
    if (function && !check.alias.empty() &&
        usedByReplaced.contains(check.alias))
      stays = usedByKept.contains(check.alias);
    for (const PatternBlock &block : blocksOf(text, check.directive)) {
      for (auto [name, isDefinition] : block.variables) {
        if (!isDefinition) {
          (stays ? usedByKept : usedByReplaced).insert(name.in(text));
        } else {
          usedByKept.erase(name.in(text));
          usedByReplaced.erase(name.in(text));
        }
      }
    }
    (stays ? kept : replaced).push_back(std::move(check));
  }
  old.assign(replaced.rbegin(), replaced.rend());
  return {kept.rbegin(), kept.rend()};
}

/// Which of `all` are the function's, or define an alias that those use.
static std::vector<bool> findNeeded(ArrayRef<Check> all,
                                    const SyntaxNode *function) {
  std::vector<bool> needs;
  std::string patterns;
  for (const Check &check : all) {
    needs.push_back(check.function == function);
    if (needs.back())
      patterns += check.pattern;
  }
  // An alias uses only earlier ones.
  llvm::StringSet<> seen;
  bool isAbove = false;
  for (size_t i = all.size(); i-- > 0;) {
    const std::string &alias = all[i].alias;
    isAbove |= all[i].function == function;
    if (alias.empty() || !isAbove)
      continue;
    // The lines of one definition go together.
    if (i + 1 < all.size() && all[i + 1].alias == alias &&
                all[i + 1].kind == Directive::Next
            ? !needs[i + 1]
            : !seen.insert(alias).second ||
                  !StringRef(patterns).contains("[[" + alias + "]]"))
      continue;
    needs[i] = true;
    patterns += all[i].pattern;
  }
  return needs;
}

std::vector<Check> Extent::select(std::vector<Check> all,
                                  ArrayRef<OldCheck> kept,
                                  const SyntaxTree &source,
                                  DenseSet<size_t> &neededLines) const {
  if (!function) {
    llvm::erase_if(all, [&](const Check &check) {
      return chunk && check.chunk != *chunk;
    });
    return all;
  }

  // The lines of the directives that stay for each of the other checks.
  std::vector<bool> needs = findNeeded(all, function);
  DenseMap<const SyntaxNode *, TextRange> linesOfFunction;
  for (const OldCheck &check : kept)
    if (check.function)
      linesOfFunction.try_emplace(check.function, check.line, 0)
          .first->second.end = check.line + 1;
  std::vector<TextRange> held(all.size());
  for (auto [i, check] : llvm::enumerate(all)) {
    held[i] = linesOfFunction.lookup(check.function);
    for (const OldCheck &old : kept) {
      if (check.alias.empty())
        break;
      if (old.alias != check.alias || old.chunk != check.chunk)
        continue;
      held[i] = {old.line, old.line + 1};
      if (needs[i])
        neededLines.insert(old.line);
      needs[i] = false;
    }
  }

  size_t bound = 0;
  for (auto [check, lines] : llvm::zip(all, held))
    check.earliestLine = bound = std::max(bound, lines.end);
  bound = SIZE_MAX;
  for (auto [check, lines] : llvm::reverse(llvm::zip(all, held)))
    check.latestLine = bound =
        lines.empty() ? bound : std::min(bound, lines.begin);

  std::vector<Check> selected;
  for (auto [i, check] : llvm::enumerate(all)) {
    if (!needs[i])
      continue;
    // Aliases are printed above all else, where later updates expect them.
    if (!check.alias.empty()) {
      for (const OldCheck &old : kept)
        if (old.chunk == check.chunk && old.alias.empty())
          check.latestLine = std::min(check.latestLine, old.line);
      for (const SyntaxNode *first :
           labelledOpsIn(source.chunks()[check.chunk]))
        check.latestLine = std::min(check.latestLine,
                                    source.lines().lineAt(first->range.begin));
    }
    selected.push_back(std::move(check));
  }
  return selected;
}

} // namespace mlir::assist
