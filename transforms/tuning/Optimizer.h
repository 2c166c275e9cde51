// From a plain function to a fast one: prepares it, searches for a schedule,
// replays the recipe on the text, and checks the result.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_OPTIMIZER_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_OPTIMIZER_H

#include "transforms/execution/Findings.h"
#include "transforms/execution/FunctionPairs.h"
#include "transforms/recipes/Runner.h"
#include "transforms/tuning/ScheduleOptions.h"
#include <nlohmann/json.hpp>

namespace mlir::assist {

/// Runs the user's code, which must not be able to take the optimizer down.
class Laboratory {
public:
  virtual ~Laboratory() = default;
  /// As `Comparer::measure`.
  virtual llvm::Expected<Measurement> measure(const Experiment &experiment) = 0;
  /// As `describeFindings` gives it.
  virtual llvm::Expected<nlohmann::json> compare(const FunctionPair &pair,
                                                 Guarantee guarantee) = 0;
};

struct OptimizeOptions {
  /// In the function. Without it, the one with the most work is taken.
  std::optional<size_t> offset;
  /// Seconds. With 0, nothing is run.
  double budget = 30;
  ScheduleOptions schedule;
  /// Told of each stage, with the share of the work that is done.
  std::function<void(const std::string &, double)> progress =
      [](const std::string &, double) {};
  /// Told the seconds so far, and those of a call of the best code so far.
  std::function<void(double, double)> onBest = [](double, double) {};
};

/// What a call must do, however it is written.
struct Workload {
  /// 0 if it is not known.
  double flops = 0;
  double bytes = 0;
  /// Of the floats that most of the arithmetic is in.
  unsigned floatWidth = 32;
};

struct Optimization {
  std::string function;
  /// The other functions of the text that have something to optimize.
  std::vector<std::string> others;
  /// Its edits are empty if nothing is faster.
  RecipeResult result;
  nlohmann::json recipe;
  /// What stood in the way.
  std::vector<std::string> obstacles;

  struct Measured {
    Measurement before, after;
    Workload workload;
    /// Of this machine, for a second: flops, or bytes from a working set of the
    /// function's size. 0 if unknown.
    double peakFlops = 0, peakBytes = 0;
    size_t candidates = 0;
    /// From `Laboratory::compare`. Null if nothing is faster.
    nlohmann::json comparison;
  };
  std::optional<Measured> measured;
  /// Why it is not.
  std::string unmeasured;
};

llvm::Expected<Optimization> optimize(Engine &engine, StringRef text,
                                      const OptimizeOptions &options,
                                      Laboratory &laboratory);

} // namespace mlir::assist

#endif
