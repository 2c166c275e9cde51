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

/// Not thread-safe, and only one may be running at a time.
class Comparer {
public:
  Comparer(const DialectRegistry &registry, CompareOptions options);
  ~Comparer();

  /// The original is run only once for consecutive pairs that share it.
  Findings compare(const FunctionPair &pair);

  /// Applies to the comparisons that follow.
  void setGuarantee(Guarantee value) { options.guarantee = value; }

private:
  llvm::Error check(const FunctionSource &after, Findings &findings);

  CompareOptions options;
  std::unique_ptr<Lowering> lowering;
  FunctionSource original;
  std::unique_ptr<Baseline> baseline;
};

} // namespace mlir::assist

#endif
