// Searches the choices of a schedule for the fastest code.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_SEARCH_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_SEARCH_H

#include "transforms/tuning/Choices.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>
#include <optional>

namespace mlir::assist {

class ScheduleSearch {
public:
  using Clock = std::chrono::steady_clock;

  struct Problem {
    /// The text that these choices give, if any.
    llvm::function_ref<std::optional<std::string>(Choices &)> build;
    /// The least seconds of a call, or nothing if it fails or a call takes
    /// longer than `limit`.
    llvm::function_ref<std::optional<double>(const std::string &text,
                                             double limit)>
        time;
    /// Told the best time so far, after each candidate.
    llvm::function_ref<void(double)> report;
    llvm::function_ref<Clock::time_point()> now;
  };

  struct Candidate {
    Choices::Picks picks;
    std::vector<Choices::Question> asked;
    std::string text;
    double seconds;
  };

  /// Times the first guess whatever the `deadline`, if no call takes longer
  /// than `limit`. Nothing if no candidate could be timed.
  static std::optional<Candidate> run(Problem problem,
                                      Clock::time_point deadline, double limit);
};

} // namespace mlir::assist

#endif
