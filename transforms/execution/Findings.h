// What a comparison is asked, and what it finds.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_FINDINGS_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_FINDINGS_H

#include "transforms/execution/FunctionPairs.h"
#include "transforms/execution/Values.h"
#include "transforms/support/Guarantee.h"
#include <functional>
#include <map>
#include <optional>

namespace mlir::assist {

struct CompareOptions {
  uint64_t seed = 1;
  /// Calls as `Input::applyText` takes them. They replace the generated ones.
  std::vector<std::string> inputs;
  /// What the new code is held to. Of an edit of unknown origin, nothing is
  /// known but that a compiler may have made it.
  Guarantee guarantee = {Exactness::Upstream};
  /// Relative, for every float. It overrides the guarantee's exactness.
  std::optional<double> tolerance;
  bool time = false;
  /// Whether the first input is one that is worth timing. `time` implies it.
  bool startsLarge = false;
  /// For the parallel loops of timed code.
  int64_t threads = 1;
  /// Seconds of CPU time for one call of the original.
  double callLimit = 10;
  /// Told of each stage: "compiling the original".
  std::function<void(StringRef)> progress = [](StringRef) {};
};

/// One version of a function, to be timed alone.
struct Experiment {
  FunctionSource code;
  /// What it is a version of, and takes its input from. Without it, the
  /// arguments must have static shapes.
  std::optional<FunctionSource> original = std::nullopt;
  /// A call is abandoned after about this many seconds.
  double limit = 1e9;
  /// How many times longer than usual to go on calling it.
  int repeats = 1;
};

struct Measurement {
  /// Of the fastest call, since noise only adds.
  double seconds = 0;
  std::string input;
  /// Of the arguments.
  std::vector<Shape> shapes = {};
  size_t bytes = 0;
};

/// From best to worst.
enum class Verdict { Same, CouldNotRun, Different };

struct Difference {
  std::string input;
  /// "result 0", "%buffer" or "@global". Empty if the new code failed.
  std::string output;
  /// Missing if the shapes differ.
  std::optional<Shape> index;
  std::string before, after;
};

struct Timing {
  /// In seconds.
  struct Samples {
    double median, lowerQuartile, upperQuartile;
  };

  /// Whether the difference stands out from the noise.
  bool isClear() const;

  Samples before, after;
  size_t rounds;
  std::string input;
};

/// The outcome for one function.
struct Findings {
  std::string function;
  Verdict verdict = Verdict::CouldNotRun;
  /// Why the verdict is not `Same`, or else why there is no timing.
  std::string reason = "";
  /// Whether the original is not valid, or has an op or a type that is not run.
  bool isBeyondLimits = false;
  /// The inputs on which both agreed, and the elements compared in them.
  size_t inputs = 0, values = 0;
  size_t undefinedValues = 0;
  /// Those of the inputs whose memrefs overlap.
  size_t overlappingInputs = 0;
  /// The inputs on which the original failed, by the sort of fault.
  std::map<std::string, size_t> skipped = {};
  /// The largest that was needed, or that of the output that differs. If the
  /// verdict is `Same`, 0 means the same bits.
  double tolerance = 0;
  std::optional<Difference> difference = std::nullopt;
  std::optional<Timing> timing = std::nullopt;
};

} // namespace mlir::assist

#endif
