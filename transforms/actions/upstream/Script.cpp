#include "transforms/actions/upstream/Script.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "transforms/actions/upstream/ParsedScript.h"
#include "transforms/actions/upstream/Pipeline.h"
#include "transforms/actions/upstream/ScriptProbe.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/Unit.h"
#include "transforms/support/Failure.h"

using mlir::transform::TransformState;

namespace mlir::assist {
namespace {

/// A loop of the script may repeat a remark for each of a million ops.
constexpr size_t kMostMessages = 200, kLongestMessage = 4000;

/// Takes the text's own transform ops out of a payload for as long as it lives,
/// so that a script neither matches nor changes itself.
class ScriptsAside {
public:
  explicit ScriptsAside(Operation *payload) : payload(payload) {
    payload->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op == payload || isa<ModuleOp>(op))
        return WalkResult::advance();
      if (writtenName(op).starts_with("transform.")) {
        OpBuilder builder(op);
        ModuleOp::create(builder, OpaqueLoc::get(op, op->getContext()));
        op->remove();
        aside.insert(op);
      }
      return WalkResult::skip();
    });
  }
  ScriptsAside(const ScriptsAside &) = delete;
  ~ScriptsAside() {
    payload->walk([&](ModuleOp mark) {
      auto *op =
          OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(mark.getLoc());
      if (aside.erase(op))
        OpBuilder(mark).insert(op);
      if (op)
        mark.erase();
    });
    for (Operation *op : aside)
      op->destroy();
  }

private:
  Operation *payload;
  DenseSet<Operation *> aside;
};

class Interpreter {
public:
  Interpreter(const EmbeddedScript &text, const Unit &unit, Operation *payload)
      : text(text), script(text, payload->getContext()), payload(payload),
        unit(unit) {}

  ScriptRun run(std::optional<size_t> cursor);

private:
  LogicalResult interpret(std::optional<size_t> cursor);
  void watch(Operation *step);
  void replacePrint(Operation *print);
  void stopAt(const ParsedScript::Stop &stop);
  ScriptRun::Handle describe(Value handle, const TransformState &state) const;
  std::optional<ScriptMessage::Place> placeOf(Location location) const;
  void report(Diagnostic &diagnostic);

  const EmbeddedScript &text;
  ParsedScript script;
  Operation *payload;
  const Unit &unit;
  ScriptProbes probes;
  ScriptRun result;
  /// The step that started last.
  Operation *current = nullptr;
  /// The matches that have run, and whether they ever found an op.
  llvm::MapVector<Operation *, bool> matches;
};

std::optional<ScriptMessage::Place>
Interpreter::placeOf(Location location) const {
  if (std::optional<TextRange> range = script.rangeOf(location))
    return {{*range}};
  for (const SourceOp *source : sourcesOf(location)) {
    if (!unit.isWritten(*source))
      continue;
    size_t begin = unit.offset() + source->nameBegin;
    return {{{begin, lineEnd(unit.document(), begin)}, /*isInPayload=*/true}};
  }
  return std::nullopt;
}

void Interpreter::report(Diagnostic &diagnostic) {
  DiagnosticSeverity severity = diagnostic.getSeverity();
  bool isError = severity == DiagnosticSeverity::Error;
  // The ops around the stop take it for a failure.
  if (isError ? result.hasStopped : result.messages.size() >= kMostMessages)
    return;
  auto textOf = [](Diagnostic &it) {
    std::string all = it.str();
    StringRef kept = takeWholeCharacters(all, kLongestMessage);
    return kept.rtrim().str() + (kept.size() < all.size() ? "..." : "");
  };
  ScriptMessage::Place step{{text.begin, text.begin}};
  if (current)
    step = placeOf(current->getLoc()).value_or(step);
  ScriptMessage message{
      isError                                   ? ScriptMessage::Error
      : severity == DiagnosticSeverity::Warning ? ScriptMessage::Warning
                                                : ScriptMessage::Remark,
      placeOf(diagnostic.getLocation()).value_or(step), textOf(diagnostic)};
  if (message.place.isInPayload && isError)
    message.notes.push_back(
        {std::exchange(message.place, step), "at this payload op"});
  for (Diagnostic &note : diagnostic.getNotes())
    message.notes.push_back(
        {placeOf(note.getLocation()).value_or(message.place), textOf(note)});
  result.messages.push_back(std::move(message));
}

bool holdsOps(Value handle) {
  return isa<transform::TransformHandleTypeInterface>(handle.getType());
}

void Interpreter::watch(Operation *step) {
  OpBuilder builder(step);
  probes.insert(builder, step->getLoc(), {}, [=, this](const TransformState &) {
    current = step;
    return true;
  });
  if (!llvm::is_contained({"structured.match", "collect_matching", "pdl_match"},
                          step->getName().stripDialect()) ||
      step->getNumResults() == 0 || !holdsOps(step->getResult(0)))
    return;
  builder.setInsertionPointAfter(step);
  probes.insert(
      builder, step->getLoc(), {}, [=, this](const TransformState &state) {
        matches[step] |= !state.getPayloadOps(step->getResult(0)).empty();
        return true;
      });
}

/// It would print to a stream that nobody reads.
void Interpreter::replacePrint(Operation *print) {
  auto name = print->getAttrOfType<StringAttr>("name");
  Value handle = print->getNumOperands() ? print->getOperand(0) : nullptr;
  OpPrintingFlags flags;
  flags.useLocalScope().skipRegions(print->hasAttr("skip_regions"));
  probes.insert(OpBuilder(print), print->getLoc(), print->getOperands(),
                [=, at = print->getLoc()](const TransformState &state) {
                  std::string printed = name ? name.str() + "\n" : "";
                  llvm::raw_string_ostream os(printed);
                  if (!handle)
                    os << OpWithFlags(state.getTopLevel(), flags);
                  else
                    for (Operation *op : state.getPayloadOps(handle))
                      os << OpWithFlags(op, flags) << '\n';
                  emitRemark(at, printed.empty() ? "no op" : printed);
                  return true;
                });
  print->erase();
}

ScriptRun::Handle Interpreter::describe(Value handle,
                                        const TransformState &state) const {
  ScriptRun::Handle held{script.nameOf(handle), "", {}};
  if (holdsOps(handle)) {
    llvm::append_range(held.ops, state.getPayloadOps(handle));
    held.contents = counted(held.ops.size(), "op");
  } else if (isa<transform::TransformValueHandleTypeInterface>(
                 handle.getType())) {
    for (Value value : state.getPayloadValues(handle))
      held.ops.push_back(value.getDefiningOp()
                             ? value.getDefiningOp()
                             : value.getParentBlock()->getParentOp());
    held.contents = counted(held.ops.size(), "value");
  } else {
    llvm::raw_string_ostream os(held.contents);
    llvm::interleaveComma(state.getParams(handle), os);
    if (held.contents.empty())
      held.contents = "no parameter";
  }
  return held;
}

void Interpreter::stopAt(const ParsedScript::Stop &stop) {
  probes.insert(OpBuilder(stop.block, stop.before), stop.op->getLoc(),
                stop.handles, [=, this](const TransformState &state) {
                  for (Value handle : stop.handles)
                    result.handles.push_back(describe(handle, state));
                  result.hasStopped = true;
                  return false;
                });
}

LogicalResult Interpreter::interpret(std::optional<size_t> cursor) {
  if (failed(script.parse()))
    return failure();
  Operation *entry = current = script.entry();
  if (!entry)
    return script.module().emitError("the script has no @") << text.entry;
  std::optional<ParsedScript::Stop> stop =
      cursor ? script.stopAt(*cursor) : std::nullopt;
  std::optional<Location> stopLocation;
  SmallVector<Operation *> steps;
  script.module().walk([&](Operation *op) {
    if (op != script.module() && isScriptStep(op))
      steps.push_back(op);
  });
  if (stop) {
    stopAt(*stop);
    stopLocation = stop->op->getLoc();
  }
  for (Operation *step : steps) {
    if (step->getName().getStringRef() == "transform.print")
      replacePrint(step);
    else
      watch(step);
  }
  {
    ScriptsAside aside(payload);
    if (failed(transform::applyTransformNamedSequence(
            payload, entry, nullptr, transform::TransformOptions())) &&
        !result.hasStopped)
      return failure();
  }
  if (stopLocation && !result.hasStopped)
    emitWarning(*stopLocation, "the script ran to its end without coming here");
  return success();
}

ScriptRun Interpreter::run(std::optional<size_t> cursor) {
  ScopedDiagnosticHandler handler(payload->getContext(),
                                  [&](Diagnostic &it) { report(it); });
  result.hasFailed = failed(interpret(cursor));
  auto isError = [](const ScriptMessage &message) {
    return message.severity == ScriptMessage::Error;
  };
  if (result.hasFailed && llvm::none_of(result.messages, isError))
    emitError(UnknownLoc::get(payload->getContext()),
              "this failed, and MLIR gave no reason");
  for (auto [match, hasFound] : matches)
    if (!hasFound)
      match->emitWarning("this matches no payload op");
  return std::move(result);
}

} // namespace

ScriptRun runScript(const EmbeddedScript &script, const Unit &unit,
                    Operation *payload, std::optional<size_t> cursor) {
  registerUpstreamPasses();
  return Interpreter(script, unit, payload).run(cursor);
}

} // namespace mlir::assist
