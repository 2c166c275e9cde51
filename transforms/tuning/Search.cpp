// From the best candidate so far, one choice at a time is changed, the likelier
// options first. Once no single change is left, two are made at random.

#include "transforms/tuning/Search.h"
#include "transforms/execution/Random.h"
#include <set>

namespace mlir::assist {

using Candidate = ScheduleSearch::Candidate;
using Picks = Choices::Picks;

/// A candidate that is this many times slower than the best is cut short.
constexpr double kPatience = 3;
/// Times within this ratio count as equal.
constexpr double kNoise = 1.02;
constexpr size_t kFinalists = 4;
constexpr int kFinalRounds = 5;
/// The share of the time that is kept for the finalists.
constexpr double kFinalShare = 0.15;
/// After this many changes in a row that give no new text, none is left.
constexpr int kMostRepeats = 40;

namespace {
class Climber {
public:
  Climber(ScheduleSearch::Problem problem, double limit)
      : problem(problem), limit(limit) {}

  void climb(ScheduleSearch::Clock::time_point deadline);
  std::optional<Candidate>
  pickWinner(ScheduleSearch::Clock::time_point deadline);

private:
  /// False if it gave nothing new.
  bool evaluate(Picks picks);
  Picks nextPicks();

  ScheduleSearch::Problem problem;
  double limit;
  /// The best is the first.
  std::vector<Candidate> timed;
  /// Where the search stands, which may be a candidate that failed.
  Candidate base;
  std::set<Picks> triedPicks;
  std::set<std::string> triedTexts;
  Random random{1};
};
} // namespace

bool Climber::evaluate(Picks picks) {
  if (!triedPicks.insert(picks).second)
    return false;
  Choices choices(picks);
  std::optional<std::string> text = problem.build(choices);
  if (triedPicks.size() == 1)
    base.asked = choices.asked;
  if (!text || !triedTexts.insert(*text).second)
    return false;
  std::optional<double> seconds = problem.time(
      *text, timed.empty() ? limit : kPatience * timed.front().seconds);
  if (seconds) {
    Candidate candidate{std::move(picks), std::move(choices.asked),
                        std::move(*text), *seconds};
    if (timed.empty() || *seconds * kNoise < base.seconds)
      base = candidate;
    timed.insert(
        std::ranges::upper_bound(timed, *seconds, {}, &Candidate::seconds),
        std::move(candidate));
  }
  if (!timed.empty())
    problem.report(timed.front().seconds);
  return true;
}

Picks Climber::nextPicks() {
  for (size_t rank = 0, open = 1; open > 0; ++rank) {
    open = 0;
    for (const Choices::Question &question : base.asked) {
      if (rank >= question.options.size())
        continue;
      ++open;
      Picks picks = base.picks;
      picks[question.name] = question.options[rank];
      if (question.options[rank] != question.answer && !triedPicks.count(picks))
        return picks;
    }
  }
  Picks picks = base.picks;
  for (int change = 0; change < 2 && !base.asked.empty(); ++change) {
    const Choices::Question &question = random.pick(base.asked);
    picks[question.name] = random.pick(question.options);
  }
  return picks;
}

void Climber::climb(ScheduleSearch::Clock::time_point deadline) {
  evaluate({});
  for (int repeats = 0; repeats < kMostRepeats && problem.now() < deadline;)
    repeats = evaluate(nextPicks()) ? 0 : repeats + 1;
}

/// The best of many noisy times is partly luck, so the finalists start afresh.
std::optional<Candidate>
Climber::pickWinner(ScheduleSearch::Clock::time_point deadline) {
  if (timed.size() < 2)
    return timed.empty() ? std::nullopt : std::optional(timed.front());
  std::vector<Candidate> finalists;
  // The first guess was timed longest ago, when the machine may have been busy.
  for (auto [rank, candidate] : llvm::enumerate(timed))
    if (rank < kFinalists || candidate.picks.empty())
      finalists.push_back(candidate);
  double patience = kPatience * timed.front().seconds;
  for (Candidate &finalist : finalists)
    finalist.seconds = HUGE_VAL;
  for (int round = 0;
       round < kFinalRounds && (round < 2 || problem.now() < deadline); ++round)
    for (Candidate &finalist : finalists)
      finalist.seconds =
          std::min(finalist.seconds,
                   problem.time(finalist.text, patience).value_or(HUGE_VAL));
  double best = std::ranges::min(finalists, {}, &Candidate::seconds).seconds;
  if (best == HUGE_VAL)
    return timed.front();
  llvm::erase_if(finalists, [&](const Candidate &finalist) {
    return finalist.seconds > best * kNoise;
  });
  return std::ranges::min(finalists, {}, [](const Candidate &finalist) {
    return finalist.text.size();
  });
}

std::optional<Candidate>
ScheduleSearch::run(Problem problem, Clock::time_point deadline, double limit) {
  Climber climber(problem, limit);
  climber.climb(deadline - std::chrono::duration_cast<Clock::duration>(
                               (deadline - problem.now()) * kFinalShare));
  return climber.pickWinner(deadline);
}

} // namespace mlir::assist
