// Run a pass pipeline on a function, as mlir-opt would, keeping its text.
// Nothing proves that the results stay the same.

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "transforms/actions/upstream/EffectOrder.h"
#include "transforms/actions/upstream/Unchecked.h"

namespace mlir::assist {

/// Splits at the commas outside brackets and quotes.
static SmallVector<StringRef> splitPipeline(StringRef text) {
  SmallVector<StringRef> parts;
  size_t begin = 0;
  int depth = 0;
  char quote = 0;
  for (auto [index, c] : llvm::enumerate(text)) {
    if (quote) {
      quote = c == quote ? 0 : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == ',' && depth == 0) {
      parts.push_back(text.slice(std::exchange(begin, index + 1), index));
    } else {
      depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    }
  }
  parts.push_back(text.substr(begin));
  return parts;
}

/// Adds the passes of `text`, without the nesting that leads to the function.
static void addStages(StringRef text, Operation *function,
                      SmallVectorImpl<std::string> &stages) {
  for (StringRef part : splitPipeline(text)) {
    part = part.trim();
    auto [anchor, rest] = part.split('(');
    Operation *op = function;
    while (op && op->getName().getStringRef() != anchor.rtrim())
      op = op->getParentOp();
    if (op && rest.consume_back(")"))
      addStages(rest, function, stages);
    else if (!part.empty())
      stages.push_back(part.str());
  }
}

static bool canRunOn(Pass &pass, Operation *op) {
  struct Access : Pass {
    using Pass::canScheduleOn;
  };
  bool (Pass::*canScheduleOn)(Operation *) const = &Access::canScheduleOn;
  return (pass.*canScheduleOn)(op);
}

namespace {
struct Stage {
  std::unique_ptr<PassManager> passes;
  Operation *anchor;
};
} // namespace

/// As in mlir-opt, a pass starts from the module if it can. Some take any op,
/// yet crash unless that op holds the function.
static llvm::Expected<Stage> parseStage(StringRef text, Operation *function) {
  std::string error;
  for (Operation *anchor : {function->getParentOp(), function}) {
    auto passes = std::make_unique<PassManager>(anchor->getName());
    // The module lacks most symbols, so only the function is verified.
    passes->enableVerifier(false);
    error.clear();
    llvm::raw_string_ostream errors(error);
    if (succeeded(parsePassPipeline(text, *passes, errors)) &&
        (anchor == function ||
         llvm::all_of(passes->getPasses(),
                      [&](Pass &pass) { return canRunOn(pass, anchor); })))
      return Stage{std::move(passes), anchor};
  }
  return badRequest("option \"pipeline\": {0}",
                    StringRef(error).split('\n').first);
}

static llvm::Error runStage(StringRef text, const ScratchModule &scratch) {
  llvm::Expected<Stage> stage = parseStage(text, scratch.function());
  if (!stage)
    return stage.takeError();
  if (llvm::Error error = refuseOnError(stage->anchor->getContext(), [&] {
        return stage->passes->run(stage->anchor);
      }))
    return error;
  if (llvm::Error error = scratch.check())
    return error;
  // These two heed unknown effects. They also merge and swap branches, which
  // the check would take for a move.
  if (llvm::is_contained({"canonicalize", "cse"}, text.split('{').first))
    return llvm::Error::success();
  return checkEffectOrder(scratch.function());
}

static llvm::Expected<Plan> plan(const Site &function, const Options &options) {
  registerUpstreamPasses();
  SmallVector<std::string> stages;
  addStages(options.string("pipeline"), function, stages);
  for (StringRef stage : stages)
    if (auto parsed = parseStage(stage, function); !parsed)
      return parsed.takeError();

  std::string pipeline = llvm::join(stages, ",");
  auto rewrite = [=](Rewriter &rewriter) -> llvm::Expected<std::string> {
    auto run = [&](const ScratchModule &scratch) -> llvm::Error {
      for (StringRef stage : stages)
        if (llvm::Error error = runStage(stage, scratch))
          return error;
      return llvm::Error::success();
    };
    if (llvm::Error error =
            runUnchecked(rewriter, function, {"the pipeline", pipeline, run}))
      return error;
    return llvm::formatv("Ran {0}; {1}", pipeline, kUnchecked);
  };
  return Plan{llvm::formatv("Run {0} ({1})", pipeline, kUnchecked), rewrite};
}

Action runPassAction() {
  return {.id = "run-pass",
          .title = "Run pass pipeline (" + kUnchecked.str() + ")",
          .description =
              "Runs upstream passes on the function, and keeps the comments "
              "and names. **The results are upstream's, and may be wrong**; "
              "`--verify` tests them. The passes see a module with the "
              "function and declarations of its callees. [Passes and "
              "scripts](passes.md) says what is checked.",
          .cursor = "a function",
          .refusals = "A pass fails, crashes, changes nothing, changes more "
                      "than the function, or tries to write a file. The edit "
                      "would break a caller, lose an in-place write, or move "
                      "an effect past an opaque op or a call.",
          .options = {{.name = "pipeline",
                       .type = OptionSpec::String,
                       .description = "Passes in mlir-opt's syntax",
                       .fallback = "canonicalize,cse",
                       .prompt = true}},
          .worksOn = isFunction,
          .plan = plan,
          .exactness = Exactness::Upstream};
}

} // namespace mlir::assist
