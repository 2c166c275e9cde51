// Finds iterations of a parallel loop that touch one element, while the loop
// runs in order.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_RACEDETECTOR_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_RACEDETECTOR_H

#include "transforms/execution/Values.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::assist {

class RaceDetector {
public:
  void enterLoop() { loops.emplace_back(); }
  void nextIteration() { ++loops.back().iteration; }
  void leaveLoop() { loops.pop_back(); }
  bool isInLoop() const { return !loops.empty(); }

  /// Adds a dimension to the next access.
  void addExtent(int64_t offset, int64_t size, int64_t stride, int64_t spacing);

  /// Whether the access conflicts with one of another iteration. `buffer` is an
  /// address, or if negative, stands for an output of the innermost loop.
  bool access(int64_t buffer, int64_t base, bool isWrite);

private:
  struct Use {
    /// The first iteration to touch the element.
    int64_t first;
    bool written = false;
  };

  struct Loop {
    int64_t iteration = 0;
    llvm::DenseMap<std::pair<int64_t, int64_t>, Use> uses;
  };

  std::vector<Loop> loops;
  /// The touches of an element still to be recorded. Each costs a hundred times
  /// the access itself, which in a large loop would pass for a hang.
  int64_t budget = 1 << 21;
  int64_t start = 0;
  Shape sizes, strides;
};

} // namespace mlir::assist

#endif
