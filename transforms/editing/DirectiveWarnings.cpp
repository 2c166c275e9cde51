#include "transforms/editing/DirectiveWarnings.h"
#include "transforms/editing/CheckVariables.h"
#include "transforms/editing/DirectiveSlips.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {
namespace {

using Line = TestLines::Line;

/// A RUN line that is half typed turns off all directives at once.
constexpr size_t kMostForAPrefix = 10, kMostOfAKind = 100;

Fix changeTo(TextRange range, StringRef text) {
  return {("Change to " + text).str(), {{range, text.str()}}};
}

/// Whether its author has turned it off, or it is for lit or for people.
bool isNoPrefix(StringRef word) {
  static constexpr StringRef kWords[] = {
      "TODO",     "FIXME",       "XXX",      "NOTE",    "NB",
      "HACK",     "BUG",         "WAS",      "OLD",     "DISABLE",
      "DISABLED", "SKIP",        "NOCHECK",  "XFAIL",   "DEFINE",
      "REDEFINE", "UNSUPPORTED", "REQUIRES", "EXAMPLE", "COM"};
  SmallVector<StringRef> parts;
  llvm::SplitString(word, parts, "-_");
  return word.contains("RUN") || llvm::any_of(parts, [](StringRef part) {
           return llvm::is_contained(kWords, part);
         });
}

class Warner {
public:
  explicit Warner(const SourceText &source)
      : text(source.text()), tests(source.tests()), tree(source.tree()) {}

  void addUnread();
  void addUndefined();

  std::vector<DirectiveWarning> found;

private:
  bool isInScript(StringRef word) const;
  void addUnused(const Directive &directive);
  void addSlip(const Line &line);
  void addRejected(const Directive &directive);

  StringRef text;
  const TestLines &tests;
  const SyntaxTree &tree;
};

bool Warner::isInScript(StringRef word) const {
  return llvm::any_of(tests.scriptLines(), [&](size_t begin) {
    return text.slice(begin, lineEnd(text, begin)).contains(word);
  });
}

void Warner::addUnused(const Directive &directive) {
  found.push_back(
      {directive.tag,
       tests.runs().empty()
           ? "no RUN line runs FileCheck, so this line is not checked"
           : llvm::formatv("no RUN line uses the prefix '{0}', so this line is "
                           "not checked",
                           directive.prefix.in(text))
                 .str()});
}

void Warner::addSlip(const Line &line) {
  Slip slip = *slipOn(text, line.begin, tests.prefixes());
  TextRange tag = slip.directive.tag;
  StringRef written = tag.in(text).rtrim(":;");
  if (slip.kind == Slip::NoColon)
    found.push_back(
        {tag,
         llvm::formatv("'{0}' has no colon, so this line is not checked",
                       written),
         changeTo(tag, slip.meant)});
  else if (slip.kind == Slip::Misspelt &&
           (tests.showsAllRuns() || !isInScript(written)))
    found.push_back({tag,
                     llvm::formatv("'{0}' is no directive, so this line is not "
                                   "checked; did you mean '{1}'?",
                                   tag.in(text), slip.meant),
                     changeTo(tag, slip.meant)});
  else if (slip.kind == Slip::OtherPrefix && tests.showsAllRuns() &&
           !isNoPrefix(written))
    addUnused(slip.directive);
}

void Warner::addRejected(const Directive &directive) {
  StringRef tag = directive.tag.in(text);
  if (directive.kind == Directive::Invalid) {
    found.push_back(
        {directive.tag, llvm::formatv("FileCheck rejects '{0}'", tag)});
    if (std::string meant = nearestTag(tag.rtrim(':'), tests.prefixes());
        !meant.empty() && meant != tag)
      found.back().fix = changeTo(directive.tag, meant);
    return;
  }
  for (const PatternBlock &block : blocksOf(text, directive)) {
    if (block.isMalformed && !block.isSubstitution)
      return found.push_back({block.range, "this regex has no '}}'"});
    if (block.isMalformed)
      return found.push_back(
          {block.range, "FileCheck takes this '[[' for a variable, and rejects "
                        "it; write '{{\\[\\[}}' for the brackets themselves"});
    if (block.isSubstitution && directive.kind == Directive::Label)
      return found.push_back(
          {block.range, "FileCheck rejects a variable in a label"});
  }
}

void Warner::addUnread() {
  // One line that is surely a directive tells the same of its prefix.
  std::vector<bool> isSure(tests.nameCount());
  bool hasDirective = false;
  SmallVector<const Line *> suspects;
  bool runsNone = tests.showsAllRuns() && tests.runs().empty();
  // The Python `filecheck` takes as plain text what LLVM's rejects.
  bool isStrict = tests.commands().empty() ||
                  llvm::any_of(tests.commands(), [](const RunCommand &command) {
                    return command.program().contains("FileCheck");
                  });
  for (const Line &line : tests.lines()) {
    hasDirective |= !line.isSlip;
    if (!line.isSlip && !(line.isRejected && isStrict) && !runsNone)
      continue;
    suspects.push_back(&line);
    if (line.isSure)
      isSure[line.prefix] = true;
  }
  if (!hasDirective && tests.commands().empty())
    return;
  std::vector<unsigned> counts(tests.nameCount());
  for (const Line *line : suspects) {
    if (found.size() == kMostOfAKind)
      return;
    bool isUnused = line->isSlip
                        ? !llvm::is_contained(tests.prefixes().checks,
                                              tests.spelling(line->prefix))
                        : runsNone;
    if (!isSure[line->prefix] ||
        (isUnused && ++counts[line->prefix] > kMostForAPrefix))
      continue;
    if (line->isSlip)
      addSlip(*line);
    else if (runsNone)
      addUnused(tests.read(text, *line));
    else
      addRejected(tests.read(text, *line));
  }
}

void Warner::addUndefined() {
  for (auto [name, run, isOutOfScope] : undefinedUses(tests, kMostOfAKind)) {
    StringRef spelling = name.in(text);
    if (!tests.showsAllRuns() && isInScript((spelling + "=").str()))
      continue;
    std::string message = ("undefined variable '" + spelling + "'").str();
    if (isOutOfScope)
      message += "; with --enable-var-scope, a label ends the variables whose "
                 "names have no '$'";
    else if (run && tests.runs().size() > 1)
      message += llvm::formatv(" for the RUN command on line {0}",
                               tree.lineAt(run->flags.begin));
    found.push_back({name, message, std::nullopt, /*isUndefinedUse=*/true});
  }
}

/// The defined name most like that of an undefined use, the nearest first.
std::optional<Fix> changeToNearest(const SourceText &source, TextRange use) {
  const TestLines &tests = source.tests();
  StringRef name = use.in(source.text()), best;
  unsigned least = 2 + name.size() / 4;
  for (const Line &line : llvm::reverse(tests.lines()))
    for (const TestLines::Mention &mention : line.mentions) {
      if (line.isSlip || !mention.isDefinition ||
          line.begin + mention.column > use.begin)
        continue;
      StringRef other = tests.spelling(mention.name);
      unsigned distance = name.edit_distance_insensitive(other, true, least);
      if (other != name && distance < least)
        best = other, least = distance;
    }
  return best.empty() ? std::nullopt : std::optional(changeTo(use, best));
}

} // namespace

std::vector<DirectiveWarning> directiveWarnings(const SourceText &source) {
  Warner warner(source);
  warner.addUnread();
  warner.addUndefined();
  return std::move(warner.found);
}

std::vector<Fix> directiveFixesAt(const SourceText &source, size_t offset) {
  std::vector<Fix> fixes;
  for (DirectiveWarning &warning : directiveWarnings(source)) {
    if (warning.range.begin != offset)
      continue;
    if (warning.isUndefinedUse)
      warning.fix = changeToNearest(source, warning.range);
    if (warning.fix)
      fixes.push_back(std::move(*warning.fix));
  }
  return fixes;
}

} // namespace mlir::assist
