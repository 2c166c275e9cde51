// Run a transform dialect script on a function, keeping its text. Nothing
// proves that the results stay the same.

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/Parser/Parser.h"
#include "transforms/actions/upstream/EffectOrder.h"
#include "transforms/actions/upstream/Unchecked.h"
#include "transforms/reading/EmbeddedScript.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::assist {

static llvm::Expected<std::string> scriptText(const Site &site,
                                              const Options &options) {
  if (options.has("script")) {
    auto file = llvm::MemoryBuffer::getFile(options.string("script"));
    if (!file)
      return badRequest("option \"script\": cannot read {0}: {1}",
                        options.string("script"), file.getError().message());
    StringRef text = (*file)->getBuffer();
    text.consume_front("\xEF\xBB\xBF");
    return text.str();
  }
  std::string text = site.unit ? embeddedScriptFor(*site.unit) : "";
  if (text.empty())
    return refuse("the document has no @__transform_main; name a file with the "
                  "option \"script\"");
  return text;
}

static LogicalResult runScript(Operation *module, StringRef text) {
  auto script = parseSourceString<ModuleOp>(text, module->getContext());
  if (!script)
    return failure();
  transform::TransformOpInterface entry =
      transform::detail::findTransformEntryPoint(*script, nullptr);
  if (!entry)
    return failure();
  return transform::applyTransformNamedSequence(module, entry, nullptr,
                                                transform::TransformOptions());
}

static llvm::Expected<Plan> plan(const Site &function, const Options &options) {
  auto text = scriptText(function, options);
  if (!text)
    return text.takeError();
  registerUpstreamPasses();
  auto rewrite = [function, text = *text](
                     Rewriter &rewriter) -> llvm::Expected<std::string> {
    auto run = [&](const ScratchModule &scratch) -> llvm::Error {
      if (llvm::Error error = refuseOnError(rewriter.getContext(), [&] {
            return runScript(scratch.module(), text);
          }))
        return error;
      if (llvm::Error error = scratch.check())
        return error;
      return checkEffectOrder(function);
    };
    if (llvm::Error error =
            runUnchecked(rewriter, function, {"the script", text, run}))
      return error;
    return llvm::formatv("Ran the script; {0}", kUnchecked);
  };
  return Plan{llvm::formatv("Run transform script ({0})", kUnchecked), rewrite};
}

Action runTransformScriptAction() {
  return {
      .id = "run-transform-script",
      .title = "Run transform script (" + kUnchecked.str() + ")",
      .description =
          "Runs `@__transform_main` on a module with the function and "
          "declarations of its callees, and keeps the comments and names. "
          "**The results are upstream's, and may be wrong**; `--verify` tests "
          "them. [Passes and scripts](passes.md) says what is checked.",
      .cursor = "a function",
      .refusals = "The script fails, crashes, changes nothing, changes more "
                  "than the function, or tries to write a file. The edit would "
                  "break a caller, lose an in-place write, or move an effect "
                  "past an opaque op or a call.",
      .options = {{.name = "script",
                   .type = OptionSpec::String,
                   .description = "A file, relative to the server's directory "
                                  "(default: the document's own script)",
                   .prompt = true}},
      .worksOn = isFunction,
      .plan = plan,
      .exactness = Exactness::Upstream};
}

} // namespace mlir::assist
