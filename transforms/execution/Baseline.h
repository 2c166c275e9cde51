// What the original function does on a set of inputs.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_BASELINE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_BASELINE_H

#include "transforms/execution/Executable.h"
#include "transforms/execution/Findings.h"
#include "transforms/execution/Input.h"

namespace mlir::assist {

/// What new memory holds. Each input runs with both, and an element on which
/// the original's two runs differ is undefined. As integers and as floats of
/// any width, one is large and positive and the other large and negative.
constexpr uint8_t kFills[] = {0x7B, 0xFA};

struct Baseline {
  /// One input that the original got through.
  struct Trial {
    Input input;
    /// For each fill, or only the first if the original allocates nothing.
    SmallVector<std::vector<Array>, 2> outputs;
    runtime::Seconds time;
  };

  /// Refuses if the original cannot be run on any input.
  static llvm::Expected<Baseline> record(MLIRContext &context,
                                         const FunctionSource &source,
                                         const CompareOptions &options);

  Kernel kernel;
  Build build;
  /// The first is the one to time.
  std::vector<Trial> trials = {};
  std::map<std::string, size_t> skipped = {};
};

} // namespace mlir::assist

#endif
