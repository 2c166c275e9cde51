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

  /// Whether the access conflicts with one of another iteration. `first` is the
  /// address of the view's first element.
  bool accessMemory(int64_t first, const Layout &view, bool isWrite);
  /// The same for a position in an output of the innermost loop.
  bool accessOutput(int64_t output, int64_t first, const Layout &view,
                    bool isWrite);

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

  bool access(Loop &loop, int64_t space, int64_t first, const Layout &view,
              bool isWrite);

  std::vector<Loop> loops;
  /// The touches of an element still to be recorded. Each costs a hundred times
  /// the access itself, which in a large loop would pass for a hang.
  int64_t budget = 1 << 21;
};

} // namespace mlir::assist

#endif
