// Run a pass pipeline on a function, as mlir-opt would, keeping its text.
// Nothing proves that the results stay the same.

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "transforms/actions/upstream/Unchecked.h"
#include <mutex>

namespace mlir::assist {

static llvm::Expected<Plan> plan(Operation *function, const Options &options) {
  static std::once_flag registered;
  std::call_once(registered, registerAllPasses);
  std::string text = options.string("pipeline"), error;
  StringRef anchor = function->getName().getStringRef(),
            pipeline = StringRef(text).trim();
  for (StringRef wrapper : {StringRef("builtin.module"), anchor})
    if (pipeline.ends_with(")") &&
        pipeline.consume_front((wrapper + "(").str()))
      pipeline = pipeline.drop_back().trim();
  auto passes = std::make_shared<PassManager>(function->getContext(), anchor,
                                              PassManager::Nesting::Implicit);
  llvm::raw_string_ostream errors(error);
  if (failed(parsePassPipeline(pipeline, *passes, errors)))
    return badRequest("option \"pipeline\": {0}",
                      StringRef(error).split('\n').first);
  return Plan{llvm::formatv("Run {0} ({1})", pipeline, kUnchecked),
              [=, ran = pipeline.str()](
                  Rewriter &rewriter) -> llvm::Expected<std::string> {
                if (llvm::Error failure = runUnchecked(rewriter, function, [&] {
                      return passes->run(function);
                    }))
                  return failure;
                return llvm::formatv("Ran {0}; {1}", ran, kUnchecked);
              }};
}

Action runPassAction() {
  return {.id = "run-pass",
          .title = "Run pass pipeline (" + kUnchecked.str() + ")",
          .description = "Runs upstream passes on the function, and keeps the "
                         "comments and names. **The results "
                         "are upstream's, and may be wrong**; `--verify` tests "
                         "them. The passes see the function "
                         "alone, so those that need a module do nothing.",
          .cursor = "a function",
          .refusals = "A pass fails or changes nothing.",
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
