#include "transforms/execution/Judge.h"
#include "llvm/ADT/APFloat.h"
#include <cmath>

using namespace std::chrono_literals;

namespace mlir::assist {
namespace {

double toleranceFor(ElementType type, const CompareOptions &options) {
  if (!type.semantics)
    return 0;
  if (options.tolerance)
    return *options.tolerance;
  if (options.guarantee.exactness == Exactness::Exact)
    return 0;
  // A few thousand roundings, or in 16 bits a few dozen.
  if (type.width == 16)
    return type.semantics == &llvm::APFloat::BFloat() ? 1e-1 : 2e-2;
  return type.width == 32 ? 1e-4 : 1e-12;
}

/// One output of the original on one input.
class Expectation {
public:
  Expectation(const Baseline::Trial &trial, size_t output)
      : array(trial.outputs.front()[output]),
        again(trial.outputs.back()[output]) {}

  bool isDefined(size_t i) const {
    return array.shape == again.shape && identical(array.get(i), again.get(i));
  }

  /// Neither MLIR nor LLVM says which NaN an op gives.
  bool identical(uint64_t a, uint64_t b) const {
    return a == b || (isNaN(a) && isNaN(b));
  }

  double meanMagnitude() const {
    double sum = 0, count = 0;
    for (size_t i = 0; i < array.size(); ++i) {
      double value = array.element.toDouble(array.get(i));
      if (isDefined(i) && std::isfinite(value)) {
        sum += std::abs(value);
        ++count;
      }
    }
    return count ? sum / count : 0;
  }

  const Array &array, &again;

private:
  bool isNaN(uint64_t bits) const {
    return array.element.semantics && std::isnan(array.element.toDouble(bits));
  }
};

} // namespace

Judge::Judge(const Baseline &baseline, const CompareOptions &options,
             Findings &findings)
    : baseline(baseline), findings(findings) {
  const Signature &signature = baseline.kernel.signature;
  auto add = [&](std::string name, const ValueType &type) {
    outputs.push_back({std::move(name), toleranceFor(type.element, options)});
  };
  for (auto [index, type] : llvm::enumerate(signature.results))
    add("result " + std::to_string(index), type);
  for (const Variable &argument : signature.arguments)
    if (argument.type.kind == ValueType::MemRef)
      add(argument.name, argument.type);
  for (const Variable &global : signature.globals)
    add(global.name, global.type);
}

std::optional<Difference> Judge::check(const Baseline::Trial &trial,
                                       Executable &code) {
  const Signature &signature = baseline.kernel.signature;
  std::vector<Array> arguments = trial.input.materialize(signature);
  // Slower is not wrong, so this is only meant to end an endless loop.
  runtime::Seconds limit = 2s + 100 * trial.time;
  for (uint8_t fill : kFills) {
    Executable::Outcome outcome = code.run(trial.input, arguments, fill, limit);
    if (outcome.fault)
      return Difference{.before = "finishes",
                        .after = outcome.fault->describe()};
    for (auto [index, actual] : llvm::enumerate(outcome.outputs))
      if (auto found =
              checkOutput(trial, index, actual, /*count=*/fill == kFills[0]))
        return found;
    for (auto [index, now, was] : llvm::enumerate(outcome.stores, trial.stores))
      if (now == Stored::Surely && was == Stored::Never)
        return Difference{.before = "finishes",
                          .after = "a store to " +
                                   signature.variable(index).name +
                                   ", which the original leaves alone"};
    if (!outcome.usedFill)
      break;
  }
  return std::nullopt;
}

double Judge::typicalMagnitude(size_t index) {
  std::optional<double> &typical = outputs[index].typical;
  if (!typical) {
    std::vector<double> means;
    for (const Baseline::Trial &trial : baseline.trials)
      if (!trial.input.overlaps())
        means.push_back(Expectation(trial, index).meanMagnitude());
    llvm::sort(means);
    typical = means[means.size() / 2];
  }
  return *typical;
}

std::optional<Difference> Judge::checkOutput(const Baseline::Trial &trial,
                                             size_t index, const Array &actual,
                                             bool count) {
  Expectation expected(trial, index);
  const Output &output = outputs[index];
  if (expected.array.shape != expected.again.shape)
    return std::nullopt;
  if (actual.shape != expected.array.shape)
    return Difference{"", output.name, std::nullopt,
                      formatShape(expected.array.shape),
                      formatShape(actual.shape)};
  ElementType type = actual.element;
  std::optional<double> floor;
  auto isClose = [&](double want, double got) {
    // A sum that cancels has an error in proportion to its terms, for which the
    // other elements and the other inputs stand in.
    if (!floor)
      floor = std::max(typicalMagnitude(index), expected.meanMagnitude());
    return std::isfinite(want) &&
           std::abs(got - want) <=
               output.tolerance * std::max(std::abs(want), *floor);
  };
  for (size_t i = 0, size = actual.size(); i < size; ++i) {
    bool defined = expected.isDefined(i);
    (defined ? findings.values : findings.undefinedValues) += count;
    uint64_t want = expected.array.get(i), got = actual.get(i);
    if (!defined || expected.identical(want, got))
      continue;
    if (output.tolerance == 0 ||
        !isClose(type.toDouble(want), type.toDouble(got))) {
      findings.tolerance = output.tolerance;
      return Difference{"", output.name, actual.indexOf(i), type.format(want),
                        type.format(got)};
    }
    findings.tolerance = std::max(findings.tolerance, output.tolerance);
  }
  return std::nullopt;
}

} // namespace mlir::assist
