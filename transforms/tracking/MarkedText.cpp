#include "transforms/tracking/MarkedText.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::assist {

MarkedText::MarkedText(StringRef original) : current(original) {}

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

void MarkedText::stage(TextRange range, ArrayRef<TextEdit> unitEdits) {
  if (unitEdits.empty())
    return;
  size_t begin = range.begin + growth;
  for (const TextEdit &edit : unitEdits) {
    size_t at = edit.range.begin + growth;
    shifts.push_back({edit.range, {at, at + edit.text.size()}});
    growth += edit.text.size() - edit.range.size();
    edits.push_back(edit);
  }
  changed.push_back({begin, range.end + growth});
}

/// Takes `offset` from one side of `shifts` to the other.
template <typename Shift>
static size_t carry(size_t offset, const std::vector<Shift> &shifts,
                    TextRange Shift::*from, TextRange Shift::*to) {
  auto next = llvm::partition_point(shifts, [&](const Shift &shift) {
    return (shift.*from).begin <= offset;
  });
  if (next == shifts.begin())
    return offset;
  TextRange source = *(next - 1).*from, target = *(next - 1).*to;
  return offset < source.end ? target.begin : offset - source.end + target.end;
}

std::vector<TextRange> MarkedText::commit() {
  sorted.clear();
  for (auto [id, mark] : llvm::enumerate(marks)) {
    if (mark.ending)
      continue;
    mark.offset =
        mark.next ? *std::exchange(mark.next, std::nullopt)
                  : carry(mark.offset, shifts, &Shift::before, &Shift::after);
    sorted.push_back(id);
  }
  llvm::sort(sorted, [&](MarkId a, MarkId b) {
    return marks[a].offset < marks[b].offset;
  });
  if (!edits.empty()) {
    current = applyEdits(current, std::exchange(edits, {}));
    layout.reset();
    history.push_back(std::exchange(shifts, {}));
    growth = 0;
  }
  return std::exchange(changed, {});
}

size_t MarkedText::originalOffset(size_t offset) const {
  for (const std::vector<Shift> &round : llvm::reverse(history))
    offset = carry(offset, round, &Shift::after, &Shift::before);
  return offset;
}

} // namespace mlir::assist
