#include "transforms/execution/RaceDetector.h"

namespace mlir::assist {

void RaceDetector::addExtent(int64_t offset, int64_t size, int64_t stride,
                             int64_t spacing) {
  start += offset * spacing;
  sizes.push_back(size);
  strides.push_back(stride * spacing);
}

bool RaceDetector::access(int64_t buffer, int64_t base, bool isWrite) {
  bool conflict = false;
  for (Loop &loop : MutableArrayRef(loops).take_back(buffer < 0 ? 1 : -1)) {
    if (budget <= 0)
      break;
    forEachElement(sizes, strides, base + start, [&](int64_t element) {
      if (--budget < 0)
        return;
      Use &use = loop.uses.try_emplace({buffer, element}, Use{loop.iteration})
                     .first->second;
      use.written |= isWrite;
      conflict |= use.written && use.first != loop.iteration;
    });
  }
  start = 0;
  sizes.clear();
  strides.clear();
  return conflict;
}

} // namespace mlir::assist
