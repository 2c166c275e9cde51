#include "transforms/recipes/MarkedText.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::assist {

MarkedText::MarkedText(StringRef original)
    : current(original), expected(expectationsIn(original)) {}

ArrayRef<MarkedText::MarkId> MarkedText::marksIn(TextRange range) const {
  auto countBefore = [&](size_t offset) {
    return llvm::partition_point(
               sorted, [&](MarkId id) { return marks[id].offset < offset; }) -
           sorted.begin();
  };
  return ArrayRef(sorted)
      .take_front(countBefore(range.end))
      .drop_front(countBefore(range.begin));
}

MarkedText::MarkId MarkedText::add(size_t offset) {
  marks.push_back({});
  move(marks.size() - 1, offset);
  return marks.size() - 1;
}

void MarkedText::move(MarkId id, size_t offset) {
  marks[id].next = offset + growth;
}

void MarkedText::stage(TextRange range, ArrayRef<TextEdit> unitEdits,
                       const MovedTargets &targets) {
  if (unitEdits.empty())
    return;
  for (auto [was, now] : targets)
    movedTargets[was] = now + growth;
  size_t begin = range.begin + growth;
  for (const TextEdit &edit : unitEdits) {
    growth += edit.text.size() - edit.range.size();
    edits.push_back(edit);
  }
  changed.push_back({begin, range.end + growth});
}

void MarkedText::carryMarks(const OffsetMap &map) {
  sorted.clear();
  for (auto [id, mark] : llvm::enumerate(marks)) {
    if (mark.ending)
      continue;
    mark.offset = mark.next ? *std::exchange(mark.next, std::nullopt)
                            : map.forward(mark.offset);
    sorted.push_back(id);
  }
  llvm::sort(sorted, [&](MarkId a, MarkId b) {
    return marks[a].offset < marks[b].offset;
  });
}

llvm::Expected<std::vector<TextRange>> MarkedText::commit() {
  carryMarks(history.emplace_back(edits));
  if (edits.empty())
    return std::vector<TextRange>();

  std::string edited = applyEdits(current, edits);
  auto renumberings =
      renumberExpectations(current, expected, std::exchange(edits, {}),
                           std::exchange(movedTargets, {}), edited);
  if (!renumberings)
    return renumberings.takeError();
  carryMarks(history.emplace_back(*renumberings));
  for (TextRange &range : changed)
    range = history.back().forward(range);

  current = applyEdits(edited, *renumberings);
  expected = expectationsIn(current);
  layout.reset();
  growth = 0;
  return std::exchange(changed, {});
}

size_t MarkedText::originalOffset(size_t offset) const {
  for (const OffsetMap &round : llvm::reverse(history))
    offset = round.backward(offset);
  return offset;
}

} // namespace mlir::assist
