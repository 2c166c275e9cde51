#include "transforms/execution/Compare.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/execution/Baseline.h"
#include "transforms/execution/Timing.h"
#include "transforms/support/Failure.h"
#include <cmath>

using namespace std::chrono_literals;

namespace mlir::assist {
namespace {

using runtime::Seconds;

/// Allows for a few thousand roundings, or in 16 bits a few dozen. It goes by
/// the narrowest float in the code, since a result may have been widened.
double roundingTolerance(const Kernel &kernel) {
  double tolerance = 0;
  kernel.module.get().walk([&](Operation *op) {
    for (Type type : op->getResultTypes()) {
      type = getElementTypeOrSelf(type);
      tolerance = std::max(tolerance, type.isBF16()  ? 1e-1
                                      : type.isF16() ? 2e-2
                                      : type.isF32() ? 1e-4
                                      : type.isF64() ? 1e-12
                                                     : 0);
    }
  });
  return tolerance;
}

std::vector<std::string> outputNames(const Signature &signature) {
  std::vector<std::string> names;
  for (size_t i = 0; i < signature.results.size(); ++i)
    names.push_back("result " + std::to_string(i));
  for (const Variable &argument : signature.arguments)
    if (argument.type.kind == ValueType::MemRef)
      names.push_back(argument.name);
  for (const Variable &global : signature.globals)
    names.push_back(global.name);
  return names;
}

bool isNaN(ElementType type, uint64_t bits) {
  return type.semantics && std::isnan(type.toDouble(bits));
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

  bool identical(uint64_t a, uint64_t b) const {
    return a == b || (isNaN(array.element, a) && isNaN(array.element, b));
  }

  double meanMagnitude() const {
    double sum = 0, count = 0;
    for (size_t i = 0; array.element.semantics && i < array.size(); ++i) {
      double value = array.element.toDouble(array.get(i));
      if (isDefined(i) && std::isfinite(value)) {
        sum += std::abs(value);
        ++count;
      }
    }
    return count ? sum / count : 0;
  }

  const Array &array, &again;
};

/// Holds the new code's outputs against the baseline.
class Judge {
public:
  Judge(const Baseline &baseline, Findings &findings)
      : baseline(baseline), findings(findings),
        names(outputNames(baseline.kernel.signature)), typical(names.size()) {
    for (size_t i = 0; findings.tolerance > 0 && i < names.size(); ++i) {
      std::vector<double> means;
      for (const Baseline::Trial &trial : baseline.trials)
        means.push_back(Expectation(trial, i).meanMagnitude());
      llvm::sort(means);
      typical[i] = means[means.size() / 2];
    }
  }

  std::optional<Difference> check(const Baseline::Trial &trial,
                                  Executable &code) {
    std::vector<Array> arguments =
        trial.input.materialize(baseline.kernel.signature);
    // Slower is not wrong, so this is only meant to end an endless loop.
    Seconds limit = 2s + 100 * trial.time;
    for (uint8_t fill : kFills) {
      Executable::Outcome outcome = code.run(arguments, fill, limit);
      if (outcome.fault)
        return Difference{.before = "finishes",
                          .after = outcome.fault->describe()};
      for (auto [index, actual] : llvm::enumerate(outcome.outputs))
        if (auto found = checkOutput(Expectation(trial, index), actual, index,
                                     /*count=*/fill == kFills[0]))
          return found;
      if (!outcome.allocated)
        break;
    }
    return std::nullopt;
  }

private:
  std::optional<Difference> checkOutput(const Expectation &expected,
                                        const Array &actual, size_t output,
                                        bool count) {
    if (expected.array.shape != expected.again.shape)
      return std::nullopt;
    if (actual.shape != expected.array.shape)
      return Difference{"", names[output], std::nullopt,
                        formatShape(expected.array.shape),
                        formatShape(actual.shape)};
    ElementType type = actual.element;
    bool tolerant = type.semantics && findings.tolerance > 0;
    // A sum that cancels has an error in proportion to its terms, for which the
    // other elements and the other inputs stand in.
    double floor =
        tolerant ? std::max(typical[output], expected.meanMagnitude()) : 0;
    for (size_t i = 0, size = actual.size(); i < size; ++i) {
      bool defined = expected.isDefined(i);
      (defined ? findings.values : findings.undefinedValues) += count;
      uint64_t want = expected.array.get(i), got = actual.get(i);
      if (!defined || expected.identical(want, got))
        continue;
      if (tolerant) {
        double value = type.toDouble(want);
        if (std::isfinite(value) &&
            std::abs(type.toDouble(got) - value) <=
                findings.tolerance * std::max(std::abs(value), floor))
          continue;
      }
      return Difference{"", names[output], actual.indexOf(i), type.format(want),
                        type.format(got)};
    }
    return std::nullopt;
  }

  const Baseline &baseline;
  Findings &findings;
  std::vector<std::string> names;
  /// For each output, the median of its mean magnitudes.
  std::vector<double> typical;
};

} // namespace

Comparer::Comparer(const DialectRegistry &registry, CompareOptions options)
    : options(std::move(options)), context(makeExecutionContext(registry)) {}

Comparer::~Comparer() = default;

llvm::Error Comparer::check(const FunctionSource &after, Findings &findings) {
  options.progress("compiling the new code");
  auto kernel = Kernel::parse(*context, after);
  if (!kernel)
    return kernel.takeError();
  const Signature &signature = baseline->kernel.signature;
  if (kernel->signature.text != signature.text)
    return refuse("its type has changed from {0} to {1}", signature.text,
                  kernel->signature.text);
  auto sameGlobal = [](const Variable &a, const Variable &b) {
    return a.name == b.name && a.type.text == b.type.text;
  };
  if (!llvm::equal(kernel->signature.globals, signature.globals, sameGlobal))
    return refuse("it uses other mutable globals than the original");
  auto code = Executable::compile(*kernel, baseline->build);
  if (!code)
    return code.takeError();

  if (options.tolerance)
    findings.tolerance = *options.tolerance;
  else if (options.guarantee.exactness != Exactness::Exact)
    findings.tolerance = roundingTolerance(*kernel);

  options.progress("running the new code");
  Judge judge(*baseline, findings);
  for (const Baseline::Trial &trial : baseline->trials) {
    if ((findings.difference = judge.check(trial, *code))) {
      findings.difference->input =
          trial.input.describe(signature, /*withData=*/true);
      findings.verdict = Verdict::Different;
      return llvm::Error::success();
    }
    ++findings.inputs;
  }
  if (findings.values == 0) {
    findings.reason = "the original gives no defined value to compare";
    return llvm::Error::success();
  }

  findings.verdict = Verdict::Same;
  if (options.time) {
    if (auto timing = timeKernels(baseline->kernel, *kernel,
                                  baseline->trials.front().input, options))
      findings.timing = std::move(*timing);
    else
      findings.reason = llvm::toString(timing.takeError());
  }
  return llvm::Error::success();
}

Findings Comparer::compare(const FunctionPair &pair) {
  Findings findings{pair.before.name};
  if (!pair.after) {
    findings.reason = "the new text has no such function";
    return findings;
  }
  if (!baseline || original.text != pair.before.text ||
      original.offset != pair.before.offset) {
    auto recorded = Baseline::record(*context, pair.before, options);
    if (!recorded) {
      findings.reason = "the original: " + llvm::toString(recorded.takeError());
      return findings;
    }
    baseline = std::make_unique<Baseline>(std::move(*recorded));
    original = pair.before;
  }
  findings.skipped = baseline->skipped;
  if (llvm::Error error = check(*pair.after, findings))
    findings.reason = "the new code: " + llvm::toString(std::move(error));
  return findings;
}

} // namespace mlir::assist
