#include "transforms/support/LineIndex.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace mlir::assist {

LineIndex::LineIndex(StringRef text) { update(text, {}, text.size()); }

void LineIndex::update(StringRef text, TextRange replaced, size_t newSize) {
  // Whether a line starts at an offset depends on the bytes on both sides of
  // it, so both ends of the edit are judged again.
  size_t from = std::max<size_t>(replaced.begin, 1);
  std::vector<size_t> fresh;
  for (size_t at = from; at <= replaced.begin + newSize; ++at)
    if (text[at - 1] == '\n' ||
        (text[at - 1] == '\r' && !text.substr(at).starts_with('\n')))
      fresh.push_back(at);

  auto first = llvm::lower_bound(starts, from);
  auto last = llvm::upper_bound(starts, replaced.end);
  for (size_t &start : llvm::make_range(last, starts.end()))
    start += newSize - replaced.size();
  starts.insert(starts.erase(first, last), fresh.begin(), fresh.end());
}

size_t LineIndex::lineAt(size_t offset) const {
  return llvm::upper_bound(starts, offset) - starts.begin() - 1;
}

} // namespace mlir::assist
