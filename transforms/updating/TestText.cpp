#include "transforms/updating/TestText.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

TestText::TestText(const SyntaxTree &source)
    : source(source), text(source.text()), expectations(expectationsIn(text)) {}

TextRange TestText::rangeOf(size_t line) const {
  const LineIndex &lines = source.lines();
  auto startOf = [&](size_t line) {
    if (line == 0 && text.starts_with(kByteOrderMark))
      return kByteOrderMark.size();
    return line < lines.size() ? lines.startOf(line) : text.size();
  };
  return {startOf(line), startOf(line + 1)};
}

void TestText::insert(ArrayRef<Check> checks, ArrayRef<size_t> lines) {
  size_t prefixWidth = 0;
  for (const Check &check : checks)
    prefixWidth = std::max(prefixWidth, check.prefix.size());
  // No line may come between an `@below` or an `@above` and its target.
  DenseSet<size_t> pointingDown, pointingUp;
  for (const Expectation &expectation : expectations) {
    StringRef designator = expectation.designator.in(text);
    size_t line = source.lines().lineAt(expectation.tag.begin);
    if (designator == "@below" || designator.starts_with("@+"))
      pointingDown.insert(line);
    else if (designator == "@above")
      pointingUp.insert(line);
  }

  size_t end = source.lines().size();
  end -= rangeOf(end - 1).empty();
  const Check *previous = nullptr;
  for (auto [check, wanted] : llvm::zip_equal(checks, lines)) {
    size_t line = std::min(wanted, end);
    while (pointingUp.contains(line))
      ++line;
    while (line > 0 && pointingDown.contains(line - 1))
      --line;
    TextRange range = rangeOf(line);
    StringRef indent =
        range.in(text).take_while([](char c) { return c == ' ' || c == '\t'; });
    const SyntaxNode *function = check.function;
    bool isAmongOps = function && function->range.begin < range.begin &&
                      range.begin < function->range.end;

    std::string tag = (check.prefix + suffixOf(check.kind) + ":").str();
    size_t gap =
        1 + prefixWidth + strlen("-LABEL:") - tag.size() + check.indent;
    if (check.matchesIndent)
      gap = check.indent;
    else if (isAmongOps || check.kind == Directive::Not)
      gap = 1;
    std::vector<std::string> &block = inserted[line];
    if (block.empty() &&
        (check.kind == Directive::Next || check.kind == Directive::Same))
      continuations.insert(line);
    if (!block.empty() && check.kind == Directive::Label &&
        (!previous || (previous->kind != Directive::Label &&
                       previous->kind != Directive::Dag &&
                       !(function && previous->function == function))))
      block.emplace_back();
    block.push_back(
        (indent + "// " + tag + std::string(gap, ' ') + check.pattern).str());
    previous = &check;
  }
}

void TestText::remove(const OldCheck &check) {
  const Directive &directive = check.directive;
  TextRange line = rangeOf(check.line);
  // Code or prose before it stays, and so does an expectation after it.
  size_t begin = directive.tag.begin;
  if (text.slice(directive.comment.begin, begin).trim("/ \t").empty())
    begin = directive.comment.begin;
  begin = line.begin + text.slice(line.begin, begin).rtrim(" \t").size();
  if (std::optional<Expectation> expectation = expectationOn(text, line.begin);
      expectation && expectation->tag.begin > directive.tag.begin)
    changed[check.line] = {{directive.tag.begin, expectation->tag.begin}, ""};
  else
    changed[check.line] = {
        begin == line.begin ? line : TextRange{begin, directive.comment.end},
        ""};
}

void TestText::switchOff(const OldCheck &check) {
  changed[check.line] = {
      {check.directive.prefix.end, check.directive.comment.end},
      "-NOT: {{$.}}"};
}

bool TestText::isRemoved(size_t line) const {
  auto change = changed.find(line);
  return change != changed.end() && change->second.range == rangeOf(line);
}

// A blank line between two directives set off a group of them. It stays only
// if the new ones still break there.
bool TestText::splitsChecks(size_t blank) const {
  if (blank == 0 || !isRemoved(blank - 1))
    return false;
  size_t next = blank + 1;
  while (isRemoved(next) && !inserted.contains(next))
    ++next;
  auto before = inserted.find(blank - 1);
  return isRemoved(next) && continuations.contains(next) &&
         (next > blank + 1 || before == inserted.end() ||
          before->second.size() > 1);
}

// Where directives stood between two blank lines and none do now, one will do.
std::vector<bool> TestText::linesToDrop() const {
  size_t count = source.lines().size();
  std::vector<bool> drops(count);
  bool followsBlank = false, followsRemoval = false;
  std::optional<size_t> lastBlank;
  for (size_t line = 0; line < count; ++line) {
    if (inserted.contains(line))
      followsBlank = false;
    if (isRemoved(line)) {
      drops[line] = followsRemoval = true;
      continue;
    }
    StringRef content = rangeOf(line).in(text);
    if (content.empty())
      break;
    bool isBlank = content.trim().empty() || content.trim() == "//";
    drops[line] =
        isBlank && ((followsBlank && followsRemoval) || splitsChecks(line));
    if (isBlank && !drops[line])
      lastBlank = line;
    followsBlank = isBlank && (followsBlank || !drops[line]);
    followsRemoval = drops[line];
  }
  if (followsBlank && followsRemoval && !inserted.contains(count))
    drops[*lastBlank] = true;
  return drops;
}

std::string TestText::str() const {
  const LineIndex &lines = source.lines();
  std::vector<bool> drops = linesToDrop();
  std::vector<ptrdiff_t> newLines;
  ptrdiff_t written = 0;
  for (size_t line = 0; line < lines.size(); ++line) {
    if (auto block = inserted.find(line); block != inserted.end())
      written += block->second.size();
    newLines.push_back(written);
    written += !drops[line];
  }

  std::vector<TextEdit> edits;
  for (const auto &[line, block] : inserted) {
    size_t offset = rangeOf(line).begin;
    StringRef lineBreak = lineBreakAt(text, offset);
    std::string added;
    if (line == lines.size() && !drops.back() && !rangeOf(line - 1).empty())
      added = lineBreak;
    for (const std::string &content : block)
      added += content + lineBreak.str();
    edits.push_back({{offset, offset}, std::move(added)});
  }
  for (size_t line = 0; line < lines.size(); ++line)
    if (drops[line])
      edits.push_back({rangeOf(line), ""});
    else if (auto change = changed.find(line); change != changed.end())
      edits.push_back(change->second);
  for (const Expectation &expectation : expectations) {
    StringRef designator = expectation.designator.in(text);
    if (!expectation.target ||
        !(designator.starts_with("@+") || designator.starts_with("@-")))
      continue;
    size_t line = lines.lineAt(expectation.tag.begin),
           target = lines.lineAt(*expectation.target);
    ptrdiff_t distance = newLines[target] - newLines[line];
    auto change = changed.find(line);
    if (distance != ptrdiff_t(target - line) &&
        (change == changed.end() ||
         !change->second.range.contains(expectation.tag.begin)))
      edits.push_back(
          {expectation.designator,
           llvm::formatv("@{0}{1}", distance < 0 ? "" : "+", distance)});
  }
  llvm::sort(edits, [](const TextEdit &a, const TextEdit &b) {
    return std::tie(a.range.begin, a.range.end) <
           std::tie(b.range.begin, b.range.end);
  });
  return applyEdits(text, edits);
}

} // namespace mlir::assist
