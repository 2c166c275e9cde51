#include "transforms/document/ScriptPreview.h"
#include "transforms/actions/Engine.h"
#include "transforms/actions/upstream/Script.h"
#include "transforms/actions/upstream/Unchecked.h"
#include "transforms/document/Document.h"
#include "transforms/reading/UnitCache.h"
#include "transforms/writeback/WriteBack.h"

namespace mlir::assist {

/// `near`, or else the first chunk that has code.
static const SyntaxChunk *payloadChunk(const SyntaxTree &tree,
                                       const SyntaxChunk &near) {
  if (hasPayload(near))
    return &near;
  auto found = llvm::find_if(tree.chunks(), hasPayload);
  return found == tree.chunks().end() ? nullptr : &*found;
}

/// The op whose text holds that of `op`, as a named linalg op holds its body.
static Operation *writtenAround(Operation *op) {
  for (Operation *outer = op; (outer = outer->getParentOp());)
    if (const SourceOp *origin = originOf(outer);
        origin && !origin->regions.empty() &&
        llvm::none_of(origin->regions,
                      [](const SourceRegion &it) { return it.written; }))
      return outer;
  return op;
}

static llvm::Expected<ScriptPreview> show(const Draft &draft, ScriptRun run) {
  ScriptPreview preview;
  preview.hasStopped = run.hasStopped;
  preview.messages = std::move(run.messages);
  if (run.hasFailed)
    return preview;
  DenseSet<Operation *> alive;
  draft.root()->walk([&](Operation *op) { alive.insert(op); });
  SmallVector<Operation *> held;
  for (ScriptRun::Handle &handle : run.handles) {
    llvm::erase_if(handle.ops, [&](auto *op) { return !alive.contains(op); });
    llvm::append_range(held, llvm::map_range(handle.ops, writtenAround));
  }
  llvm::Expected<WrittenBack> written = writeBack(draft, {}, held);
  if (!written)
    return written.takeError();
  preview.text = applyEdits(draft.unit().document(), written->edits);
  const TextRange *range = written->ranges.data();
  for (const ScriptRun::Handle &handle : run.handles) {
    preview.handles.push_back({handle.name, handle.contents, {}});
    for (size_t i = 0; i < handle.ops.size(); ++i, ++range)
      if (!range->empty() && handle.ops[i] != draft.root())
        preview.handles.back().ops.push_back(*range);
  }
  return preview;
}

llvm::Expected<ScriptPreview>
Document::previewScript(std::optional<size_t> offset,
                        std::optional<StringRef> payload) {
  const SyntaxTree &tree = units->tree();
  const SyntaxChunk &here = *tree.placeAt(offset.value_or(0)).chunk;
  std::optional<EmbeddedScript> script = findScript(tree, here);
  if (!script)
    return refuse("this file has no transform script: no @__transform_main, "
                  "and no transform.sequence");
  std::optional<SyntaxTree> other;
  const SyntaxTree &code = payload ? other.emplace(*payload) : tree;
  const SyntaxChunk *chunk =
      payloadChunk(code, payload ? code.chunks().front() : here);
  if (!chunk && payload)
    return refuse("the payload has no code");
  if (!chunk)
    return ScriptPreview{.lacksPayload = true};

  auto unit =
      Unit::parse(engine.contexts(), code.text(), {&code, chunk, nullptr});
  if (!unit)
    return refuse("{0}{1}", payload ? "in the payload, " : "",
                  toString(unit.takeError()));
  Draft draft(**unit);
  ScriptRun run;
  UpstreamWork work{
      "the script", script->text + std::to_string(offset.value_or(0)),
      Need::ModuleOnly, [&](const Payload &ready) {
        run = runScript(*script, **unit, ready.module(), offset);
        return run.hasFailed ? refuse("the script failed") : ready.check();
      }};
  llvm::Error error = runOnModule(**unit, draft.root(), work);
  if (error && !run.hasFailed)
    return error;
  llvm::consumeError(std::move(error));
  return show(draft, std::move(run));
}

} // namespace mlir::assist
