// Times many versions of a function, one after another, for a search.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_STOPWATCH_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_STOPWATCH_H

#include "transforms/execution/Baseline.h"
#include <list>

namespace mlir::assist {

class Stopwatch {
public:
  Stopwatch(Lowering &lowering, const CompareOptions &options)
      : lowering(lowering), options(options) {}

  /// On the first input of `baseline`, which is that of the experiment's
  /// original, or null if it has none.
  llvm::Expected<Measurement> measure(const Experiment &experiment,
                                      const Baseline *baseline);

private:
  struct Version {
    std::string text;
    Kernel kernel;
    Executable code;
  };
  llvm::Expected<Version &> compile(const FunctionSource &source,
                                    const Baseline *baseline);

  Lowering &lowering;
  const CompareOptions &options;
  /// The latest first. Finalists are timed several times.
  std::list<Version> versions;
  /// The arguments of the last call, and what they are for.
  std::string purpose;
  std::vector<Array> arguments;
};

} // namespace mlir::assist

#endif
