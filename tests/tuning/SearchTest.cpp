// The search, on a made-up schedule and a clock that ticks with each timing.

#include "transforms/tuning/Search.h"
#include <gtest/gtest.h>

using namespace std::chrono_literals;

namespace mlir::assist {
namespace {

class Search : public testing::Test {
protected:
  /// A candidate's text is its two answers, and then as many dots as the first.
  std::string run(std::chrono::seconds budget) {
    auto build = [](Choices &choices) -> std::optional<std::string> {
      int64_t rows = choices.choose("rows", {4, 8, 2, 6});
      int64_t packs = choices.choose("packs", {0, 1});
      return std::to_string(rows) + std::to_string(packs) +
             std::string(rows, '.');
    };
    auto time = [&](const std::string &text,
                    double limit) -> std::optional<double> {
      clock += 1s;
      double seconds = timeOf(text.substr(0, 2), ++timings[text.substr(0, 2)]);
      if (seconds > limit)
        ++cutShort;
      return seconds > limit ? std::nullopt : std::optional(seconds);
    };
    auto report = [&](double best) { reported.push_back(best); };
    auto now = [&] { return clock; };
    auto winner =
        ScheduleSearch::run({build, time, report, now}, clock + budget, 100);
    return winner ? winner->text.substr(0, 2) : "none";
  }

  std::function<double(const std::string &, int)> timeOf;
  ScheduleSearch::Clock::time_point clock;
  std::map<std::string, int> timings;
  std::vector<double> reported;
  int cutShort = 0;
};

TEST_F(Search, FindsWhatTwoChangesGive) {
  timeOf = [](const std::string &code, int) {
    return code == "61" ? 1 : code == "40" ? 2 : 3;
  };
  EXPECT_EQ(run(100s), "61");
  EXPECT_TRUE(std::ranges::is_sorted(reported, std::greater()));
}

TEST_F(Search, TakesTheShortestOfTheEquallyFast) {
  timeOf = [](const std::string &code, int) {
    return code == "80" ? 1 : code == "20" ? 1.01 : 2;
  };
  EXPECT_EQ(run(100s), "20");
}

TEST_F(Search, IsNotFooledByOneLuckyTime) {
  timeOf = [](const std::string &code, int count) {
    return code == "80" && count == 1 ? 1 : code == "60" ? 1.5 : 2;
  };
  EXPECT_EQ(run(100s), "60");
}

TEST_F(Search, CutsSlowCandidatesShort) {
  timeOf = [](const std::string &code, int) { return code == "40" ? 1 : 50; };
  EXPECT_EQ(run(100s), "40");
  EXPECT_EQ(cutShort, 7);
}

TEST_F(Search, TimesTheFirstGuessWithNoTimeLeft) {
  timeOf = [](const std::string &, int) { return 1; };
  EXPECT_EQ(run(0s), "40");
  EXPECT_EQ(timings.size(), 1U);
}

TEST_F(Search, GoesOnIfTheFirstGuessFails) {
  timeOf = [](const std::string &code, int) { return code == "20" ? 1 : 500; };
  EXPECT_EQ(run(100s), "20");
}

} // namespace
} // namespace mlir::assist
