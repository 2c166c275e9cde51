#include "transforms/editing/CheckVariables.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include <map>

namespace mlir::assist {
namespace {

using Line = TestLines::Line;
using Mention = TestLines::Mention;
using Run = TestLines::Run;

constexpr size_t kNowhere = StringRef::npos;

/// A use and the definition that it gets, by their offsets.
struct Link {
  size_t use, definition;
  bool isOutOfScope = false;
};

/// A name that the mentions at some offsets are to be read with.
struct Renaming {
  DenseSet<size_t> offsets;
  unsigned name;
  bool isGlobal;
};

/// Goes through directives in the order in which FileCheck matches them.
class Binder {
public:
  Binder(const TestLines &tests, bool scopes, const Renaming *renaming,
         function_ref<void(Link)> report)
      : tests(tests), scopes(scopes), renaming(renaming), report(report),
        latest(tests.nameCount() + 1, kNowhere) {}

  void add(const Line &line) {
    // A -NOT is matched after the directive, or the group of -DAGs, that ends
    // its range. So it sees the variables of that.
    if (std::exchange(isInGroup, line.kind == Directive::Dag) && !isInGroup)
      matchNots();
    if (line.kind == Directive::Not)
      return nots.push_back(&line);
    match(line);
    if (!isInGroup)
      matchNots();
    if (line.kind == Directive::Label && scopes)
      scopeBegin = line.begin, hasPassedLabel = true;
  }

  /// One command's flags cannot be told from another's in the same RUN line.
  void addFlags(const Line &line) {
    for (const Mention &mention : line.mentions) {
      size_t offset = line.begin + mention.column;
      size_t &definition = latest[nameOf(mention, offset)];
      if (definition != kNowhere)
        report({offset, definition});
      definition = offset;
      flags.push_back(offset);
    }
  }

  void matchNots() {
    // One that matches fails the test, so its definitions outlive no line.
    for (const Line *line : nots) {
      SmallVector<std::pair<unsigned, size_t>> saved;
      for (const Mention &mention : line->mentions) {
        unsigned name = nameOf(mention, line->begin + mention.column);
        saved.emplace_back(name, latest[name]);
      }
      match(*line);
      for (auto [name, definition] : saved)
        latest[name] = definition;
    }
    nots.clear();
  }

private:
  bool isRenamed(size_t offset) const {
    return renaming && renaming->offsets.contains(offset);
  }
  unsigned nameOf(const Mention &mention, size_t offset) const {
    return isRenamed(offset) ? renaming->name : mention.name;
  }

  void match(const Line &line) {
    for (const Mention &mention : line.mentions) {
      size_t offset = line.begin + mention.column;
      size_t &definition = latest[nameOf(mention, offset)];
      if (mention.isDefinition) {
        definition = offset;
        continue;
      }
      bool hasEnded =
          hasPassedLabel && definition != kNowhere &&
          (definition < scopeBegin || llvm::is_contained(flags, definition)) &&
          !(isRenamed(offset) ? renaming->isGlobal
                              : tests.spelling(mention.name).starts_with("$"));
      report({offset, hasEnded ? kNowhere : definition, hasEnded});
    }
  }

  const TestLines &tests;
  bool scopes;
  const Renaming *renaming;
  function_ref<void(Link)> report;
  /// For each name, the offset of its definition.
  std::vector<size_t> latest;
  SmallVector<size_t> flags;
  SmallVector<const Line *> nots;
  size_t scopeBegin = 0;
  bool isInGroup = false, hasPassedLabel = false;
};

bool isIn(const Run &run, const Line &line) {
  return !line.isSlip && llvm::is_contained(run.prefixes, line.prefix);
}

template <typename Filter>
void bind(const TestLines &tests, Binder binder, const Line *flags,
          Filter reads) {
  if (flags)
    binder.addFlags(*flags);
  for (const Line &line : tests.lines())
    if (reads(line))
      binder.add(line);
  binder.matchNots();
}

const Line *lineAt(const TestLines &tests, size_t offset) {
  auto next = llvm::partition_point(
      tests.lines(), [&](const Line &line) { return line.begin <= offset; });
  return next == tests.lines().begin() ? nullptr : next - 1;
}

/// The links of each run. A directive that no run is seen to read may belong
/// with any other, so its uses get the latest definition of any prefix, and
/// that of their own.
std::vector<Link> allLinks(const TestLines &tests, bool alwaysScopes = false,
                           const Renaming *renaming = nullptr) {
  std::vector<Link> links;
  auto keep = [&](Link link) { links.push_back(link); };
  for (const Run &run : tests.runs())
    bind(tests, {tests, alwaysScopes || run.scopesVariables, renaming, keep},
         &run.flags, [&](const Line &line) { return isIn(run, line); });

  auto isStray = [&](const Line &line) {
    return llvm::none_of(tests.runs(),
                         [&](const Run &run) { return isIn(run, line); });
  };
  auto keepStray = [&](Link link) {
    const Line *line = lineAt(tests, link.use);
    if (line && (!tests.showsAllRuns() || isStray(*line)))
      links.push_back(link);
  };
  DenseSet<unsigned> strayPrefixes;
  for (const Line &line : tests.lines())
    if (!line.mentions.empty() && isStray(line))
      strayPrefixes.insert(line.prefix);
  if (!strayPrefixes.empty())
    bind(tests, {tests, alwaysScopes, renaming, keepStray},
         tests.runs().empty() ? nullptr : &tests.runs().front().flags,
         [](const Line &) { return true; });
  for (unsigned prefix : strayPrefixes)
    bind(tests, {tests, alwaysScopes, renaming, keepStray}, nullptr,
         [&](const Line &line) { return line.prefix == prefix; });
  return links;
}

void forEachMention(const TestLines &tests,
                    function_ref<void(const Mention &, size_t)> visit) {
  auto visitLine = [&](const Line &line) {
    for (const Mention &mention : line.mentions)
      visit(mention, line.begin + mention.column);
  };
  for (const Run &run : tests.runs())
    visitLine(run.flags);
  llvm::for_each(tests.lines(), visitLine);
}

std::optional<TextRange> nameAt(const SourceText &source, size_t offset) {
  const TestLines &tests = source.tests();
  auto touches = [&](TextRange range) {
    return range.begin <= offset && offset <= range.end;
  };
  for (const Run &run : tests.runs())
    for (const Mention &mention : run.flags.mentions) {
      size_t begin = run.flags.begin + mention.column;
      if (TextRange name{begin, begin + tests.spelling(mention.name).size()};
          touches(name))
        return name;
    }
  StringRef text = source.text();
  const Line *line = lineAt(tests, offset);
  if (!line || line->mentions.empty() || offset > lineEnd(text, line->begin))
    return std::nullopt;
  for (const PatternBlock &block : blocksOf(text, tests.read(text, *line))) {
    for (const PatternBlock::Variable &variable : block.variables)
      if (touches(variable.name))
        return variable.name;
    if (block.range.contains(offset) && block.variables.size() == 1)
      return block.variables[0].name;
  }
  return std::nullopt;
}

/// FileCheck rejects a name that has two kinds, or two formats, in one file.
llvm::Error checkKinds(const SourceText &source, const Renaming &renaming,
                       StringRef newName) {
  bool isNumeric = false;
  forEachMention(source.tests(), [&](const Mention &mention, size_t offset) {
    isNumeric |= mention.isNumeric && renaming.offsets.contains(offset);
  });
  std::optional<size_t> clash;
  forEachMention(source.tests(), [&](const Mention &mention, size_t offset) {
    if (!clash && mention.name == renaming.name &&
        (isNumeric || mention.isNumeric))
      clash = offset;
  });
  if (clash)
    return refuse("{0} is taken on line {1}, and a numeric variable cannot "
                  "share its name",
                  newName, source.tree().lineAt(*clash));
  return llvm::Error::success();
}

} // namespace

std::optional<CheckVariable> checkVariableAt(const SourceText &source,
                                             size_t offset) {
  std::optional<TextRange> name = nameAt(source, offset);
  if (!name)
    return std::nullopt;
  StringRef text = source.text(), spelling = name->in(text);
  auto rangeAt = [&](size_t at) { return TextRange{at, at + name->size()}; };
  CheckVariable variable{*name};
  llvm::EquivalenceClasses<size_t> same;
  DenseSet<size_t> reaching{name->begin};
  same.insert(name->begin);
  for (Link link : allLinks(source.tests())) {
    if (link.definition == kNowhere || rangeAt(link.use).in(text) != spelling)
      continue;
    same.unionSets(link.use, link.definition);
    if (link.use == name->begin)
      reaching.insert(link.definition);
  }
  std::map<size_t, bool> found;
  unsigned number = source.tests().numberOf(spelling);
  forEachMention(source.tests(), [&](const Mention &mention, size_t at) {
    if (mention.name == number && same.isEquivalent(at, name->begin))
      found[at] = mention.isDefinition;
  });
  for (auto [at, isDefinition] : found) {
    variable.occurrences.push_back(rangeAt(at));
    if (isDefinition)
      variable.definitions.push_back(rangeAt(at));
    if (isDefinition && reaching.contains(at))
      variable.reaching.push_back(rangeAt(at));
  }
  return variable;
}

llvm::Expected<std::vector<TextEdit>>
renameCheckVariable(const SourceText &source, const CheckVariable &variable,
                    StringRef newName) {
  const TestLines &tests = source.tests();
  StringRef text = source.text(), oldName = variable.name.in(text);
  if (variable.definitions.empty())
    return refuse("{0} is not defined", oldName);
  if (newName == oldName)
    return std::vector<TextEdit>();
  if (!isVariableName(newName))
    return refuse("'{0}' is no name for a FileCheck variable, which has "
                  "letters, digits and '_', and starts with no digit",
                  newName);
  if (isKeyword(newName, tests.prefixes()))
    return refuse("lit or FileCheck would take '{0}:' in its definition for a "
                  "directive",
                  newName);
  for (size_t begin : tests.scriptLines())
    for (StringRef name : {oldName, newName})
      if (StringRef line = text.slice(begin, lineEnd(text, begin));
          line.contains(("[[" + name + "]]").str()) ||
          (line.contains("DEFINE:") &&
           line.contains(("-D" + name + "=").str())))
        return refuse("the command on line {0} has {1} too",
                      source.tree().lineAt(begin), name);

  Renaming renaming{{}, tests.numberOf(newName), newName.starts_with("$")};
  std::vector<TextEdit> edits;
  for (TextRange range : variable.occurrences) {
    renaming.offsets.insert(range.begin);
    edits.push_back({range, newName.str()});
  }
  for (const Run &run : tests.runs())
    for (const Mention &mention : run.flags.mentions)
      if (renaming.offsets.contains(run.flags.begin + mention.column) &&
          renaming.isGlobal != oldName.starts_with("$"))
        return refuse("the '$' needs other quotes in the command on line {0}",
                      source.tree().lineAt(run.flags.begin));
  if (llvm::Error error = checkKinds(source, renaming, newName))
    return error;

  // A project's lit configuration may turn on --enable-var-scope, as LLVM's
  // does for MLIR.
  for (bool alwaysScopes : {false, true}) {
    std::vector<Link> before = allLinks(tests, alwaysScopes),
                      after = allLinks(tests, alwaysScopes, &renaming);
    for (auto [was, now] : llvm::zip(before, after)) {
      if (was.use == now.use &&
          (was.definition == now.definition ||
           (was.isOutOfScope && renaming.offsets.contains(was.use) &&
            renaming.offsets.contains(now.definition))))
        continue;
      size_t line = source.tree().lineAt(now.use);
      if (now.definition == kNowhere)
        return refuse("without its '$', a label may end {0} before its use on "
                      "line {1}",
                      newName, line);
      return refuse("{0} is taken: its use on line {1} would get the "
                    "definition on line {2}",
                    newName, line, source.tree().lineAt(now.definition));
    }
    if (after.size() != before.size())
      return refuse("{0} is taken by a -D flag", newName);
  }
  return edits;
}

std::vector<UndefinedUse> undefinedUses(const TestLines &tests, size_t limit) {
  std::map<size_t, UndefinedUse> found;
  const Run *current = nullptr;
  size_t count = 0;
  auto keep = [&](Link link) {
    if (link.definition != kNowhere || count == limit)
      return;
    const Line &line = *lineAt(tests, link.use);
    count += !line.isSlip;
    for (const Mention &mention : line.mentions)
      if (!line.isSlip && line.begin + mention.column == link.use)
        found.try_emplace(
            link.use,
            TextRange{link.use, link.use + tests.spelling(mention.name).size()},
            current, link.isOutOfScope);
  };
  // A hidden flag may bring in the definitions of any prefix.
  if (!tests.showsAllRuns())
    bind(tests, {tests, false, nullptr, keep}, nullptr,
         [](const Line &) { return true; });
  for (const Run &run : tests.runs()) {
    auto isSame = [&](const Run &other) {
      return other.prefixes == run.prefixes && other.flags.mentions.empty() &&
             other.scopesVariables == run.scopesVariables;
    };
    if (!tests.showsAllRuns() ||
        std::any_of(tests.runs().begin(), &run, isSame))
      continue;
    current = &run, count = 0;
    bind(tests, {tests, run.scopesVariables, nullptr, keep}, &run.flags,
         [&](const Line &line) { return isIn(run, line); });
  }

  std::vector<UndefinedUse> uses;
  for (const UndefinedUse &use : llvm::make_second_range(found))
    if (uses.size() < limit)
      uses.push_back(use);
  return uses;
}

} // namespace mlir::assist
