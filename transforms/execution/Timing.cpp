#include "transforms/execution/Timing.h"
#include "transforms/execution/Executable.h"
#include "transforms/support/Failure.h"

using namespace std::chrono_literals;

namespace mlir::assist {

using runtime::Seconds;
using Clock = std::chrono::steady_clock;

constexpr size_t kMinRounds = 5, kMaxRounds = 2000;
constexpr auto kBudget = 1s;
/// Reading the CPU clock costs a good part of a call shorter than this. Such a
/// call is seldom preempted, so the wall clock will do.
constexpr auto kShortCall = 50us;
/// The placement of code and data alone moves times by this much.
constexpr double kNoiseShare = 0.05, kNoiseSeconds = 20e-9;

bool Timing::isClear() const {
  auto [fast, slow] = std::minmax(
      before, after, [](auto &a, auto &b) { return a.median < b.median; });
  return fast.upperQuartile < slow.lowerQuartile &&
         slow.median > fast.median * (1 + kNoiseShare) + kNoiseSeconds;
}

static Timing::Samples summarize(std::vector<double> times) {
  llvm::sort(times);
  size_t count = times.size();
  return {times[count / 2], times[count / 4], times[count * 3 / 4]};
}

llvm::Expected<Timing> timeKernels(Lowering &lowering, Baseline &baseline,
                                   const Kernel &after,
                                   const CompareOptions &options) {
  const Kernel &before = baseline.kernel;
  const Input &input = baseline.trials.front().input;
  if (!baseline.timed) {
    options.progress("compiling the original at -O3");
    if (llvm::Error error = Executable::compile(lowering, before, Build::Timed)
                                .moveInto(baseline.timed))
      return error;
  }
  options.progress("compiling the new code at -O3");
  auto candidate = Executable::compile(lowering, after, Build::Timed);
  if (!candidate)
    return candidate.takeError();
  Executable *versions[] = {&*baseline.timed, &*candidate};

  options.progress("timing");
  std::vector<Array> arguments = input.materialize(before.signature);
  std::vector<double> times[2];
  clockid_t clock =
      options.threads > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
  Clock::time_point end = Clock::now() + kBudget;
  // Round 0 warms up. The order alternates, so that drift hits both alike.
  for (size_t round = 0;
       round <= kMinRounds || (round <= kMaxRounds && Clock::now() < end);
       ++round) {
    Seconds longest(0);
    for (size_t which : {round % 2, 1 - round % 2}) {
      Executable::Outcome outcome = versions[which]->time(
          input, arguments, clock, Seconds(options.callLimit));
      if (outcome.fault)
        return refuse("{0}", outcome.fault->describe());
      longest = std::max(longest, outcome.time);
      if (round > 0)
        times[which].push_back(outcome.time.count());
    }
    if (round == 0 && longest < kShortCall)
      clock = CLOCK_MONOTONIC;
  }
  return Timing{summarize(times[0]), summarize(times[1]), times[0].size(),
                input.describe(before.signature, /*withData=*/false)};
}

} // namespace mlir::assist
