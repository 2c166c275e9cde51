// Run a transform dialect script on a function, keeping its text. Nothing
// proves that the results stay the same.

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/Parser/Parser.h"
#include "transforms/actions/upstream/Unchecked.h"
#include "transforms/source/EmbeddedScript.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::assist {

static llvm::Expected<std::string> scriptText(Operation *function,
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
  std::string text = embeddedScriptFor(function);
  if (text.empty())
    return refuse("the document has no @__transform_main; name a file with the "
                  "option \"script\"");
  return text;
}

static LogicalResult runScript(Operation *function, StringRef text) {
  auto script = parseSourceString<ModuleOp>(text, function->getContext());
  if (!script)
    return failure();
  transform::TransformOpInterface entry =
      transform::detail::findTransformEntryPoint(*script, nullptr);
  if (!entry)
    return failure();
  return transform::applyTransformNamedSequence(
      function->getParentOp(), entry, nullptr, transform::TransformOptions());
}

static llvm::Expected<Plan> plan(Operation *function, const Options &options) {
  auto text = scriptText(function, options);
  if (!text)
    return text.takeError();
  return Plan{llvm::formatv("Run transform script ({0})", kUnchecked),
              [function, text = *text](
                  Rewriter &rewriter) -> llvm::Expected<std::string> {
                if (llvm::Error error = runUnchecked(rewriter, function, [&] {
                      return runScript(function, text);
                    }))
                  return error;
                return llvm::formatv("Ran the script; {0}", kUnchecked);
              }};
}

Action runTransformScriptAction() {
  return {
      .id = "run-transform-script",
      .title = "Run transform script (" + kUnchecked.str() + ")",
      .description = "Runs `@__transform_main` on a module that holds just the "
                     "function, and keeps the "
                     "comments and names. **The results are upstream's, and "
                     "may be wrong**; `--verify` tests them.",
      .cursor = "a function",
      .refusals =
          "The script fails, changes nothing, or adds ops beside the function.",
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
