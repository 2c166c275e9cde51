#include "transforms/updating/SharedPrefixes.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/SmallBitVector.h"
#include <map>

using llvm::Error;

namespace mlir::assist {
namespace {

using Runs = llvm::SmallBitVector;
/// For each run, the checks that are still to be given a prefix.
using Lists = SmallVector<ArrayRef<Check>>;

struct Prefix {
  std::string name;
  Runs users;
  /// Of its first mention.
  size_t order;
};

bool isSubset(const Runs &part, const Runs &whole) { return !part.test(whole); }

std::vector<std::string> keysOf(ArrayRef<Check> checks) {
  std::vector<std::string> keys;
  for (const Check &check : checks)
    keys.push_back(llvm::formatv("{0} {1} {2} {3}", int(check.kind),
                                 check.chunk, check.function, check.pattern));
  return keys;
}

class Sharer {
public:
  explicit Sharer(ArrayRef<RunChecks> runs);

  /// Gives the checks of `group` prefixes that at most `widest` runs use.
  Error divide(const Runs &group, const Lists &lists, size_t widest);
  void ensureUsed(StringRef name);

  std::vector<Check> merged;

private:
  /// Prefixes that have no run in common, the widest first. `left` keeps the
  /// runs that have none of them.
  SmallVector<const Prefix *> partition(Runs &left, size_t widest) const;
  Error share(const Prefix &prefix, const Lists &lists);
  /// For each line that all users have, its position in each of their lists.
  std::vector<SmallVector<size_t>> commonLines(const Prefix &prefix,
                                               const Lists &lists) const;
  Error conflict(size_t run, const Runs &group, const Check &check) const;
  const Prefix &named(StringRef name) const {
    return *std::ranges::find(prefixes, name, &Prefix::name);
  }

  ArrayRef<RunChecks> runs;
  std::vector<Prefix> prefixes;
};

Sharer::Sharer(ArrayRef<RunChecks> runs) : runs(runs) {
  for (auto [index, run] : llvm::enumerate(runs)) {
    for (const std::string &name : run.prefixes) {
      auto prefix = std::ranges::find(prefixes, name, &Prefix::name);
      if (prefix == prefixes.end())
        prefix =
            prefixes.insert(prefix, {name, Runs(runs.size()), prefixes.size()});
      prefix->users.set(index);
    }
  }
  llvm::sort(prefixes, [&](const Prefix &a, const Prefix &b) {
    return std::pair(b.users.count(), a.order) <
           std::pair(a.users.count(), b.order);
  });
}

SmallVector<const Prefix *> Sharer::partition(Runs &left, size_t widest) const {
  SmallVector<const Prefix *> parts;
  for (const Prefix &prefix : prefixes) {
    if (prefix.users.count() <= widest && isSubset(prefix.users, left)) {
      parts.push_back(&prefix);
      left.reset(prefix.users);
    }
  }
  return parts;
}

Error Sharer::conflict(size_t run, const Runs &group,
                       const Check &check) const {
  const Prefix &shared = named(runs[run].prefixes.front());
  Runs others = group.count() < runs.size() ? group : shared.users;
  others.reset(run);
  if (others.none())
    others = Runs(group).reset(run);
  Token symbol = check.function ? check.function->symbol() : Token();
  return refuse("{0} and {1} read different output{2}, but the former has no "
                "prefix of its own. Give it one, as in "
                "--check-prefixes={3},OTHER",
                runs[run].name, runs[others.find_first()].name,
                symbol ? (" for @" + symbol.unquoted()).str() : "",
                shared.name);
}

Error Sharer::divide(const Runs &group, const Lists &lists, size_t widest) {
  Runs left = group;
  SmallVector<const Prefix *> parts = partition(left, widest);
  for (size_t run : left.set_bits())
    if (!lists[run].empty())
      return conflict(run, group, lists[run].front());

  // The parts take turns by function, so that each function's checks can stay
  // together.
  size_t begin = merged.size();
  std::multimap<std::pair<size_t, size_t>, Check> ranked;
  for (const Prefix *part : parts) {
    if (Error error = share(*part, lists))
      return error;
    std::pair<size_t, size_t> rank;
    for (Check &check : llvm::drop_begin(merged, begin)) {
      rank = std::max(rank, {check.chunk,
                             check.function ? check.function->range.begin : 0});
      ranked.emplace(rank, std::move(check));
    }
    merged.resize(begin);
  }
  for (auto &[rank, check] : ranked)
    merged.push_back(std::move(check));
  return Error::success();
}

std::vector<SmallVector<size_t>> Sharer::commonLines(const Prefix &prefix,
                                                     const Lists &lists) const {
  size_t first = prefix.users.find_first();
  std::vector<std::string> keys = keysOf(lists[first]);
  std::vector<SmallVector<size_t>> rows(
      keys.size(), SmallVector<size_t>(runs.size(), SIZE_MAX));
  for (size_t run : prefix.users.set_bits())
    for (auto [row, position] : commonItems(keys, keysOf(lists[run])))
      rows[row][run] = position;
  llvm::erase_if(rows, [&](ArrayRef<size_t> row) {
    return row.size() - llvm::count(row, SIZE_MAX) < prefix.users.count();
  });

  // Two bodies that have little in common read better one after the other.
  Runs left = prefix.users;
  partition(left, left.count() - 1);
  if (left.any())
    return rows;
  DenseMap<const SyntaxNode *, ptrdiff_t> balance;
  for (size_t run : prefix.users.set_bits())
    for (const Check &check : lists[run])
      --balance[check.function];
  for (ArrayRef<size_t> row : rows)
    balance[lists[first][row[first]].function] += 2 * prefix.users.count();
  llvm::erase_if(rows, [&](const SmallVector<size_t> &row) {
    const Check &check = lists[first][row[first]];
    return check.kind == Directive::Next && balance[check.function] < 0;
  });
  return rows;
}

Error Sharer::share(const Prefix &prefix, const Lists &lists) {
  size_t narrower = prefix.users.count() - 1;
  SmallVector<size_t> done(runs.size());
  Lists gap(runs.size());
  for (ArrayRef<size_t> row : commonLines(prefix, lists)) {
    for (size_t run : prefix.users.set_bits()) {
      gap[run] = lists[run].slice(done[run], row[run] - done[run]);
      done[run] = row[run] + 1;
    }
    if (Error error = divide(prefix.users, gap, narrower))
      return error;
    size_t first = prefix.users.find_first();
    Check check = lists[first][row[first]];
    check.prefix = prefix.name;
    for (size_t run : prefix.users.set_bits()) {
      const Check &same = lists[run][row[run]];
      check.earliestLine = std::max(check.earliestLine, same.earliestLine);
      check.latestLine = std::min(check.latestLine, same.latestLine);
    }
    merged.push_back(std::move(check));
  }
  for (size_t run : prefix.users.set_bits())
    gap[run] = lists[run].drop_front(done[run]);
  return divide(prefix.users, gap, narrower);
}

// The last line that several runs share is written once for each.
void Sharer::ensureUsed(StringRef name) {
  auto count = [&](StringRef prefix) {
    return std::ranges::count(merged, prefix, &Check::prefix);
  };
  if (count(name) > 0)
    return;
  const Prefix &unused = named(name);
  for (size_t i = merged.size(); i-- > 0;) {
    Runs left = named(merged[i].prefix).users;
    if (!isSubset(unused.users, left) || count(merged[i].prefix) < 2)
      continue;
    SmallVector<const Prefix *> parts =
        partition(left.reset(unused.users), runs.size());
    if (left.any())
      continue;
    merged[i].prefix = name;
    for (const Prefix *part : parts) {
      merged.insert(merged.begin() + i + 1, Check(merged[i]));
      merged[++i].prefix = part->name;
    }
    return;
  }
}

} // namespace

llvm::Expected<std::vector<Check>>
sharePrefixes(ArrayRef<RunChecks> runs, ArrayRef<std::string> required) {
  Sharer sharer(runs);
  Lists lists;
  for (const RunChecks &run : runs)
    lists.push_back(run.checks);
  if (Error error = sharer.divide(Runs(runs.size(), true), lists, runs.size()))
    return error;
  for (StringRef name : required)
    sharer.ensureUsed(name);
  return std::move(sharer.merged);
}

} // namespace mlir::assist
