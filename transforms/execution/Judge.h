// Holds what the new code does against what the original did.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_JUDGE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_JUDGE_H

#include "transforms/execution/Baseline.h"

namespace mlir::assist {

class Judge {
public:
  /// Keeps the counts of values and the tolerance in `findings`.
  Judge(const Baseline &baseline, const CompareOptions &options,
        Findings &findings);

  /// Runs `code` on the trial's input. The difference has no `input` yet.
  std::optional<Difference> check(const Baseline::Trial &trial,
                                  Executable &code);

private:
  struct Output {
    /// "result 0", "%buffer" or "@global".
    std::string name;
    double tolerance;
    /// The median, over the inputs, of its mean magnitude.
    std::optional<double> typical = std::nullopt;
  };

  std::optional<Difference> checkOutput(const Baseline::Trial &trial,
                                        size_t index, const Array &actual,
                                        bool count);
  double typicalMagnitude(size_t index);

  const Baseline &baseline;
  Findings &findings;
  std::vector<Output> outputs;
};

} // namespace mlir::assist

#endif
