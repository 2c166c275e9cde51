#include "transforms/execution/RaceDetector.h"

namespace mlir::assist {

bool RaceDetector::accessMemory(int64_t first, const Layout &view,
                                bool isWrite) {
  return llvm::any_of(loops, [&](Loop &loop) {
    return access(loop, /*space=*/-1, first, view, isWrite);
  });
}

bool RaceDetector::accessOutput(int64_t output, int64_t first,
                                const Layout &view, bool isWrite) {
  return access(loops.back(), output, first, view, isWrite);
}

bool RaceDetector::access(Loop &loop, int64_t space, int64_t first,
                          const Layout &view, bool isWrite) {
  if (budget <= 0)
    return false;
  bool conflict = false;
  forEachElement(view.sizes, view.strides, first, [&](int64_t element) {
    if (--budget < 0)
      return;
    Use &use = loop.uses.try_emplace({space, element}, Use{loop.iteration})
                   .first->second;
    use.written |= isWrite;
    conflict |= use.written && use.first != loop.iteration;
  });
  return conflict;
}

} // namespace mlir::assist
