#include "transforms/support/OffsetMap.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::assist {

OffsetMap::OffsetMap(llvm::ArrayRef<TextEdit> edits) {
  for (const TextEdit &edit : edits) {
    assert((before.empty() || before.back().end <= edit.range.begin) &&
           "edits must be sorted and must not overlap");
    size_t begin = forward(edit.range.begin);
    before.push_back(edit.range);
    after.push_back({begin, begin + edit.text.size()});
  }
}

size_t OffsetMap::carry(size_t offset, llvm::ArrayRef<TextRange> from,
                        llvm::ArrayRef<TextRange> to) {
  size_t passed =
      llvm::partition_point(
          from, [&](TextRange range) { return range.begin <= offset; }) -
      from.begin();
  if (passed == 0)
    return offset;
  TextRange source = from[passed - 1], target = to[passed - 1];
  return offset < source.end ? target.begin : offset - source.end + target.end;
}

TextRange OffsetMap::forward(TextRange range) const {
  size_t begin = forward(range.begin);
  return {begin, range.empty() ? begin : forward(range.end - 1) + 1};
}

} // namespace mlir::assist
