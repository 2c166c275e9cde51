// mlir-assist/compare. Its output is the result for each function.

#include "server/jobs/IsolatedComparer.h"
#include "server/jobs/Job.h"
#include "server/protocol/Types.h"
#include "transforms/execution/Report.h"
#include "transforms/support/Failure.h"

using llvm::Expected;

namespace mlir::assist {
namespace {

Expected<CompareOptions> optionsOf(const CompareParams &params) {
  constexpr double kMaxCallLimitSeconds = 3600;
  CompareOptions options;
  options.seed = params.seed.value_or(options.seed);
  options.inputs = params.inputs.value_or(options.inputs);
  options.tolerance = params.tolerance;
  options.time = params.time;
  options.callLimit = params.callLimit.value_or(options.callLimit);
  if (llvm::Error error =
          Guarantee::fromJson(params.guarantee, options.guarantee)
              .moveInto(options.guarantee))
    return error;
  if (llvm::Error error =
          checkThreads(params.threads).moveInto(options.threads))
    return error;
  if (options.tolerance.value_or(0) < 0)
    return badRequest("the tolerance must not be negative");
  if (options.callLimit < 0.001 || options.callLimit > kMaxCallLimitSeconds)
    return badRequest("the call limit must be from 0.001 to {0:f0} seconds",
                      kMaxCallLimitSeconds);
  return options;
}

class CompareJob : public Job {
public:
  explicit CompareJob(const Setup &setup) : comparer(setup.registry) {}

  Expected<Json> run(const Json &request, const JobDocument &,
                     Reporter &reporter) override {
    CompareParams params = request;
    Expected<CompareOptions> options = optionsOf(params);
    if (!options)
      return options.takeError();
    auto pairs = pairFunctions(params.before, params.after,
                               params.function.value_or(""));
    if (!pairs)
      return couldNotRun(llvm::toString(pairs.takeError()));

    Json functions = Json::array();
    for (const FunctionPair &pair : *pairs) {
      options->progress = [&](StringRef stage) {
        reporter.progress("@" + pair.before.name + ": " + stage.str(),
                          100 * functions.size() / pairs->size());
      };
      Expected<Json> result = comparer.compare(pair, *options);
      if (!result)
        return result.takeError();
      reporter.output(functions.emplace_back(std::move(*result)));
    }
    return combineResults(std::move(functions));
  }

private:
  IsolatedComparer comparer;
};

} // namespace

std::unique_ptr<Job> makeCompareJob(const Setup &setup, const ClientOptions &) {
  return std::make_unique<CompareJob>(setup);
}

} // namespace mlir::assist
