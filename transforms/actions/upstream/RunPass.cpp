// Run a pass pipeline as mlir-opt would, keeping the text. Nothing proves that
// the results stay the same.

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "transforms/actions/Scope.h"
#include "transforms/actions/upstream/EffectOrder.h"
#include "transforms/actions/upstream/Pipeline.h"
#include "transforms/actions/upstream/Unchecked.h"
#include "transforms/reading/ParseInput.h"

namespace mlir::assist {

using Step = Pipeline::Step;

/// Drops the nesting that leads to `function`. A pass then starts from the
/// module if it can: some take any op, yet crash unless it holds the function.
static Step fromModuleOf(Operation *function, Step step) {
  auto leadsThere = [&](StringRef name) {
    Operation *op = function;
    while (op && op->getName().getStringRef() != name)
      op = op->getParentOp();
    return op != nullptr;
  };
  step.nesting.erase(step.nesting.begin(),
                     llvm::find_if_not(step.nesting, leadsThere));
  return step;
}

/// These take any op, but find their work only among several functions.
static bool isInterprocedural(StringRef pass) {
  return llvm::is_contained(
      {"inline", "symbol-dce", "symbol-privatize", "transform-interpreter"},
      pass);
}

/// Also checks the step's name and options.
static llvm::Expected<Need> needOf(const Step &step, Operation *function) {
  // One for any op nests nothing, so each pass shows what it is for.
  PassManager passes(function->getContext());
  if (llvm::Error error =
          Pipeline{{{{}, step.name, step.options}}}.addTo(passes))
    return error;
  auto isModule = [](StringRef op) { return op.ends_with(".module"); };
  if (llvm::any_of(fromModuleOf(function, step).nesting, isModule))
    return Need::Module;
  if (llvm::is_contained(step.nesting, function->getName().getStringRef()))
    return Need::Function;
  Need need = Need::Function;
  for (Pass &pass : passes.getPasses()) {
    if (isInterprocedural(pass.getArgument()))
      return Need::ModuleOnly;
    if (isModule(pass.getOpName().value_or("")) ||
        pass.getArgument() == "remove-dead-values")
      need = Need::Module;
  }
  return need;
}

/// These heed unknown effects, or lower each op where it stands. They also swap
/// branches, outline regions or add effects of their own, which the check of
/// the order would refuse.
static bool keepsEffectOrder(StringRef pass) {
  return pass.starts_with("async-") ||
         (pass.starts_with("convert-") &&
          pass != "convert-affine-for-to-gpu") ||
         llvm::is_contained({"canonicalize", "cse", "inline",
                             "generate-runtime-verification",
                             "one-shot-bufferize"},
                            pass);
}

static llvm::Error runStep(const Step &step, const Payload &payload) {
  Operation *module = payload.module(), *function = payload.function();
  PassManager passes(module->getName());
  // A function's module lacks most symbols, and `check` verifies.
  passes.enableVerifier(false);
  if (llvm::Error error =
          Pipeline{{function ? fromModuleOf(function, step) : step}}.addTo(
              passes))
    return error;
  auto run = [&]() -> llvm::Error {
    if (auto error = captureError(module->getContext(),
                                  [&] { return passes.run(module); }))
      return refuse("{0} failed: {1}", step.name, *error);
    return payload.check();
  };
  return keepsEffectOrder(step.name) &&
                 !StringRef(step.options).contains("pipeline")
             ? run()
             : keepingEffectOrder(module, run);
}

static llvm::Expected<UpstreamWork> workOf(Operation *function,
                                           const Options &options) {
  auto blame = [](llvm::Error error) {
    return badRequest("option \"pipeline\": {0}", toString(std::move(error)));
  };
  llvm::Expected<Pipeline> pipeline =
      Pipeline::parse(options.string("pipeline"));
  if (!pipeline)
    return blame(pipeline.takeError());
  Need most = Need::Function;
  for (const Step &step : pipeline->steps) {
    llvm::Expected<Need> need = needOf(step, function);
    if (!need)
      return blame(need.takeError());
    most = std::max(most, *need);
  }
  auto run = [steps = pipeline->steps](const Payload &payload) -> llvm::Error {
    for (const Step &step : steps)
      if (llvm::Error error = runStep(step, payload))
        return error;
    return llvm::Error::success();
  };
  return UpstreamWork{"the pipeline", pipeline->str(), inScope(most, options),
                      run};
}

static llvm::Expected<Plan> plan(const Site &function, const Options &options) {
  llvm::Expected<UpstreamWork> work = workOf(function, options);
  if (!work)
    return work.takeError();
  auto rewrite = [function, work = *work](
                     Rewriter &rewriter) -> llvm::Expected<std::string> {
    llvm::Expected<std::string> where = runUnchecked(rewriter, function, work);
    if (!where)
      return where.takeError();
    return llvm::formatv("Ran {0} on {1}; {2}", work.text, *where, kUnchecked);
  };
  return Plan{llvm::formatv("Run {0} ({1})", work->text, kUnchecked), rewrite};
}

static bool takesChunk(const Site &function, const Options &options) {
  auto work = llvm::expectedToOptional(workOf(function, options));
  return work && needsModule(function, *work);
}

/// That of the first RUN line whose passes are all known here. A RUN line by
/// itself is the user's choice, whatever its passes.
static std::string pipelineOfRunLine(StringRef text) {
  auto isKnown = [](const Step &step) {
    return std::ranges::binary_search(knownPasses(), step.name, {},
                                      &PassDescription::name);
  };
  for (const RunLinePipeline &run : pipelinesOfRunLines(text))
    if (llvm::all_of(run.pipeline.steps, isKnown) ||
        (lineStart(text, run.line.begin) == 0 && run.line.end == text.size()))
      return run.pipeline.str();
  return "";
}

static nlohmann::json passNames() {
  nlohmann::json names;
  for (const PassDescription &pass : knownPasses())
    names.push_back({{"label", pass.name}, {"detail", pass.summary}});
  return names;
}

Action runPassAction() {
  return {.id = "run-pass",
          .title = "Run pass pipeline (" + kUnchecked.str() + ")",
          .description =
              "Runs upstream passes on the function, or on the module if they "
              "need it, and keeps the comments and names. **The results are "
              "upstream's, and may be wrong**; `--verify` tests them. Outside "
              "a recipe, the pipeline is by default that of the file's RUN "
              "line. [Pipelines](pipelines.md#running-passes) says what is "
              "checked.",
          .cursor = "a function",
          .refusals = "A pass fails, crashes, changes nothing, or tries to "
                      "write a file. The edit would break a caller, lose an "
                      "in-place write, or move an effect past an opaque op or "
                      "a call.",
          .options = {{.name = "pipeline",
                       .type = OptionSpec::String,
                       .description = "Passes, as mlir-opt's flags or its "
                                      "textual pipeline",
                       .fallback = "canonicalize,cse",
                       .prompt = true,
                       .proposal = pipelineOfRunLine,
                       .completions = passNames},
                      scopeOption()},
          .worksOn = isFunctionOrChunk,
          .plan = plan,
          .exactness = Exactness::Upstream,
          .takesChunk = takesChunk};
}

} // namespace mlir::assist
