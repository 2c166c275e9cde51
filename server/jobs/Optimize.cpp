// mlir-assist/optimize. Its output is the best time so far.

#include "server/jobs/IsolatedComparer.h"
#include "server/jobs/Job.h"
#include "transforms/actions/Engine.h"
#include "transforms/tuning/Account.h"

using llvm::Expected;

namespace mlir::assist {
namespace {

constexpr double kMaxBudgetSeconds = 12 * 3600;

/// One process runs the original, once, and all that is timed against it.
class IsolatedLaboratory : public Laboratory {
public:
  IsolatedLaboratory(const DialectRegistry &registry, CompareOptions options)
      : comparer(registry, /*keepTime=*/std::chrono::hours(1)),
        options(std::move(options)) {}

  Expected<Measurement> measure(const Experiment &experiment) override {
    if (experiment.original)
      original = *experiment.original;
    return comparer.measure(original, experiment, options);
  }

  Expected<Json> compare(const FunctionPair &pair,
                         Guarantee guarantee) override {
    options.guarantee.exactness = guarantee.exactness;
    return comparer.compare(pair, options);
  }

private:
  IsolatedComparer comparer;
  CompareOptions options;
  FunctionSource original;
};

class OptimizeJob : public Job {
public:
  OptimizeJob(const Setup &setup, const ClientOptions &client)
      : setup(setup), client(client),
        engine(setup.registry, setup.extraActions) {}

  Expected<Json> run(const Json &request, const JobDocument &document,
                     Reporter &reporter) override;

private:
  const Setup &setup;
  const ClientOptions &client;
  Engine engine;
};

Expected<Json> OptimizeJob::run(const Json &request,
                                const JobDocument &document,
                                Reporter &reporter) {
  OptimizeParams params = request;
  LineIndex lines(document.text);
  PositionMap positions(document.text, lines, client.encoding);
  OptimizeOptions options{
      .schedule = {Host::detect(), params.approximate, params.assumeNoAlias}};
  if (params.position)
    options.offset = positions.toOffset(*params.position);
  options.budget = params.budget.value_or(options.budget);
  if (!(options.budget >= 0 && options.budget <= kMaxBudgetSeconds))
    return badRequest("the budget must be from 0 to {0:f0} seconds",
                      kMaxBudgetSeconds);
  if (llvm::Error error =
          checkThreads(params.threads).moveInto(options.schedule.threads))
    return error;
  options.progress = [&](const std::string &stage, double share) {
    reporter.progress(stage, size_t(100 * share));
  };
  options.onBest = [&](double elapsed, double best) {
    reporter.output({{"elapsed", elapsed}, {"best", best}});
  };

  CompareOptions running{.inputs =
                             params.inputs.value_or(std::vector<std::string>()),
                         .guarantee = {.assumesNoAlias = params.assumeNoAlias},
                         .startsLarge = true,
                         .threads = options.schedule.threads};
  running.callLimit = std::max(running.callLimit, options.budget);
  IsolatedLaboratory laboratory(setup.registry, std::move(running));
  Expected<Optimization> optimization =
      optimize(engine, document.text, options, laboratory);
  if (!optimization)
    return optimization.takeError();
  Json result = describeOptimization(*optimization, options);
  if (!optimization->result.edits.empty())
    result["edit"] =
        client.makeEdit(document.id, positions, optimization->result.edits);
  return result;
}

} // namespace

std::unique_ptr<Job> makeOptimizeJob(const Setup &setup,
                                     const ClientOptions &client) {
  return std::make_unique<OptimizeJob>(setup, client);
}

} // namespace mlir::assist
