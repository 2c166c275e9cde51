#include "transforms/updating/Placement.h"
#include "transforms/support/LineDiff.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

/// What an old and a new check for the same line have in common, such as the
/// name of their op.
std::string subjectOf(Directive::Kind kind, StringRef pattern, bool isAlias) {
  if (isAlias)
    return "#" + withoutBlanks(pattern.split("]] =").second);
  if (kind == Directive::Same || kind == Directive::Not)
    return suffixOf(kind).str();
  StringRef name = mnemonicOf(leadOf(pattern));
  return kind == Directive::Label || name == "func" ? "@" : name.str();
}

class Placer {
public:
  Placer(ArrayRef<Check> checks, const SyntaxTree &source)
      : checks(checks), source(source), wanted(checks.size()) {}

  /// For the checks of one function, or those between the functions of a chunk.
  void followOld(ArrayRef<size_t> group, ArrayRef<const OldCheck *> old);
  void keepOrder();
  std::vector<size_t> fillIn(ArrayRef<OldCheck> replaced) const;

private:
  size_t lineOf(size_t offset) const { return source.lines().lineAt(offset); }
  void followOps(ArrayRef<size_t> group);
  size_t placeInBareChunk(const Check &check,
                          ArrayRef<OldCheck> replaced) const;

  ArrayRef<Check> checks;
  const SyntaxTree &source;
  std::vector<std::optional<size_t>> wanted;
};

void Placer::followOld(ArrayRef<size_t> group, ArrayRef<const OldCheck *> old) {
  std::vector<std::string> newSubjects, oldSubjects;
  for (size_t i : group)
    newSubjects.push_back(
        subjectOf(checks[i].kind, checks[i].pattern, !checks[i].alias.empty()));
  for (const OldCheck *check : old)
    oldSubjects.push_back(subjectOf(check->directive.kind,
                                    check->directive.pattern.in(source.text()),
                                    !check->alias.empty()));
  for (auto [i, j] : commonItems(newSubjects, oldSubjects))
    wanted[group[i]] = old[j]->line;

  const Check &first = checks[group.front()];
  std::optional<size_t> &start = wanted[group.front()];
  const SyntaxNode *function = first.function;
  if (!function) {
    if (!start && !old.empty() && first.alias.empty() == old[0]->alias.empty())
      start = old.front()->line;
    return;
  }
  size_t top = lineOf(function->range.begin),
         bottom = lineOf(function->range.end);
  auto isInside = [&](const OldCheck *check) {
    return top <= check->line && check->line <= bottom;
  };
  if (!start)
    start = old.empty() || isInside(old.front()) ? top : old.front()->line;
  if (llvm::any_of(old, isInside))
    followOps(group);
}

// In a function that has its checks among its ops, each goes above its own.
void Placer::followOps(ArrayRef<size_t> group) {
  std::vector<size_t> limits(group.size());
  size_t limit = SIZE_MAX;
  for (size_t i = group.size(); i-- > 0;)
    limits[i] = limit = wanted[group[i]].value_or(limit);
  size_t last = 0;
  for (auto [i, index] : llvm::enumerate(group)) {
    if (const SyntaxNode *op = checks[index].op; op && !wanted[index])
      if (size_t line = lineOf(op->range.begin);
          last <= line && line <= limits[i])
        wanted[index] = line;
    last = wanted[index].value_or(last);
  }
}

// A pass may reorder functions, and FileCheck follows the order of the output.
void Placer::keepOrder() {
  std::vector<std::pair<size_t, size_t>> pairs;
  for (auto [i, line] : llvm::enumerate(wanted))
    if (line)
      pairs.emplace_back(i, *std::exchange(line, {}) * wanted.size() + i);
  for (auto [i, rank] : longestIncreasing(pairs))
    wanted[i] = rank / wanted.size();
}

size_t Placer::placeInBareChunk(const Check &check,
                                ArrayRef<OldCheck> replaced) const {
  for (const OldCheck &old : replaced)
    if (old.chunk == check.chunk)
      return old.line;
  const SyntaxChunk &chunk = source.chunks()[check.chunk];
  const auto &nodes = chunk.regions().front().children;
  if (check.isCode && !nodes.empty())
    return lineOf(nodes.front()->range.begin);
  return lineOf(chunk.range.begin + chunk.text().rtrim().size()) + 1;
}

std::vector<size_t> Placer::fillIn(ArrayRef<OldCheck> replaced) const {
  std::vector<size_t> lines;
  size_t next = 0, last = 0;
  for (auto [i, check] : llvm::enumerate(checks)) {
    while (next < checks.size() && (next < i || !wanted[next]))
      ++next;
    const Check *before =
        i > 0 && checks[i - 1].chunk == check.chunk ? &checks[i - 1] : nullptr;
    bool continues = before && before->function == check.function &&
                     (check.function || check.kind == Directive::Next ||
                      check.kind == Directive::Same ||
                      (!check.alias.empty() && !before->alias.empty()));
    size_t limit = next < checks.size() ? *wanted[next] : SIZE_MAX, line = last;
    if (next == i || (!continues && limit != SIZE_MAX &&
                      checks[next].chunk == check.chunk)) {
      line = limit;
    } else if (!before) {
      line = placeInBareChunk(check, replaced);
    } else if (!continues && before->function) {
      // What a pass adds at the end does not go into the body before it.
      const SyntaxNode &function = *before->function;
      if (last > lineOf(function.range.begin))
        line = lineOf(function.range.end) + 1;
    }
    line =
        std::max(std::min({line, limit, check.latestLine}), check.earliestLine);
    lines.push_back(last = std::max(last, line));
  }
  return lines;
}

} // namespace

std::vector<size_t> placeChecks(ArrayRef<Check> checks,
                                ArrayRef<OldCheck> replaced,
                                const SyntaxTree &source) {
  using Subject = std::pair<size_t, const SyntaxNode *>;
  llvm::MapVector<Subject, std::vector<size_t>> groups;
  for (auto [i, check] : llvm::enumerate(checks))
    groups[{check.chunk, check.function}].push_back(i);
  DenseMap<Subject, std::vector<const OldCheck *>> old;
  for (const OldCheck &check : replaced)
    old[{check.chunk, check.function}].push_back(&check);

  Placer placer(checks, source);
  for (auto &[subject, group] : groups)
    placer.followOld(group, old[subject]);
  placer.keepOrder();
  return placer.fillIn(replaced);
}

} // namespace mlir::assist
