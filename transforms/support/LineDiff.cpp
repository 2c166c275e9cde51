// Patience diff: lines that are unique on both sides anchor the alignment, and
// the short stretches between them are aligned exactly.

#include "transforms/support/LineDiff.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace mlir::assist {
namespace {

using LinePair = std::pair<size_t, size_t>;

class Differ {
public:
  Differ(ArrayRef<StringRef> before, ArrayRef<StringRef> after)
      : before(before), after(after) {}

  void diff(LineHunk span, unsigned depth);

  std::vector<LineHunk> hunks;

private:
  static constexpr size_t kMaxExactCells = 1 << 20;
  static constexpr unsigned kMaxDepth = 16;

  std::vector<LinePair> uniqueMatches(LineHunk span) const;
  std::vector<LinePair> exactMatches(LineHunk span) const;

  ArrayRef<StringRef> before, after;
};

std::vector<LinePair> Differ::uniqueMatches(LineHunk span) const {
  struct Seen {
    unsigned inBefore = 0, inAfter = 0;
    size_t newLine = 0;
  };
  llvm::DenseMap<StringRef, Seen> seen;
  for (size_t i = span.oldBegin; i < span.oldEnd; ++i)
    ++seen[before[i]].inBefore;
  for (size_t i = span.newBegin; i < span.newEnd; ++i) {
    if (auto found = seen.find(after[i]); found != seen.end()) {
      ++found->second.inAfter;
      found->second.newLine = i;
    }
  }
  std::vector<LinePair> pairs;
  for (size_t i = span.oldBegin; i < span.oldEnd; ++i)
    if (Seen line = seen[before[i]]; line.inBefore == 1 && line.inAfter == 1)
      pairs.emplace_back(i, line.newLine);
  return longestIncreasing(pairs);
}

std::vector<LinePair> Differ::exactMatches(LineHunk span) const {
  size_t rows = span.oldEnd - span.oldBegin, cols = span.newEnd - span.newBegin;
  std::vector<unsigned> table((rows + 1) * (cols + 1));
  auto common = [&](size_t i, size_t j) -> unsigned & {
    return table[i * (cols + 1) + j];
  };
  auto equal = [&](size_t i, size_t j) {
    return before[span.oldBegin + i] == after[span.newBegin + j];
  };
  for (size_t i = rows; i-- > 0;)
    for (size_t j = cols; j-- > 0;)
      common(i, j) = equal(i, j) ? common(i + 1, j + 1) + 1
                                 : std::max(common(i + 1, j), common(i, j + 1));
  std::vector<LinePair> pairs;
  for (size_t i = 0, j = 0; i < rows && j < cols;) {
    if (equal(i, j))
      pairs.emplace_back(span.oldBegin + i++, span.newBegin + j++);
    else if (common(i + 1, j) > common(i, j + 1))
      ++i;
    else
      ++j;
  }
  return pairs;
}

void Differ::diff(LineHunk span, unsigned depth) {
  auto bothHaveLines = [&] {
    return span.oldBegin < span.oldEnd && span.newBegin < span.newEnd;
  };
  while (bothHaveLines() && before[span.oldBegin] == after[span.newBegin])
    ++span.oldBegin, ++span.newBegin;
  while (bothHaveLines() && before[span.oldEnd - 1] == after[span.newEnd - 1])
    --span.oldEnd, --span.newEnd;
  size_t rows = span.oldEnd - span.oldBegin, cols = span.newEnd - span.newBegin;
  if (rows == 0 && cols == 0)
    return;

  std::vector<LinePair> matches;
  if (bothHaveLines() && depth < kMaxDepth)
    matches = rows * cols <= kMaxExactCells ? exactMatches(span)
                                            : uniqueMatches(span);
  if (matches.empty()) {
    hunks.push_back(span);
    return;
  }
  for (auto [oldLine, newLine] : matches) {
    diff({span.oldBegin, oldLine, span.newBegin, newLine}, depth + 1);
    span.oldBegin = oldLine + 1;
    span.newBegin = newLine + 1;
  }
  diff(span, depth + 1);
}

bool isBoundary(StringRef text, size_t offset) {
  if (offset == 0 || offset == text.size())
    return true;
  bool continuesCharacter = (text[offset] & 0xC0) == 0x80;
  return !continuesCharacter && text.substr(offset - 1, 2) != "\r\n";
}

/// The edit that turns `was`, which starts at `offset`, into `now`.
TextEdit trimmedEdit(size_t offset, StringRef was, StringRef now) {
  size_t head = changedRange(was, now).begin;
  while (!isBoundary(was, head) || !isBoundary(now, head))
    --head;
  size_t tail =
      was.size() - head - changedRange(was.substr(head), now.substr(head)).end;
  while (!isBoundary(was, was.size() - tail) ||
         !isBoundary(now, now.size() - tail))
    --tail;
  return {{offset + head, offset + was.size() - tail},
          now.slice(head, now.size() - tail).str()};
}

} // namespace

TextRange changedRange(StringRef before, StringRef after) {
  size_t front = 0, back = 0, most = std::min(before.size(), after.size());
  for (size_t step : {4096, 1})
    while (front + step <= most &&
           before.substr(front, step) == after.substr(front, step))
      front += step;
  for (size_t step : {4096, 1})
    while (front + back + step <= most &&
           before.drop_back(back).take_back(step) ==
               after.drop_back(back).take_back(step))
      back += step;
  return {front, before.size() - back};
}

std::vector<LinePair> longestIncreasing(ArrayRef<LinePair> pairs) {
  constexpr size_t kNone = ~size_t(0);
  std::vector<size_t> tails, previous(pairs.size(), kNone);
  for (size_t i = 0; i < pairs.size(); ++i) {
    auto place = llvm::partition_point(
        tails, [&](size_t j) { return pairs[j].second < pairs[i].second; });
    if (place != tails.begin())
      previous[i] = *(place - 1);
    if (place == tails.end())
      tails.push_back(i);
    else
      *place = i;
  }
  std::vector<LinePair> run;
  for (size_t i = tails.empty() ? kNone : tails.back(); i != kNone;
       i = previous[i])
    run.push_back(pairs[i]);
  std::reverse(run.begin(), run.end());
  return run;
}

std::vector<StringRef> splitLines(StringRef text) {
  std::vector<StringRef> lines;
  while (!text.empty()) {
    size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    lines.push_back(text.take_front(size));
    text = text.drop_front(size);
  }
  return lines;
}

std::vector<LineHunk> diffLines(ArrayRef<StringRef> before,
                                ArrayRef<StringRef> after) {
  Differ differ(before, after);
  differ.diff({0, before.size(), 0, after.size()}, 0);
  return std::move(differ.hunks);
}

std::vector<TextEdit> diffAsEdits(StringRef before, StringRef after) {
  std::vector<StringRef> oldLines = splitLines(before),
                         newLines = splitLines(after);
  auto offsetOf = [](StringRef text, ArrayRef<StringRef> lines, size_t line) {
    return line < lines.size() ? size_t(lines[line].data() - text.data())
                               : text.size();
  };
  std::vector<TextEdit> edits;
  for (LineHunk hunk : diffLines(oldLines, newLines)) {
    size_t begin = offsetOf(before, oldLines, hunk.oldBegin);
    edits.push_back(trimmedEdit(
        begin, before.slice(begin, offsetOf(before, oldLines, hunk.oldEnd)),
        after.slice(offsetOf(after, newLines, hunk.newBegin),
                    offsetOf(after, newLines, hunk.newEnd))));
  }
  return edits;
}

} // namespace mlir::assist
