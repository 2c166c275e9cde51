// Runs two versions of a function on the same inputs.
//
// This runs the user's code in the calling process. The checks contain most
// faults but are no sandbox, so a server calls it only in a throwaway process.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_COMPARE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_COMPARE_H

#include "transforms/execution/Findings.h"
#include "transforms/execution/FunctionPairs.h"
#include <memory>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::assist {

struct Baseline;
class Lowering;
class Stopwatch;

/// Not thread-safe, and only one may be running at a time.
class Comparer {
public:
  Comparer(const DialectRegistry &registry, CompareOptions options);
  ~Comparer();

  /// The original is run only once for consecutive pairs that share it.
  Findings compare(const FunctionPair &pair);

  /// Compiles at -O3 and times. An original is run first, as for `compare`.
  llvm::Expected<Measurement> measure(const Experiment &experiment);

  /// Applies to the comparisons that follow.
  void setGuarantee(Guarantee value) { options.guarantee = value; }

private:
  llvm::Error record(const FunctionSource &before, Findings &findings);
  llvm::Error check(const FunctionSource &after, Findings &findings);

  CompareOptions options;
  std::unique_ptr<Lowering> lowering;
  FunctionSource original;
  std::unique_ptr<Baseline> baseline;
  std::unique_ptr<Stopwatch> stopwatch;
};

} // namespace mlir::assist

#endif
