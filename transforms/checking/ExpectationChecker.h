// An expected error is no error, and a stale or wrong expectation is one, where
// the RUN lines let us know.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_EXPECTATIONCHECKER_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_EXPECTATIONCHECKER_H

#include "transforms/checking/Finding.h"
#include "transforms/checking/Verdict.h"

namespace mlir::assist {

class ExpectationChecker {
public:
  /// `findings` are those of the code. Drops the expected ones, and adds one
  /// for each thing that --verify-diagnostics would object to.
  void check(ContextPool &pool, const SourceText &source,
             std::vector<Finding> &findings);

  /// For what `check` reports at `offset`, given the same `findings`.
  std::vector<Fix> fixesAt(ContextPool &pool, const SourceText &source,
                           ArrayRef<Finding> findings, size_t offset);

private:
  std::optional<std::vector<Emission>> emissionsOf(ContextPool &pool,
                                                   StringRef text,
                                                   TextRange chunk,
                                                   const VerifyingRun &run);

  struct Replayed {
    std::optional<std::vector<Emission>> emissions;
    /// The last check that had it.
    uint64_t round;
  };
  /// By a hash of the chunk and the flags.
  DenseMap<uint64_t, Replayed> replays;
  uint64_t rounds = 0;
};

/// All those of the text, with their targets.
std::vector<Expectation> aimedExpectations(const SourceText &source);

} // namespace mlir::assist

#endif
