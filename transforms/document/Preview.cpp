#include "transforms/document/Preview.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/Engine.h"
#include "transforms/support/LineDiff.h"

namespace mlir::assist {
namespace {

struct Row {
  /// `+`, `-`, a blank, or `kGap` for unchanged lines that are left out.
  char sign;
  StringRef text;

  bool isChange() const { return sign == '+' || sign == '-'; }
};

constexpr char kGap = '@';
constexpr StringLiteral kEllipsis = "…";

/// Without their line breaks, of whichever kind.
std::vector<StringRef> linesOf(StringRef text) {
  std::vector<StringRef> lines;
  while (!text.empty()) {
    lines.push_back(text.take_front(lineEnd(text, 0)));
    text = text.drop_front(lines.back().size());
    text = text.substr(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

/// The lines that a change spans, before and after.
class Diff {
public:
  Diff(StringRef text, const Change &change);

  /// From the first interesting change on. Without `allRemovals`, one line
  /// stands for the old text.
  std::vector<Row> rows(bool allRemovals) const;
  size_t changedLines() const;

private:
  size_t counterpart(const LineHunk &hunk, StringRef added) const;

  std::string edited;
  std::vector<StringRef> before, after;
  std::vector<LineHunk> hunks;
  /// The line of `after` at which the interest starts.
  size_t start = 0;
};

Diff::Diff(StringRef text, const Change &change) {
  size_t begin = lineStart(text, change.edits.front().range.begin);
  StringRef old =
      text.slice(begin, lineEnd(text, change.edits.back().range.end));
  std::vector<TextEdit> edits = change.edits;
  for (TextEdit &edit : edits)
    edit.range = {edit.range.begin - begin, edit.range.end - begin};
  edited = applyEdits(old, edits);
  before = linesOf(old);
  after = linesOf(edited);
  hunks = diffLines(before, after);

  size_t first = SIZE_MAX;
  for (const auto &[name, ranges] : change.handles)
    for (TextRange range : ranges)
      first = std::min(first, std::max(range.begin, begin) - begin);
  if (first < edited.size()) {
    start = linesOf(StringRef(edited).take_front(first + 1)).size() - 1;
    return;
  }
  // With no op to go by, only the new constants are known to be dull.
  for (const LineHunk &hunk : hunks)
    for (start = hunk.newBegin; start < hunk.newEnd; ++start)
      if (!after[start].contains("arith.constant"))
        return;
  start = 0;
}

/// The line that defined what `added` defines, or else the hunk's first.
size_t Diff::counterpart(const LineHunk &hunk, StringRef added) const {
  auto firstWord = [](StringRef line) { return line.ltrim().split(' ').first; };
  for (size_t line = hunk.oldBegin; line < hunk.oldEnd; ++line)
    if (firstWord(before[line]) == firstWord(added))
      return line;
  return hunk.oldBegin;
}

std::vector<Row> Diff::rows(bool allRemovals) const {
  constexpr size_t kLongestContext = 4;
  auto first = llvm::find_if(
      hunks, [&](const LineHunk &hunk) { return hunk.newEnd > start; });
  size_t from = first == hunks.end() ? 0 : start;
  std::vector<Row> rows;
  auto add = [&](char sign, ArrayRef<StringRef> lines, size_t begin,
                 size_t end) {
    for (size_t line = begin; line < end; ++line)
      rows.push_back({sign, lines[line]});
  };
  size_t done = 0;
  for (const LineHunk &hunk : llvm::make_range(
           first == hunks.end() ? hunks.begin() : first, hunks.end())) {
    size_t added = std::max(from, hunk.newBegin);
    bool isFirst = rows.empty(), onlyRemoves = added >= hunk.newEnd;
    if (onlyRemoves && !allRemovals && !isFirst)
      continue;
    if (!isFirst && hunk.newBegin - done > kLongestContext)
      rows.push_back({kGap, ""});
    else if (!isFirst)
      add(' ', after, done, hunk.newBegin);
    if (allRemovals || onlyRemoves)
      add('-', before, hunk.oldBegin, hunk.oldEnd);
    else if (isFirst && hunk.oldBegin < hunk.oldEnd)
      rows.push_back({'-', before[counterpart(hunk, after[added])]});
    add('+', after, added, hunk.newEnd);
    done = hunk.newEnd;
  }
  return rows;
}

size_t Diff::changedLines() const {
  size_t count = 0;
  for (const LineHunk &hunk : hunks)
    count += hunk.oldEnd - hunk.oldBegin + hunk.newEnd - hunk.newBegin;
  return count;
}

/// The attributes go first: they would hide a linalg.generic's operands.
std::string shorten(StringRef line, size_t width) {
  std::string text = line.str();
  size_t open = line.find('{'), close = line.find('}', open);
  if (line.size() > width && close != StringRef::npos)
    text = (line.take_front(open + 1) + kEllipsis + line.substr(close)).str();
  size_t columns = 0;
  for (size_t i = 0; i < text.size(); ++i)
    if ((text[i] & 0xC0) != 0x80 && ++columns == width && i + 1 < text.size())
      return text.substr(0, i) + kEllipsis.str();
  return text;
}

} // namespace

std::vector<std::string> excerptOfDiff(StringRef text, const Change &change,
                                       size_t height) {
  Diff diff(text, change);
  auto countCut = [&](ArrayRef<Row> rows) {
    return diff.changedLines() -
           llvm::count_if(rows, std::mem_fn(&Row::isChange));
  };
  // What the action makes matters more than what it removes.
  auto fits = [&](ArrayRef<Row> rows) {
    return rows.size() + (countCut(rows) > 0) <= height;
  };
  std::vector<Row> rows = diff.rows(/*allRemovals=*/true);
  if (!fits(rows))
    rows = diff.rows(/*allRemovals=*/false);
  if (!fits(rows))
    rows.resize(height - 1);
  while (!rows.empty() && rows.back().sign == kGap)
    rows.pop_back();

  size_t indent = StringRef::npos;
  for (const Row &row : rows)
    indent = std::min(indent, row.text.find_first_not_of(" \t"));
  std::vector<std::string> lines;
  for (const Row &row : rows)
    lines.push_back(
        row.sign == kGap
            ? " " + kEllipsis.str()
            : row.sign + shorten(row.text.substr(indent), kPreviewColumns - 1));
  if (size_t cut = countCut(rows))
    lines.push_back(kEllipsis.str() + " " + counted(cut, "more changed line"));
  return lines;
}

std::optional<Preview>
makePreview(const Engine &engine, StringRef text,
            std::vector<MenuEntry> entries,
            function_ref<llvm::Expected<Change>(const MenuEntry &)> tryEntry) {
  // Near misses come last.
  auto best = llvm::find_if(entries, [&](const MenuEntry &entry) {
    return llvm::cantFail(engine.findAction(entry.action))->rank >=
           (entry.refusal ? Action::Rank::Featured : Action::Rank::Preferred);
  });
  if (best == entries.end()) {
    if (entries.empty() || entries.front().refusal)
      return std::nullopt;
    best = entries.begin();
  }
  Preview preview{*best};
  entries.erase(best);
  llvm::copy_if(entries, std::back_inserter(preview.others),
                [](const MenuEntry &entry) { return !entry.refusal; });
  MenuEntry &entry = preview.entry;
  if (entry.refusal)
    return preview;

  auto change = tryEntry(entry);
  if (!change) {
    entry.refusal = Failure::take(change.takeError()).reason;
    return preview;
  }
  preview.summary = change->summary;
  // The title, the summary and the other actions have a line each, and a fourth
  // is for one of them to wrap. A long list of actions always does.
  size_t heading = preview.others.size() > 3 ? 5 : 4;
  preview.diff = excerptOfDiff(text, *change, kPreviewLines - heading);
  return preview;
}

} // namespace mlir::assist
