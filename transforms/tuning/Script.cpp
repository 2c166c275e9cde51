#include "transforms/tuning/Script.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/actions/Engine.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/Planning.h"
#include "transforms/reading/OpaqueOps.h"

using nlohmann::json;

namespace mlir::assist {

static std::vector<const SourceOp *> namedOpsOf(const Unit &unit) {
  std::vector<const SourceOp *> ops;
  for (const SourceOp &op : unit.ops())
    if (isa<linalg::LinalgOp, linalg::SoftmaxOp>(op.op) &&
        op.results.size() == 1 && op.results.front() &&
        unit.definersOf(op.results.front().base).size() == 1)
      ops.push_back(&op);
  return ops;
}

Script::Script(Engine &engine, const Unit &unit, bool assumesNoAlias)
    : engine(engine), unit(unit), assumesNoAlias(assumesNoAlias),
      named(namedOpsOf(unit)), bench(unit, named) {}

Script::Ref Script::follow(Operation *op) {
  Ref &ref = followed[op];
  if (ref != op)
    ref = {bench, bench.follow(op)};
  return ref;
}

json Script::inFunction(json selector) const {
  selector["in"] = "@" + SymbolTable::getSymbolName(function()).str();
  if (unit.place().tree->chunks().size() > 1)
    selector["chunk"] = unit.place().chunk->index + 1;
  return selector;
}

/// A handle reads best, then a name, and a count always works.
json Script::selectorOf(Operation *op) {
  for (size_t step = outcomes.size(); step-- > 0;) {
    for (const auto &[handle, ops] : outcomes[step].handles) {
      if (ops.size() != 1 || ops.front() != op)
        continue;
      std::string name =
          written[step]["action"].get<std::string>() + std::to_string(step + 1);
      llvm::replace(name, '-', '_');
      written[step]["as"] = name;
      return name + "." + handle;
    }
  }
  for (auto [slot, source] : llvm::enumerate(named))
    if (bench.opOf(slot) == op)
      return inFunction({{"name", source->results.front().str()}});
  size_t nth = 0;
  function()->walk<WalkOrder::PreOrder>([&](Operation *other) {
    nth += other->getName() == op->getName();
    return other == op ? WalkResult::interrupt() : WalkResult::advance();
  });
  return inFunction({{"op", writtenName(op)}, {"nth", nth}});
}

Script::Outcome Script::apply(StringRef id, Ref target, json options) {
  if (!target)
    return {"its target is gone"};
  const Action &action = *llvm::cantFail(engine.findAction(id));
  if (assumesNoAlias &&
      llvm::any_of(action.options, [](const OptionSpec &spec) {
        return spec.name == kAssumeNoAlias;
      }))
    options[kAssumeNoAlias] = true;
  llvm::Expected<Options> checked = Options::check(action.options, options);
  if (!checked)
    return {toString(checked.takeError())};
  // Asking first keeps a refusal from naming a handle.
  if (!action.worksOn(target))
    return {"it is another kind of op"};
  if (llvm::Error error =
          makePlan(action, Site(target, &unit), *checked).takeError())
    return {toString(std::move(error))};
  json step = {{"action", id}, {"at", selectorOf(target)}};
  auto applied = bench.apply(action, *checked, target.slot);
  if (!applied)
    return {toString(applied.takeError())};
  if (!options.empty())
    step["options"] = std::move(options);
  written.push_back(std::move(step));
  promise.include(applied->guarantee);
  Outcome &outcome = outcomes.emplace_back();
  for (const auto &[handle, slot] : applied->handles)
    outcome.handles[handle].emplace_back(bench, slot);
  return outcome;
}

bool Script::wouldApply(StringRef id, Operation *target,
                        const json &options) const {
  const Action &action = *llvm::cantFail(engine.findAction(id));
  return action.worksOn(target) &&
         !llvm::errorToBool(
             makePlan(action, Site(target, &unit),
                      llvm::cantFail(Options::check(action.options, options)))
                 .takeError());
}

// This must do what a recipe does: see UnitRewrite.cpp.
void Script::applyToAll(StringRef id, ArrayRef<std::string> names,
                        const json &options) {
  const Action &action = *llvm::cantFail(engine.findAction(id));
  Options checked = llvm::cantFail(Options::check(action.options, options));
  auto matches = [&](Operation *op) {
    return op && llvm::is_contained(names, writtenName(op));
  };
  std::vector<Ref> targets;
  function()->walk([&](Operation *op) {
    if (matches(op))
      targets.push_back(follow(op));
  });
  Workbench::Checkpoint start = bench.checkpoint();
  for (Ref target : targets)
    if (matches(target) && !bench.isResultSince(start, target))
      if (auto applied = llvm::expectedToOptional(
              bench.apply(action, checked, target.slot)))
        promise.include(applied->guarantee);
  json &step =
      written.emplace_back(json{{"action", id},
                                {"at", inFunction({{"op", names.vec()}})},
                                {"optional", true}});
  if (!options.empty())
    step["options"] = options;
  outcomes.emplace_back();
}

llvm::Expected<std::string> Script::text() const {
  llvm::Expected<WrittenBack> back = bench.writeBack({}, {});
  if (!back)
    return back.takeError();
  return applyEdits(unit.document(), back->edits);
}

} // namespace mlir::assist
