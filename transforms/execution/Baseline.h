// What the original function does on a set of inputs.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_BASELINE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_BASELINE_H

#include "transforms/execution/Executable.h"
#include "transforms/execution/Findings.h"
#include "transforms/execution/Input.h"

namespace mlir::assist {

struct Baseline {
  /// One input that the original got through.
  struct Trial {
    Input input;
    /// For each fill, or only the first if the original meets neither.
    SmallVector<std::vector<Array>, 2> outputs;
    runtime::Seconds time;
    SmallVector<Stored> stores;
  };

  /// Refuses if the original cannot be run on any input. `text` may have
  /// `// run:` lines.
  static llvm::Expected<Baseline> record(Lowering &lowering, Kernel kernel,
                                         StringRef text,
                                         const CompareOptions &options);

  Kernel kernel;
  Build build;
  /// If so, no trial has arguments that overlap each other.
  bool assumesNoAlias;
  /// The first is the one to time.
  std::vector<Trial> trials = {};
  std::map<std::string, size_t> skipped = {};
  /// The original at -O3, once it has been timed.
  std::optional<Executable> timed = std::nullopt;
};

} // namespace mlir::assist

#endif
