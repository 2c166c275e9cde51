#include "transforms/tuning/Account.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/execution/Report.h"
#include "llvm/ADT/StringExtras.h"

using llvm::formatv;
using nlohmann::json;

namespace mlir::assist {

static std::string summarize(const Optimization &optimization) {
  std::string line = "@" + optimization.function + ": ";
  const auto &measured = optimization.measured;
  if (optimization.result.edits.empty())
    return line + (measured
                       ? "nothing was faster than the original's " +
                             describeDuration(measured->before.seconds)
                       : "there is nothing that a first guess would change");
  if (!measured)
    return line + "a first guess, unmeasured: " + optimization.unmeasured;
  double factor = measured->before.seconds / measured->after.seconds;
  return line + formatv(factor < 10 ? "{0} -> {1}, {2:f2}x faster"
                                    : "{0} -> {1}, {2:f0}x faster",
                        describeDuration(measured->before.seconds),
                        describeDuration(measured->after.seconds), factor)
                    .str();
}

/// By whichever of arithmetic and memory would take longer at its peak.
static json speedOf(const Optimization::Measured &measured, double seconds) {
  const Workload &work = measured.workload;
  if (measured.peakFlops == 0 || measured.peakBytes == 0)
    return nullptr;
  bool computes =
      work.flops / measured.peakFlops > work.bytes / measured.peakBytes;
  constexpr double kGiga = 1e9;
  return {
      {"unit", computes ? "GFLOP/s" : "GB/s"},
      {"rate", (computes ? work.flops : work.bytes) / seconds / kGiga},
      {"peak", (computes ? measured.peakFlops : measured.peakBytes) / kGiga}};
}

static std::string promiseOf(Guarantee guarantee) {
  std::string text = guarantee.exactness == Exactness::Exact
                         ? "the same bits"
                         : "floats may round differently";
  if (guarantee.exactness == Exactness::Approximate)
    text += ", and math is approximate within the bounds of its steps";
  if (guarantee.assumesNoAlias)
    text += std::string(", assuming ") + kNoAliasAssumption;
  return text;
}

static std::vector<std::string> stepLinesOf(const RecipeResult &result) {
  std::vector<std::string> lines;
  for (const StepReport &step : result.steps)
    lines.push_back(step.applied.size() == 1
                        ? step.applied.front().text
                        : step.action + " on " +
                              counted(step.applied.size(), "op"));
  return lines;
}

json describeOptimization(const Optimization &optimization,
                          const OptimizeOptions &options) {
  bool changes = !optimization.result.edits.empty();
  std::vector<std::string> steps = stepLinesOf(optimization.result);
  json result = {{"function", optimization.function},
                 {"summary", summarize(optimization)},
                 {"recipe", changes ? optimization.recipe : nullptr},
                 {"guarantee", optimization.result.guarantee.toJson()},
                 {"steps", steps}};
  std::string report = summarize(optimization) + "\n";
  auto addRow = [&](StringRef label, const std::string &value) {
    report += formatv("  {0,-9} {1}\n", label, value);
  };
  if (const auto &measured = optimization.measured) {
    double seconds = (changes ? measured->after : measured->before).seconds;
    json speed = speedOf(*measured, seconds);
    result["timing"] = {{"before", measured->before.seconds},
                        {"after", seconds},
                        {"input", measured->before.input},
                        {"candidates", measured->candidates},
                        {"speed", speed}};
    if (!speed.is_null())
      addRow(
          "speed",
          formatv(
              "{0:f1} {1}, {2:f0}% of this machine's measured peak of {3:f1}",
              double(speed["rate"]), speed["unit"].get<std::string>(),
              100 * double(speed["rate"]) / double(speed["peak"]),
              double(speed["peak"])));
    addRow("timed", formatv("{0} on {1}, with {2}",
                            counted(measured->candidates, "candidate"),
                            counted(options.schedule.threads, "thread"),
                            measured->before.input));
    if (changes)
      addRow("checked",
             StringRef(measured->comparison["summary"].get<std::string>())
                 .split(": ")
                 .second.str());
  }
  if (changes)
    addRow("results", promiseOf(optimization.result.guarantee));
  for (const std::string &obstacle : optimization.obstacles)
    addRow("left", obstacle);
  if (!optimization.others.empty())
    addRow("left", "@" + llvm::join(optimization.others, ", @") +
                       "; give a line to optimize another function");
  for (auto [index, step] : llvm::enumerate(steps))
    addRow(formatv("step {0}", index + 1).str(), step);
  result["report"] = report;
  return result;
}

} // namespace mlir::assist
