#include "transforms/document/Menu.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/actions/Planning.h"
#include "transforms/document/Target.h"
#include "transforms/recipes/Widening.h"
#include "transforms/support/Supervision.h"

namespace mlir::assist {

/// Only the title outlasts a plan.
static llvm::Expected<std::string> titleOfPlan(const Action &action,
                                               const Unit &unit,
                                               const SourceOp &op, size_t span,
                                               const Options &options) {
  Site site(op.op, &unit, span);
  std::optional<Widening> group;
  if (action.reach)
    group.emplace(action, unit, op);
  if (group && !group->namesNothing()) {
    if (llvm::Error error = group->parse(unit.contexts(), unit.document()))
      return error;
    site = {group->ops.front()->op, group->unit.get(), span};
  }
  llvm::Expected<Plan> plan = makePlan(action, site, options);
  if (!plan)
    return plan.takeError();
  return plan->title;
}

static void addEntries(const Action &action, const Unit &unit,
                       const SourceOp &op, size_t end, bool firstOnly,
                       std::vector<MenuEntry> &entries,
                       bool orDefaults = false) {
  if (!(action.presets || orDefaults) || !action.worksOn(op.op))
    return;
  size_t target = unit.offset() + op.nameBegin;
  size_t span = spanOf(action, unit, op, end);
  auto makeEntry = [&](std::string title, nlohmann::json options,
                       std::optional<std::string> refusal = std::nullopt) {
    static constexpr StringRef kKinds[] = {"rewrite", "extract", "inline"};
    return MenuEntry{action.id,
                     std::move(title),
                     std::move(options),
                     target,
                     std::move(refusal),
                     span > 1 ? end : 0,
                     kKinds[llvm::to_underlying(action.kind)]};
  };
  auto plainTitle = [&] { return action.title + " (" + describe(op.op) + ")"; };
  // There is nothing to plan until the user has given a value.
  if (orDefaults && llvm::any_of(action.options, [](const OptionSpec &option) {
        return option.required;
      }))
    return entries.push_back(makeEntry(plainTitle(), nlohmann::json::object()));
  std::optional<MenuEntry> nearMiss;
  auto miss = [&](const nlohmann::json &preset, llvm::Error error) {
    std::string reason = Failure::take(std::move(error)).reason;
    if (!nearMiss)
      nearMiss = makeEntry(plainTitle(), preset, reason);
  };
  auto presets = supervise({action.id, target}, [&] {
    return llvm::Expected<Presets>(action.presets ? action.presets(op.op)
                                                  : Presets());
  });
  if (!presets) {
    miss(nlohmann::json::object(), presets.takeError());
    return entries.push_back(std::move(*nearMiss));
  }
  if (presets->empty())
    *presets = presetIf(orDefaults);
  bool offered = false;
  for (size_t index = 0; index < presets->size(); ++index) {
    const nlohmann::json &preset = (*presets)[index];
    auto title = supervise({action.id, llvm::hash_combine(target, index)}, [&] {
      return titleOfPlan(
          action, unit, op, span,
          llvm::cantFail(Options::check(action.options, preset)));
    });
    if (!title) {
      miss(preset, title.takeError());
      continue;
    }
    offered = true;
    if (llvm::none_of(entries, [&](const MenuEntry &entry) {
          return entry.title == *title;
        }))
      entries.push_back(makeEntry(*title, preset));
    if (firstOnly)
      break;
  }
  if (nearMiss && !offered)
    entries.push_back(std::move(*nearMiss));
}

static void putNearMissesLast(std::vector<MenuEntry> &entries) {
  std::vector<MenuEntry> nearMisses;
  auto isNearMiss = [](const MenuEntry &entry) { return bool(entry.refusal); };
  llvm::copy_if(entries, std::back_inserter(nearMisses), isNearMiss);
  llvm::erase_if(entries, isNearMiss);
  llvm::append_range(entries, nearMisses);
}

std::vector<MenuEntry> entriesFor(const Engine &engine, const Unit &unit,
                                  const SourceOp &op, size_t end) {
  std::vector<MenuEntry> entries;
  for (const Action *action : engine.actions())
    addEntries(*action, unit, op, end, /*firstOnly=*/false, entries);
  putNearMissesLast(entries);
  return entries;
}

/// Adds each action that has no entry for the innermost op that it works on.
static void addRemainingActions(const Engine &engine, const Unit &unit,
                                const SourceOp &op, size_t end,
                                std::vector<MenuEntry> &entries) {
  for (const Action *action : engine.actions()) {
    const SourceOp *target = targetOf(*action, unit, &op);
    if (target && llvm::none_of(entries, [&](const MenuEntry &entry) {
          return entry.action == action->id &&
                 entry.target == unit.offset() + target->nameBegin;
        }))
      addEntries(*action, unit, *target, end, /*firstOnly=*/false, entries,
                 /*orDefaults=*/true);
  }
}

std::vector<MenuEntry> menuAt(const Engine &engine, const Unit &unit,
                              const SourceOp &op, size_t end, bool exhaustive) {
  std::vector<MenuEntry> entries = entriesFor(engine, unit, op, end);
  // The table has the most useful first.
  constexpr size_t kMaxEntriesForOp = 8;
  size_t enabled = 0;
  llvm::erase_if(entries, [&](const MenuEntry &entry) {
    return !exhaustive && !entry.refusal && ++enabled > kMaxEntriesForOp;
  });
  for (const SourceOp *around = op.parent; around; around = around->parent) {
    bool isLoop = isa<LoopLikeOpInterface>(around->op);
    // A scalar op in a linalg body has no actions, but the linalg op has.
    if (!isLoop && !entries.empty())
      continue;
    bool firstOnly = !entries.empty();
    for (const Action *action : engine.actions())
      if (!firstOnly || action->offeredFromWithin)
        addEntries(*action, unit, *around, end, firstOnly, entries);
  }
  if (exhaustive)
    addRemainingActions(engine, unit, op, end, entries);
  putNearMissesLast(entries);
  return entries;
}

} // namespace mlir::assist
