#include "transforms/updating/UpdateChecks.h"
#include "transforms/support/Failure.h"
#include "transforms/updating/Extent.h"
#include "transforms/updating/Placement.h"
#include "transforms/updating/SharedPrefixes.h"
#include "transforms/updating/TestText.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

/// Of one output. Nobody would commit that many checks.
constexpr size_t kMostLines = 50'000, kMostBytes = 8 << 20;

struct Run {
  const CheckedOutput &output;
  std::vector<std::string> prefixes;
  SyntaxTree tree;

  bool has(StringRef flag) const {
    const RunCommand &command = output.fileCheck;
    return command.hasFlag(flag) &&
           llvm::none_of(command.words, [&](StringRef word) {
             return word.ends_with((flag + "=0").str()) ||
                    word.ends_with_insensitive((flag + "=false").str());
           });
  }
};

/// Runs that share a prefix, directly or not, and so need one list of checks.
struct Family {
  std::vector<const Run *> runs;
  std::vector<std::string> prefixes;
};

std::vector<Family> familiesOf(const std::deque<Run> &runs) {
  std::vector<Family> families;
  DenseSet<const Run *> placed;
  for (const Run &first : runs) {
    if (placed.contains(&first))
      continue;
    Family &family = families.emplace_back();
    family.prefixes = first.prefixes;
    for (size_t i = 0; i < family.prefixes.size(); ++i) {
      for (const Run &run : runs) {
        if (!llvm::is_contained(run.prefixes, family.prefixes[i]) ||
            !placed.insert(&run).second)
          continue;
        family.runs.push_back(&run);
        for (const std::string &prefix : run.prefixes)
          if (!llvm::is_contained(family.prefixes, prefix))
            family.prefixes.push_back(prefix);
      }
    }
  }
  return families;
}

class Updater {
public:
  Updater(StringRef test, ArrayRef<CheckedOutput> outputs);
  Expected<CheckUpdate> update(std::optional<size_t> offset);

private:
  Error updateFamily(const Family &family);
  std::vector<Check> checksOf(const Run &run, ArrayRef<OldCheck> allKept);
  bool areSame(ArrayRef<Check> checks, ArrayRef<OldCheck> old) const;
  bool isNeeded(const OldCheck &kept, const Family &family) const;

  StringRef text;
  SyntaxTree source;
  std::deque<Run> runs;
  /// Also of the RUN lines that were not run.
  Prefixes prefixes;
  Printed printed;

  Extent extent;
  TestText edited;
  size_t count = 0;
  DenseSet<size_t> neededLines;
  std::vector<OldCheck> unrelated;
};

Updater::Updater(StringRef test, ArrayRef<CheckedOutput> outputs)
    : text(test), source(test), edited(source) {
  std::vector<CheckRun> all = checkRunsIn(text);
  for (const CheckedOutput &output : outputs) {
    all.push_back(checkRunOf(output.fileCheck).value_or(CheckRun()));
    runs.push_back(
        {output, all.back().prefixes.checks, SyntaxTree(output.text)});
    printed.add(runs.back().tree);
  }
  prefixes = prefixesOf(all);
}

std::vector<Check> Updater::checksOf(const Run &run,
                                     ArrayRef<OldCheck> allKept) {
  CheckOptions options{prefixes, run.has("match-full-lines"),
                       run.has("strict-whitespace"),
                       run.output.fileCheck.program().contains("FileCheck")};
  std::vector<OldCheck> kept;
  for (const OldCheck &check : allKept) {
    if (!llvm::is_contained(run.prefixes, check.directive.prefix.in(text)))
      continue;
    kept.push_back(check);
    if (!check.alias.empty())
      options.keptAliases.push_back(
          {check.chunk, check.alias.str(), check.aliasValue});
  }
  return extent.select(checksFor(run.tree, source, options), kept, source,
                       neededLines);
}

bool Updater::areSame(ArrayRef<Check> checks, ArrayRef<OldCheck> old) const {
  return std::ranges::equal(
      checks, old, [&](const Check &check, const OldCheck &other) {
        const Directive &directive = other.directive;
        return check.kind == directive.kind && directive.count == 1 &&
               !directive.isLiteral &&
               check.prefix == directive.prefix.in(text) &&
               check.pattern == directive.pattern.in(text) &&
               (!check.matchesIndent ||
                check.indent == directive.pattern.begin - directive.tag.end);
      });
}

/// Whether the new checks need a directive that stays. A label that still holds
/// keeps them from matching in another function of the same name.
bool Updater::isNeeded(const OldCheck &kept, const Family &family) const {
  if (kept.directive.kind != Directive::Label)
    return neededLines.contains(kept.line);
  return llvm::all_of(family.runs, [&](const Run *run) {
    return !llvm::is_contained(run->prefixes, kept.directive.prefix.in(text)) ||
           run->output.text.contains(kept.directive.pattern.in(text));
  });
}

Error Updater::updateFamily(const Family &family) {
  std::vector<OldCheck> old =
      oldChecksIn(source, prefixes, family.prefixes, printed);
  std::vector<OldCheck> kept = extent.takeKept(old, text);

  std::vector<RunChecks> lists;
  std::vector<std::string> required;
  for (const Run *run : family.runs) {
    lists.push_back({run->prefixes, checksOf(*run, kept), run->output.name});
    if (lists.back().checks.empty() && extent.isWholeFile())
      return refuse("{0} reads no output, so there is nothing to check",
                    run->output.name);
    if (!run->has("allow-unused-prefixes"))
      llvm::append_range(required, run->prefixes);
  }
  llvm::erase_if(required, [&](StringRef prefix) {
    return llvm::any_of(kept, [&](const OldCheck &check) {
      return check.directive.prefix.in(text) == prefix;
    });
  });
  Expected<std::vector<Check>> checks = sharePrefixes(lists, required);
  if (!checks)
    return checks.takeError();

  count += checks->size();
  for (const OldCheck &check : kept)
    if (!isNeeded(check, family))
      unrelated.push_back(check);
  // Checks that are up to date stay as the user has laid them out.
  if (areSame(*checks, old))
    return Error::success();
  edited.insert(*checks, placeChecks(*checks, old, source));
  for (const OldCheck &check : old)
    edited.remove(check);
  return Error::success();
}

Expected<CheckUpdate> Updater::update(std::optional<size_t> offset) {
  if (offset)
    extent =
        Extent::at(*offset, source,
                   oldChecksIn(source, prefixes, prefixes.checks, printed),
                   llvm::all_of(runs, [&](const Run &run) {
                     return run.tree.chunks().size() == source.chunks().size();
                   }));
  for (const Family &family : familiesOf(runs))
    if (Error error = updateFamily(family))
      return error;
  if (count == 0)
    return refuse("nothing in the output can be told to stem from {0}. Update "
                  "the whole file",
                  extent.name);

  CheckUpdate result{edited.str(), extent.name, count};
  if (!unrelated.empty()) {
    for (const OldCheck &check : unrelated)
      edited.switchOff(check);
    result.textOfSubject = edited.str();
  }
  return result;
}

} // namespace

Expected<CheckUpdate> updateChecks(StringRef test,
                                   ArrayRef<CheckedOutput> outputs,
                                   std::optional<size_t> offset) {
  for (const CheckedOutput &output : outputs)
    if (output.text.size() > kMostBytes || output.text.count('\n') > kMostLines)
      return refuse("{0} reads more than {1} lines or {2} MiB, which is too "
                    "much to write checks for",
                    output.name, kMostLines, kMostBytes >> 20);
  return Updater(test, outputs).update(offset);
}

} // namespace mlir::assist
