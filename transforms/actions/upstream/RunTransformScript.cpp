// Run a transform dialect script, keeping the text. Nothing proves that the
// results stay the same.

#include "transforms/actions/Scope.h"
#include "transforms/actions/upstream/EffectOrder.h"
#include "transforms/actions/upstream/Script.h"
#include "transforms/actions/upstream/Unchecked.h"
#include "transforms/reading/Unit.h"
#include "transforms/support/LineIndex.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::assist {
namespace {

struct LoadedScript {
  /// "line 7: why (line 3: a note)".
  std::string describe(const ScriptMessage &message) const;

  EmbeddedScript script;
  const Unit *unit = nullptr;
  /// Empty if the script is the document's own.
  std::string path;
  LineIndex linesOfFile;
  /// Whether it is written beside the payload, as mlir-opt would run it.
  bool sharesChunk = false;
  /// Of the last run, other than errors.
  std::vector<std::string> remarks;
};

} // namespace

std::string LoadedScript::describe(const ScriptMessage &message) const {
  auto at = [&](ScriptMessage::Place place, StringRef text) -> std::string {
    size_t offset = place.range.begin;
    text = text.split('\n').first;
    if (place.isInPayload || path.empty())
      return llvm::formatv("line {0}: {1}", unit->place().tree->lineAt(offset),
                           text);
    return llvm::formatv("{0}:{1}: {2}", path, linesOfFile.lineAt(offset) + 1,
                         text);
  };
  std::string text = at(message.place, message.text);
  for (const ScriptMessage::Note &note : message.notes)
    text += " (" + at(note.place, note.text) + ")";
  return text;
}

static llvm::Expected<LoadedScript> load(const Unit &unit,
                                         const Options &options) {
  LoadedScript loaded;
  loaded.unit = &unit;
  std::optional<EmbeddedScript> script;
  if (options.has("script")) {
    loaded.path = options.string("script");
    auto file = llvm::MemoryBuffer::getFile(loaded.path);
    if (!file)
      return badRequest("option \"script\": cannot read {0}: {1}", loaded.path,
                        file.getError().message());
    SyntaxTree tree((*file)->getBuffer());
    loaded.linesOfFile = tree.lines();
    if (!(script = findScript(tree, tree.chunks().front())))
      return refuse("{0} has no @__transform_main", loaded.path);
  } else {
    const SyntaxChunk &chunk = *unit.place().chunk;
    if (!(script = findScript(*unit.place().tree, chunk)))
      return refuse("the document has no @__transform_main; name a file with "
                    "the option \"script\"");
    loaded.sharesChunk = script->begin == chunk.range.begin;
  }
  loaded.script = std::move(*script);
  return loaded;
}

static llvm::Error runAndCheck(LoadedScript &loaded, const Payload &payload) {
  OperationFingerPrint before(payload.module());
  ScriptRun run = runScript(loaded.script, *loaded.unit, payload.module());
  std::vector<std::string> problems;
  loaded.remarks.clear();
  for (const ScriptMessage &message : run.messages) {
    loaded.remarks.push_back(loaded.describe(message));
    if (message.severity != ScriptMessage::Remark)
      problems.push_back(loaded.remarks.back());
  }
  if (run.hasFailed)
    return refuse("{0}", llvm::join(problems, "; "));
  if (!run.messages.empty() && before == OperationFingerPrint(payload.module()))
    return refuse("this changes nothing here; {0}",
                  llvm::join(ArrayRef(loaded.remarks).take_front(5), "; "));
  return payload.check();
}

static UpstreamWork workOf(const std::shared_ptr<LoadedScript> &loaded,
                           const Options &options) {
  return {"the script", loaded->script.text,
          inScope(loaded->sharesChunk ? Need::Module : Need::Function, options),
          [=](const Payload &payload) {
            return keepingEffectOrder(payload.module(), [&] {
              return runAndCheck(*loaded, payload);
            });
          }};
}

static llvm::Expected<Plan> plan(const Site &function, const Options &options) {
  if (!function.unit)
    return refuse("a script needs a document");
  auto loaded = std::make_shared<LoadedScript>();
  if (llvm::Error error = load(*function.unit, options).moveInto(*loaded))
    return error;
  auto rewrite = [=](Rewriter &rewriter) -> llvm::Expected<std::string> {
    llvm::Expected<std::string> where =
        runUnchecked(rewriter, function, workOf(loaded, options));
    if (!where)
      return where.takeError();
    std::string summary =
        llvm::formatv("Ran the script on {0}; {1}", *where, kUnchecked);
    for (StringRef remark : ArrayRef(loaded->remarks).take_front(5))
      summary += ("; " + remark).str();
    return summary;
  };
  return Plan{llvm::formatv("Run transform script ({0})", kUnchecked), rewrite};
}

static bool takesChunk(const Site &function, const Options &options) {
  auto loaded = llvm::expectedToOptional(load(*function.unit, options));
  return loaded &&
         needsModule(function,
                     workOf(std::make_shared<LoadedScript>(*loaded), options));
}

Action runTransformScriptAction() {
  return {
      .id = "run-transform-script",
      .title = "Run transform script (" + kUnchecked.str() + ")",
      .description =
          "Runs `@__transform_main`, and keeps the comments and names. A "
          "script beside the function gets the whole module; one from "
          "elsewhere gets the function, unless it needs more. **The results "
          "are upstream's, and may be wrong**; `--verify` tests them. "
          "[Pipelines](pipelines.md#transform-scripts) says what is checked.",
      .cursor = "a function",
      .refusals = "The script fails, crashes, changes nothing, or tries to "
                  "write a file. The edit would break a caller, lose an "
                  "in-place write, or move an effect past an opaque op or a "
                  "call.",
      .options = {{.name = "script",
                   .type = OptionSpec::String,
                   .description = "A file, relative to the server's directory "
                                  "(default: the document's own script)",
                   .prompt = true},
                  scopeOption()},
      .worksOn = isFunctionOrChunk,
      .plan = plan,
      .exactness = Exactness::Upstream,
      .takesChunk = takesChunk};
}

} // namespace mlir::assist
