#include "transforms/tuning/Optimizer.h"
#include "transforms/actions/Engine.h"
#include "transforms/execution/Report.h"
#include "transforms/tuning/GroupFunction.h"
#include "transforms/tuning/Preparation.h"
#include "transforms/tuning/Roofline.h"
#include "transforms/tuning/Search.h"
#include "transforms/tuning/Subject.h"

using llvm::Error;
using llvm::Expected;
using nlohmann::json;

namespace mlir::assist {
namespace {

using Clock = ScheduleSearch::Clock;
using Seconds = std::chrono::duration<double>;

/// With more groups than this, each is timed alone.
constexpr size_t kMostGroupsTogether = 4;
/// A smaller gain is within what the placement of code and data does.
constexpr double kLeastGain = 1.05;
/// However long the original takes, the search gets this share of the budget.
constexpr double kLeastSearchShare = 0.5;
/// Of the progress bar.
constexpr double kSearchShare = 0.9;

/// Like groups, as one function.
struct Part {
  std::string text;
  double count = 0, work = 0;
};

class Optimizer {
public:
  Optimizer(Engine &engine, StringRef text, const OptimizeOptions &options,
            Laboratory &laboratory)
      : engine(engine), text(text), options(options), laboratory(laboratory) {}

  Expected<Optimization> run();

private:
  Expected<size_t> chooseFunction();
  Error prepareFunction(size_t number);
  std::vector<Part> partsWorthTimingAlone() const;
  std::optional<ScheduleSearch::Candidate>
  search(const Subject &searched, bool isPart, Clock::time_point deadline,
         function_ref<void(double)> report);
  void searchWhole(Clock::time_point deadline);
  void searchParts(ArrayRef<Part> parts, Clock::time_point deadline);
  Error replay();
  Error judge();
  double elapsed() const { return Seconds(Clock::now() - start).count(); }
  void report(const std::string &stage) const {
    options.progress(stage,
                     kSearchShare * std::min(1.0, elapsed() / options.budget));
  }

  Engine &engine;
  StringRef text;
  const OptimizeOptions &options;
  Laboratory &laboratory;
  Clock::time_point start = Clock::now();
  FunctionSource original;
  /// The function once it is prepared, and the steps that did that.
  std::unique_ptr<Subject> subject;
  json preparation;
  Choices::Picks picks;
  Optimization outcome;
};

} // namespace

Expected<size_t> Optimizer::chooseFunction() {
  SyntaxTree tree(text);
  std::vector<SyntaxTree::Place> places = Subject::functionsOf(tree);
  if (options.offset) {
    auto found =
        std::ranges::find(places, tree.placeAt(*options.offset).function,
                          &SyntaxTree::Place::function);
    if (found == places.end())
      return refuse("the cursor is in no function");
    return found - places.begin();
  }
  std::multimap<double, size_t, std::greater<>> byWork;
  std::string unreadable;
  for (auto [number, place] : llvm::enumerate(places)) {
    auto unit = Unit::parse(engine.contexts(), text, place);
    if (!unit) {
      std::string reason = toString(unit.takeError());
      unreadable = unreadable.empty() ? reason : unreadable;
      continue;
    }
    Script script(engine, **unit, options.schedule.assumeNoAlias);
    bool hasLoops = !prepare(script).empty();
    double work = 0;
    for (const Group &group :
         findGroups(script, computingOpsIn(script.function())))
      work += group.work();
    if (work > 0 || hasLoops)
      byWork.emplace(work, number);
  }
  if (byWork.empty())
    return refuse("{0}", unreadable.empty()
                             ? "no function has a linalg op or a loop"
                             : unreadable);
  for (auto [work, number] : llvm::drop_begin(byWork))
    outcome.others.push_back(
        places[number].function->symbol().unquoted().str());
  return byWork.begin()->second;
}

static Expected<RecipeResult> runSteps(Engine &engine, StringRef text,
                                       const json &recipe) {
  if (recipe["steps"].empty())
    return RecipeResult();
  Expected<RecipeResult> result = runRecipe(engine, text, recipe);
  if (result && result->refusal)
    return refuse("{0}", *result->refusal);
  return result;
}

Error Optimizer::prepareFunction(size_t number) {
  if (Error error = Subject::parse(engine, text.str(), number, options.schedule)
                        .moveInto(subject))
    return error;
  original = subject->sourceIn(text);
  outcome.function = original.name;
  {
    std::unique_ptr<Script> script = subject->newScript();
    outcome.obstacles = prepare(*script);
    preparation = script->steps();
  }
  Expected<RecipeResult> prepared =
      runSteps(engine, text, {{"steps", preparation}});
  if (!prepared)
    return prepared.takeError();
  return Subject::parse(engine, applyEdits(text, prepared->edits), number,
                        options.schedule)
      .moveInto(subject);
}

/// The costliest first. None if the function is better timed whole.
std::vector<Part> Optimizer::partsWorthTimingAlone() const {
  std::unique_ptr<Script> script = subject->newScript();
  std::vector<Group> groups =
      findGroups(*script, computingOpsIn(script->function()));
  if (groups.size() <= kMostGroupsTogether)
    return {};
  std::map<std::string, Part> byKey;
  for (const Group &group : groups) {
    std::optional<std::string> function = printAsFunction(group);
    if (!function)
      continue;
    Part &part = byKey[group.key()];
    part = {*function, part.count + 1, part.work + group.work()};
  }
  std::vector<Part> parts;
  llvm::append_range(parts, llvm::make_second_range(byKey));
  std::ranges::sort(parts, std::greater(), &Part::work);
  return parts;
}

std::optional<ScheduleSearch::Candidate>
Optimizer::search(const Subject &searched, bool isPart,
                  Clock::time_point deadline,
                  function_ref<void(double)> report) {
  auto build = [&](Choices &choices) {
    return llvm::expectedToOptional(searched.schedule(choices)->text());
  };
  auto time = [&](const std::string &candidate,
                  double limit) -> std::optional<double> {
    std::optional<Measurement> measurement =
        llvm::expectedToOptional(laboratory.measure(
            {.code = searched.sourceIn(candidate),
             .original = isPart ? std::nullopt : std::optional(original),
             .limit = limit}));
    return measurement ? std::optional(measurement->seconds) : std::nullopt;
  };
  auto count = [&](double best) {
    ++outcome.measured->candidates;
    report(best);
  };
  auto now = [] { return Clock::now(); };
  auto winner = ScheduleSearch::run({build, time, count, now}, deadline,
                                    2 * outcome.measured->before.seconds);
  if (winner)
    picks.insert(winner->picks.begin(), winner->picks.end());
  return winner;
}

void Optimizer::searchWhole(Clock::time_point deadline) {
  search(*subject, /*isPart=*/false, deadline, [&](double best) {
    options.onBest(elapsed(), best);
    report(llvm::formatv("best so far {0}, of {1}", describeDuration(best),
                         counted(outcome.measured->candidates, "candidate")));
  });
}

void Optimizer::searchParts(ArrayRef<Part> parts, Clock::time_point deadline) {
  double workLeft = 0, timeOfDone = 0;
  for (const Part &part : parts)
    workLeft += part.work;
  for (auto [index, part] : llvm::enumerate(parts)) {
    double share = part.work / std::exchange(workLeft, workLeft - part.work);
    Clock::time_point now = Clock::now();
    if (now >= deadline)
      return;
    auto alone = llvm::expectedToOptional(
        Subject::parse(engine, part.text, 0, options.schedule));
    if (!alone)
      continue;
    auto winner = search(
        **alone, /*isPart=*/true,
        now + std::chrono::duration_cast<Clock::duration>((deadline - now) *
                                                          share),
        [&](double best) {
          // The groups to come are taken to be as fast for their work.
          double estimate =
              timeOfDone + best * part.count * (1 + workLeft / part.work);
          options.onBest(elapsed(), estimate);
          report(llvm::formatv("group {0} of {1}, about {2} in all", index + 1,
                               parts.size(), describeDuration(estimate)));
        });
    timeOfDone += winner ? winner->seconds * part.count : 0;
  }
}

Error Optimizer::replay() {
  Choices choices(picks);
  json steps = subject->schedule(choices)->steps();
  outcome.recipe = {{"steps", steps}};
  // In a recipe of their own, the steps' names mean the prepared text.
  if (!preparation.empty()) {
    outcome.recipe["steps"] = preparation;
    if (!steps.empty())
      outcome.recipe["steps"].push_back({{"steps", steps}});
  }
  return runSteps(engine, text, outcome.recipe).moveInto(outcome.result);
}

Error Optimizer::judge() {
  Optimization::Measured &measured = *outcome.measured;
  measured.workload =
      workloadOf(subject->newScript()->function(), measured.before);
  FunctionPair pair{original,
                    subject->sourceIn(applyEdits(text, outcome.result.edits))};
  options.progress("timing the result", kSearchShare);
  Expected<Measurement> after = laboratory.measure(
      {.code = *pair.after, .original = original, .repeats = 3});
  if (!after)
    return refuse("the result could not be timed: {0}",
                  toString(after.takeError()));
  measured.after = *after;
  measurePeaks(measured, options.schedule, laboratory);
  if (outcome.result.edits.empty() ||
      after->seconds * kLeastGain > measured.before.seconds) {
    outcome.result = {};
    outcome.recipe = nullptr;
    return Error::success();
  }
  options.progress("comparing the results", (1 + kSearchShare) / 2);
  if (Error error = laboratory.compare(pair, outcome.result.guarantee)
                        .moveInto(measured.comparison))
    return error;
  if (measured.comparison["verdict"] != "same")
    return refuse("the fastest code did not pass its check, so nothing is "
                  "changed: {0}",
                  measured.comparison["summary"].get<std::string>());
  return Error::success();
}

Expected<Optimization> Optimizer::run() {
  options.progress("reading the function", 0);
  Expected<size_t> number = chooseFunction();
  if (!number)
    return number.takeError();
  if (Error error = prepareFunction(*number))
    return error;

  outcome.unmeasured = "with a budget of 0 nothing runs, on any input";
  if (options.budget > 0) {
    report("running the original");
    Expected<Measurement> before = laboratory.measure(
        {.code = original, .original = original, .repeats = 3});
    if (before)
      outcome.measured = {*before};
    else if (Failure failure = Failure::take(before.takeError());
             failure.kind == Failure::Kind::Refused)
      outcome.unmeasured = failure.reason;
    else
      return llvm::make_error<Failure>(failure);
  }
  if (outcome.measured) {
    options.onBest(elapsed(), outcome.measured->before.seconds);
    Clock::time_point deadline =
        Clock::now() +
        std::chrono::duration_cast<Clock::duration>(Seconds(std::max(
            options.budget - elapsed(), kLeastSearchShare * options.budget)));
    std::vector<Part> parts = partsWorthTimingAlone();
    parts.empty() ? searchWhole(deadline) : searchParts(parts, deadline);
  }
  options.progress("writing the edit", kSearchShare);
  if (Error error = replay())
    return error;
  if (outcome.measured)
    if (Error error = judge())
      return error;
  return std::move(outcome);
}

Expected<Optimization> optimize(Engine &engine, StringRef text,
                                const OptimizeOptions &options,
                                Laboratory &laboratory) {
  return Optimizer(engine, text, options, laboratory).run();
}

} // namespace mlir::assist
