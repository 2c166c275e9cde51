#include "server/navigator/Formatting.h"
#include "transforms/editing/Format.h"

namespace mlir::assist {

static TextEdit joined(StringRef text, std::vector<TextEdit> edits) {
  TextRange all{edits.front().range.begin, edits.back().range.end};
  for (TextEdit &edit : edits)
    edit.range = {edit.range.begin - all.begin, edit.range.end - all.begin};
  return {all, applyEdits(all.in(text), edits)};
}

std::vector<RangeEdit> handleFormatting(const OpenText &file,
                                        std::optional<Range> range) {
  // Small edits keep the cursor and the marks in place, but each costs as much
  // JSON as several lines do.
  constexpr size_t kMostEdits = 5000;
  PositionMap positions = file.positions();
  StringRef text = file.source.text();
  TextRange offsets =
      range ? positions.toOffsets(*range) : TextRange{0, text.size()};
  // A selection of whole lines ends at the start of the next.
  if (range && offsets.begin < offsets.end &&
      lineStart(text, offsets.end) == offsets.end)
    offsets.end = lineStart(
        text, offsets.end - 1 - text.take_front(offsets.end).ends_with("\r\n"));
  std::vector<TextEdit> edits = formatLines(file.source, offsets);
  if (edits.size() > kMostEdits)
    edits = {joined(text, std::move(edits))};
  std::vector<RangeEdit> result;
  for (TextEdit &edit : edits)
    result.push_back({positions.toRange(edit.range), std::move(edit.text)});
  return result;
}

} // namespace mlir::assist
