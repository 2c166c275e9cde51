#include "transforms/execution/Stopwatch.h"
#include "transforms/execution/InputGenerator.h"
#include "transforms/support/Failure.h"

using namespace std::chrono_literals;

namespace mlir::assist {

using runtime::Seconds;

constexpr size_t kKeptVersions = 64;
/// For each of an experiment's repeats.
constexpr Seconds kDuration = 40ms;
/// Page faults and cold caches slow the first call down, and the timer is
/// coarse.
constexpr Seconds kAllowance = 20ms;

llvm::Expected<Stopwatch::Version &>
Stopwatch::compile(const FunctionSource &source, const Baseline *baseline) {
  if (auto known = std::ranges::find(versions, source.text, &Version::text);
      known != versions.end()) {
    versions.splice(versions.begin(), versions, known);
    return versions.front();
  }
  auto kernel =
      Kernel::parse(lowering.context, source,
                    baseline ? ArrayRef(baseline->kernel.signature.globals)
                             : ArrayRef<Variable>());
  if (!kernel)
    return kernel.takeError();
  auto code = Executable::compile(lowering, *kernel, Build::Timed);
  if (!code)
    return code.takeError();
  if (versions.size() == kKeptVersions)
    versions.pop_back();
  versions.push_front({source.text, std::move(*kernel), std::move(*code)});
  return versions.front();
}

llvm::Expected<Measurement> Stopwatch::measure(const Experiment &experiment,
                                               const Baseline *baseline) {
  options.progress("compiling at -O3");
  llvm::Expected<Version &> version = compile(experiment.code, baseline);
  if (!version)
    return version.takeError();
  const Signature &signature = version->kernel.signature;
  Input input = baseline
                    ? baseline->trials.front().input
                    : InputGenerator(version->kernel, options.seed).plain(1);
  Measurement measurement{.input =
                              input.describe(signature, /*withData=*/false)};
  if (std::string wanted = signature.text + measurement.input;
      purpose != wanted) {
    purpose = wanted;
    arguments = input.materialize(signature);
  }
  for (const Array &argument : arguments) {
    measurement.shapes.push_back(argument.shape);
    measurement.bytes += argument.bytes.size();
  }
  options.progress("timing");
  Executable::Outcome outcome = version->code.timeRepeatedly(
      input, arguments, kDuration * experiment.repeats,
      Seconds(std::min(experiment.limit, options.callLimit)) *
              double(lowering.threads) +
          kAllowance);
  if (outcome.fault)
    return refuse("{0}", outcome.fault->describe());
  measurement.seconds = outcome.time.count();
  return measurement;
}

} // namespace mlir::assist
