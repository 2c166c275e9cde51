#include "transforms/execution/Compare.h"
#include "transforms/execution/Judge.h"
#include "transforms/execution/Stopwatch.h"
#include "transforms/execution/Timing.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

Comparer::Comparer(const DialectRegistry &registry, CompareOptions options)
    : options(std::move(options)),
      lowering(std::make_unique<Lowering>(registry)),
      stopwatch(std::make_unique<Stopwatch>(*lowering, this->options)) {
  lowering->threads = this->options.threads;
  runtime::setThreads(this->options.threads);
}

Comparer::~Comparer() = default;

llvm::Error Comparer::check(const FunctionSource &after, Findings &findings) {
  options.progress("compiling the new code");
  const Signature &signature = baseline->kernel.signature;
  auto kernel = Kernel::parse(lowering->context, after, signature.globals);
  if (!kernel)
    return kernel.takeError();
  if (kernel->signature.text != signature.text)
    return refuse("its type has changed from {0} to {1}", signature.text,
                  kernel->signature.text);
  auto sameGlobal = [](const Variable &a, const Variable &b) {
    return a.name == b.name && a.type.text == b.type.text;
  };
  if (!llvm::equal(kernel->signature.globals, signature.globals, sameGlobal))
    return refuse("it uses other mutable globals than the original");
  auto code = Executable::compile(*lowering, *kernel, baseline->build);
  if (!code)
    return code.takeError();

  options.progress("running the new code");
  Judge judge(*baseline, options, findings);
  for (const Baseline::Trial &trial : baseline->trials) {
    if (trial.input.overlap && options.guarantee.assumesNoAlias)
      continue;
    if ((findings.difference = judge.check(trial, *code))) {
      findings.difference->input =
          trial.input.describe(signature, /*withData=*/true);
      findings.verdict = Verdict::Different;
      return llvm::Error::success();
    }
    ++findings.inputs;
    findings.overlappingInputs += trial.input.overlaps();
  }
  // Outputs without elements still have shapes.
  if (findings.values == 0 &&
      (findings.undefinedValues || baseline->trials[0].outputs[0].empty())) {
    findings.reason = "the original gives no defined value to compare";
    return llvm::Error::success();
  }

  findings.verdict = Verdict::Same;
  if (options.time) {
    if (auto timing = timeKernels(*lowering, *baseline, *kernel, options))
      findings.timing = std::move(*timing);
    else
      findings.reason = llvm::toString(timing.takeError());
  }
  return llvm::Error::success();
}

llvm::Error Comparer::record(const FunctionSource &before, Findings &findings) {
  if (baseline && original.text == before.text &&
      original.offset == before.offset &&
      (!baseline->assumesNoAlias || options.guarantee.assumesNoAlias))
    return llvm::Error::success();
  options.progress("compiling the original");
  auto kernel = Kernel::parse(lowering->context, before);
  findings.isBeyondLimits = !kernel;
  auto recorded = kernel ? Baseline::record(*lowering, std::move(*kernel),
                                            before.text, options)
                         : kernel.takeError();
  if (!recorded)
    return recorded.takeError();
  baseline = std::make_unique<Baseline>(std::move(*recorded));
  original = before;
  return llvm::Error::success();
}

llvm::Expected<Measurement> Comparer::measure(const Experiment &experiment) {
  Findings unused;
  if (experiment.original)
    if (llvm::Error error = record(*experiment.original, unused))
      return error;
  return stopwatch->measure(experiment,
                            experiment.original ? baseline.get() : nullptr);
}

Findings Comparer::compare(const FunctionPair &pair) {
  Findings findings{pair.before.name};
  if (!pair.after) {
    findings.reason = "the new text has no such function";
    return findings;
  }
  if (llvm::Error error = record(pair.before, findings)) {
    findings.reason = "the original: " + llvm::toString(std::move(error));
    return findings;
  }
  findings.skipped = baseline->skipped;
  if (llvm::Error error = check(*pair.after, findings))
    findings.reason = "the new code: " + llvm::toString(std::move(error));
  return findings;
}

} // namespace mlir::assist
