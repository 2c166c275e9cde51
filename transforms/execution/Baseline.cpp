#include "transforms/execution/Baseline.h"
#include "transforms/execution/InputGenerator.h"
#include "transforms/execution/Overlaps.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Lexer.h"
#include <ctime>

using namespace std::chrono_literals;

namespace mlir::assist {
namespace {

using runtime::Seconds;

constexpr size_t kWantedInputs = 64, kWantedOverlaps = 48, kMaxCandidates = 192,
                 kMaxMends = 24;
/// No more inputs are tried once the original has run this long in all, or the
/// outputs that are kept are this large.
constexpr Seconds kRunBudget = 500ms;
constexpr size_t kMaxKeptBytes = 64 << 20;
constexpr int64_t kElementsWorthOptimizing = 1 << 14;

bool hasLargeValues(ModuleOp module) {
  bool found = false;
  module.walk([&](Operation *op) {
    for (Type type : op->getOperandTypes())
      if (auto shaped = dyn_cast<ShapedType>(type))
        found |= shaped.hasStaticShape() &&
                 shaped.getNumElements() >= kElementsWorthOptimizing;
  });
  return found;
}

class Recorder {
public:
  Recorder(Baseline &baseline, Executable &original,
           const CompareOptions &options)
      : baseline(baseline), signature(baseline.kernel.signature),
        original(original), options(options),
        generator(baseline.kernel, options.seed) {}

  llvm::Error record(StringRef text) {
    for (StringRef call : options.inputs)
      if (llvm::Error error = addGiven(call))
        return error;
    if (options.inputs.empty())
      addGenerated(text);
    if (baseline.trials.empty())
      return refuse("it fails on every input, such as {0}", firstFailure);
    return llvm::Error::success();
  }

  /// Adds variants of the inputs that the original got through.
  void addOverlapping(OverlapGenerator &overlaps) {
    std::vector<Input> bases = validInputs();
    // They have a budget of their own, so that slow code gets some too.
    start = std::clock();
    keptBytes = 0;
    size_t wanted = bases.size() + kWantedOverlaps;
    for (size_t i = 0; i < kMaxCandidates && baseline.trials.size() < wanted;
         ++i) {
      std::optional<Input> input = overlaps.next(bases);
      if (!input)
        continue;
      if (std::optional<Fault> fault = tryToAdd(*input, impatientLimit()))
        ++baseline.skipped[fault->sort];
      if (!hasBudget())
        return;
    }
  }

private:
  std::vector<Input> validInputs() const {
    std::vector<Input> inputs;
    for (const Baseline::Trial &trial : baseline.trials)
      inputs.push_back(trial.input);
    return inputs;
  }

  llvm::Error addGiven(StringRef call) {
    for (size_t i = 0; i < generator.rangeCount() && (i == 0 || hasBudget());
         ++i) {
      Input input = generator.plain(7);
      if (llvm::Error error = input.applyText(signature, call))
        return error;
      add(std::move(input), /*patient=*/true);
    }
    return llvm::Error::success();
  }

  void addGenerated(StringRef text) {
    if ((options.time || options.startsLarge) && generator.hasChoices())
      add(InputGenerator(baseline.kernel, options.seed)
              .plain(generator.largeSize()),
          /*patient=*/true);
    size_t wanted =
               generator.hasChoices() ? kWantedInputs : generator.rangeCount(),
           candidates = 0;
    auto addUpTo = [&](size_t count) {
      while (baseline.trials.size() < count && hasBudget() &&
             candidates++ < kMaxCandidates)
        add(generator.next(), /*patient=*/baseline.trials.empty());
    };
    addUpTo(wanted / 2);
    for (Input &input : generator.stretched(validInputs()))
      if (baseline.trials.size() < wanted && hasBudget())
        add(std::move(input), /*patient=*/false);
    addUpTo(wanted);
    // A line that does not fit is meant for another function or tool.
    for (StringRef comment : commentsIn(text))
      if (comment.consume_front("// run:"))
        llvm::consumeError(addGiven(comment));
  }

  bool hasBudget() const {
    Seconds spent(double(std::clock() - start) / CLOCKS_PER_SEC);
    if (baseline.trials.empty())
      return spent < Seconds(options.callLimit);
    return spent < kRunBudget && keptBytes < kMaxKeptBytes;
  }

  /// An input that takes far longer than the others is not waited for.
  Seconds impatientLimit() const {
    return std::min(Seconds(options.callLimit),
                    std::max<Seconds>(20ms, 50 * slowest));
  }

  void add(Input input, bool patient) {
    Seconds limit = patient ? Seconds(options.callLimit) : impatientLimit();
    std::optional<Fault> fault;
    for (size_t mends = 0;; ++mends) {
      if (!input.fitsInMemory(signature)) {
        if (firstFailure.empty())
          firstFailure = "one that takes more than 1 GiB";
        ++baseline.skipped["too large"];
        return;
      }
      if (!(fault = tryToAdd(input, limit)))
        return;
      if (mends == kMaxMends || !hasBudget() || !generator.mend(input, *fault))
        break;
    }
    ++baseline.skipped[fault->sort];
    if (firstFailure.empty())
      firstFailure = input.describe(signature, /*withData=*/false) + ": " +
                     fault->describe();
  }

  std::optional<Fault> tryToAdd(const Input &input, Seconds limit) {
    std::vector<Array> arguments = input.materialize(signature);
    Baseline::Trial trial{input};
    for (uint8_t fill : kFills) {
      Executable::Outcome outcome = original.run(input, arguments, fill, limit);
      if (outcome.fault)
        return outcome.fault;
      // Overlap that the function makes itself is run as it is written.
      if (outcome.operandsOverlapped && input.overlaps())
        return Fault{Fault::Other, "operands that overlap"};
      trial.time = outcome.time;
      trial.stores.resize(outcome.stores.size(), Stored::Never);
      for (auto [all, now] : llvm::zip(trial.stores, outcome.stores))
        all = std::max(all, now);
      for (const Array &output : outcome.outputs)
        keptBytes += output.bytes.size();
      trial.outputs.push_back(std::move(outcome.outputs));
      if (!outcome.usedFill)
        break;
    }
    slowest = std::max(slowest, trial.time);
    baseline.trials.push_back(std::move(trial));
    return std::nullopt;
  }

  Baseline &baseline;
  const Signature &signature;
  Executable &original;
  const CompareOptions &options;
  InputGenerator generator;
  std::clock_t start = std::clock();
  Seconds slowest{0};
  size_t keptBytes = 0;
  std::string firstFailure;
};

} // namespace

llvm::Expected<Baseline> Baseline::record(Lowering &lowering, Kernel kernel,
                                          StringRef text,
                                          const CompareOptions &options) {
  bool mayRunLong = options.time || options.startsLarge ||
                    !options.inputs.empty() || hasLargeValues(*kernel.module);
  Baseline baseline{std::move(kernel),
                    mayRunLong ? Build::CheckedOptimized : Build::Checked,
                    options.guarantee.assumesNoAlias};
  OverlapGenerator overlaps(baseline.kernel, baseline.assumesNoAlias,
                            options.seed);
  bool triesOverlaps = options.inputs.empty() && overlaps.hasChoices();
  auto original = Executable::compile(lowering, baseline.kernel, baseline.build,
                                      /*watchOperands=*/triesOverlaps);
  if (!original)
    return original.takeError();
  options.progress("running the original");
  Recorder recorder(baseline, *original, options);
  if (llvm::Error error = recorder.record(text))
    return error;
  if (triesOverlaps)
    recorder.addOverlapping(overlaps);
  return baseline;
}

} // namespace mlir::assist
