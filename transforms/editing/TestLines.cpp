#include "transforms/editing/TestLines.h"
#include "transforms/editing/DirectiveSlips.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

/// Whether a project's lit configuration or the shell puts other words there.
bool isSubstituted(StringRef word) {
  return word.contains('$') || word.contains("%{") ||
         (word.starts_with("%") && word.size() > 2 && llvm::isAlpha(word[2]));
}

bool mayHideARun(const RunCommand &command, bool isFileCheck) {
  ArrayRef<std::string> arguments = ArrayRef(command.words).drop_front();
  if (isFileCheck)
    return llvm::any_of(arguments, [](StringRef word) {
      return isSubstituted(word.starts_with("-D") ? word.split('=').first
                                                  : word);
    });
  StringRef program = command.program();
  return isSubstituted(program) || llvm::none_of(program, llvm::isLower) ||
         program.contains('.') || program.starts_with("python") ||
         llvm::is_contained({"sh", "bash", "split-file"}, program) ||
         llvm::any_of(arguments, [](StringRef word) {
           return word.contains_insensitive("filecheck") || word.contains("%{");
         });
}

size_t &offsetOf(size_t &line) { return line; }
size_t &offsetOf(TestLines::Line &line) { return line.begin; }
size_t &offsetOf(Expectation &expectation) { return expectation.comment.begin; }

template <typename Entry> void shift(Entry &entry, ptrdiff_t growth) {
  offsetOf(entry) += growth;
}
void shift(Expectation &it, ptrdiff_t growth) {
  for (TextRange *range : {&it.comment, &it.tag, &it.designator, &it.message})
    *range = {range->begin + growth, range->end + growth};
}

/// Puts `fresh` in place of the entries on the lines `old`. Returns whether
/// there are any of either.
template <typename Entry>
bool splice(std::vector<Entry> &entries, TextRange old, ptrdiff_t growth,
            std::vector<Entry> fresh) {
  auto first = llvm::partition_point(
      entries, [&](Entry &entry) { return offsetOf(entry) < old.begin; });
  auto last = llvm::partition_point(
      entries, [&](Entry &entry) { return offsetOf(entry) <= old.end; });
  for (Entry &entry : llvm::make_range(last, entries.end()))
    shift(entry, growth);
  bool hasAny = first != last || !fresh.empty();
  if (last - first == std::ssize(fresh))
    llvm::move(fresh, first);
  else
    entries.insert(entries.erase(first, last),
                   std::move_iterator(fresh.begin()),
                   std::move_iterator(fresh.end()));
  return hasAny;
}

} // namespace

TestLines::TestLines(StringRef text) {
  readCommands(text);
  reread(text, {0, text.size()}, 0);
}

Directive TestLines::read(StringRef text, const Line &line) const {
  return line.isSlip ? slipOn(text, line.begin, used)->directive
                     : *directiveOn(text, line.begin, used);
}

unsigned TestLines::numberOf(StringRef name) const {
  auto found = numbers.find(name);
  return found == numbers.end() ? nameCount() : found->second;
}

unsigned TestLines::intern(StringRef name) {
  auto [entry, isNew] = numbers.try_emplace(name, spellings.size());
  if (isNew)
    spellings.push_back(entry->first());
  return entry->second;
}

TestLines::Line TestLines::flagsOf(StringRef text, const CheckRun &run) {
  Line flags{run.line.begin, 0, Directive::Plain};
  StringRef line = run.line.in(text);
  for (const std::string &name : run.defined) {
    size_t before = flags.mentions.size();
    for (size_t at = 0; (at = line.find("-D", at)) != StringRef::npos;) {
      StringRef rest = line.substr(at += 2).ltrim("'\"");
      bool isNumeric = rest.consume_front("#");
      rest = rest.substr(rest.split('=').first.find(',') + 1).ltrim();
      if (rest.split('=').first.rtrim() == name)
        flags.mentions.push_back({intern(name),
                                  unsigned(rest.data() - line.data()), true,
                                  isNumeric});
    }
    hidesNoRun &= flags.mentions.size() > before;
  }
  return flags;
}

void TestLines::readCommands(StringRef text) {
  allCommands = runCommandsIn(text);
  allRuns.clear();
  hidesNoRun = !allCommands.empty();
  std::vector<CheckRun> checks;
  for (const RunCommand &command : allCommands) {
    std::optional<CheckRun> check = checkRunOf(command);
    hidesNoRun &= !mayHideARun(command, check.has_value());
    if (!check)
      continue;
    checks.push_back(*check);
    // The other file may be a copy of this one.
    hidesNoRun &= check->readsThisFile;
    if (!check->readsThisFile)
      continue;
    allRuns.push_back({{}, check->scopesVariables, flagsOf(text, *check)});
    for (StringRef prefix : check->prefixes.checks)
      allRuns.back().prefixes.push_back(intern(prefix));
  }
  used = prefixesOf(checks);
}

std::optional<TestLines::Line> TestLines::readLine(StringRef text,
                                                   size_t begin) {
  std::optional<Directive> directive = directiveOn(text, begin, used);
  std::optional<Slip> slip;
  if (!directive && (slip = slipOn(text, begin, used)))
    directive = slip->directive;
  if (!directive || directive->kind == Directive::Comment)
    return std::nullopt;
  Line line{begin, intern(directive->prefix.in(text)), directive->kind};
  line.isSlip = slip.has_value();
  line.isSure = !slip || slip->isSure;
  line.isRejected = directive->kind == Directive::Invalid;
  for (const PatternBlock &block : blocksOf(text, *directive)) {
    line.isRejected |= block.isMalformed ||
                       (block.isSubstitution && line.kind == Directive::Label);
    for (auto [name, isDefinition] : block.variables)
      line.mentions.push_back({intern(name.in(text)),
                               unsigned(name.begin - begin), isDefinition,
                               block.isNumeric});
  }
  return line;
}

/// `lines` are whole lines of the edited text. Returns whether the script may
/// have changed.
bool TestLines::reread(StringRef text, TextRange lines, ptrdiff_t growth) {
  std::vector<size_t> newScript;
  std::vector<Line> newLines;
  std::vector<Expectation> newExpectations;
  StringRef upToEnd = text.take_front(lines.end);
  for (size_t at = lines.begin;
       (at = upToEnd.find('/', at)) != StringRef::npos;) {
    size_t begin = lineStart(text, at);
    at = lineEnd(text, at);
    StringRef written = text.slice(begin, at);
    if (!written.contains("//"))
      continue;
    if (written.contains("RUN:") || written.contains("DEFINE:"))
      newScript.push_back(begin);
    if (std::optional<Line> line = readLine(text, begin))
      newLines.push_back(std::move(*line));
    if (std::optional<Expectation> expectation = expectationOn(text, begin))
      newExpectations.push_back(*expectation);
  }
  TextRange old{lines.begin, lines.end - growth};
  splice(allLines, old, growth, std::move(newLines));
  splice(allExpectations, old, growth, std::move(newExpectations));
  return splice(script, old, growth, std::move(newScript));
}

void TestLines::update(StringRef text, TextRange replaced, size_t size) {
  ptrdiff_t growth = size - replaced.size();
  if (reread(text,
             {lineStart(text, replaced.begin),
              lineEnd(text, replaced.begin + size)},
             growth)) {
    Prefixes before = used;
    readCommands(text);
    if (used != before)
      reread(text, {0, text.size()}, 0);
    return;
  }
  // A `-D` flag may come after the edit, and the start of its line before it.
  bool isWithinCommand = llvm::any_of(allCommands, [&](const RunCommand &it) {
    return it.line.contains(replaced.begin);
  });
  if (isWithinCommand)
    return readCommands(text);
  for (RunCommand &command : allCommands)
    if (command.line.begin >= replaced.end)
      command.line = {command.line.begin + growth, command.line.end + growth};
  for (Run &run : allRuns)
    if (run.flags.begin >= replaced.end)
      run.flags.begin += growth;
}

} // namespace mlir::assist
