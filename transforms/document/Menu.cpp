#include "transforms/document/Menu.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/actions/Planning.h"
#include "transforms/document/Target.h"
#include "transforms/recipes/Widening.h"
#include "transforms/support/Supervision.h"

namespace mlir::assist {

namespace {
/// What outlasts a plan.
struct Offer {
  std::string title;
  bool dependsOnCursor;
};
} // namespace

static llvm::Expected<Offer> offerOf(const Action &action, const Unit &unit,
                                     const SourceOp &op, Cursor cursor,
                                     const Options &options) {
  size_t span = spanOf(action, unit, op, cursor.end);
  Site site(op.op, &unit, span);
  if (action.respells)
    site.cursor = cursor.offset;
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
  return Offer{plan->title, !plan->subject.empty()};
}

static void addEntries(const Action &action, const Unit &unit,
                       const SourceOp &op, Cursor cursor, bool firstOnly,
                       std::vector<MenuEntry> &entries,
                       bool orDefaults = false) {
  if (!(action.presets || orDefaults) || !action.worksOn(op.op))
    return;
  size_t target = unit.offset() + op.nameBegin;
  size_t span = spanOf(action, unit, op, cursor.end);
  auto makeEntry = [&](std::string title, nlohmann::json options,
                       std::optional<std::string> refusal = std::nullopt) {
    static constexpr StringRef kKinds[] = {"rewrite", "extract", "inline"};
    return MenuEntry{action.id,
                     std::move(title),
                     std::move(options),
                     target,
                     std::move(refusal),
                     span > 1 ? cursor.end : 0,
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
    auto offer = supervise({action.id, llvm::hash_combine(target, index)}, [&] {
      return offerOf(action, unit, op, cursor,
                     llvm::cantFail(Options::check(action.options, preset)));
    });
    if (!offer) {
      miss(preset, offer.takeError());
      continue;
    }
    offered = true;
    if (llvm::none_of(entries, [&](const MenuEntry &entry) {
          return entry.title == offer->title;
        })) {
      entries.push_back(makeEntry(offer->title, preset));
      if (offer->dependsOnCursor)
        entries.back().target = cursor.offset;
    }
    if (firstOnly)
      break;
  }
  // Every op would have several, such as that it is in custom form already.
  if (nearMiss && !offered && (orDefaults || !action.respells))
    entries.push_back(std::move(*nearMiss));
}

static void putNearMissesLast(std::vector<MenuEntry> &entries) {
  std::vector<MenuEntry> nearMisses;
  auto isNearMiss = [](const MenuEntry &entry) { return bool(entry.refusal); };
  llvm::copy_if(entries, std::back_inserter(nearMisses), isNearMiss);
  llvm::erase_if(entries, isNearMiss);
  llvm::append_range(entries, nearMisses);
}

static std::vector<MenuEntry> entriesOfOp(const Engine &engine,
                                          const Unit &unit, const SourceOp &op,
                                          size_t end, bool refactorings) {
  std::vector<MenuEntry> entries;
  for (const Action *action : engine.actions())
    if (action->isRefactoring() == refactorings)
      addEntries(*action, unit, op, {unit.offset() + op.nameBegin, end},
                 /*firstOnly=*/false, entries);
  putNearMissesLast(entries);
  return entries;
}

std::vector<MenuEntry> entriesFor(const Engine &engine, const Unit &unit,
                                  const SourceOp &op, size_t end) {
  return entriesOfOp(engine, unit, op, end, /*refactorings=*/false);
}

std::vector<MenuEntry> refactoringsFor(const Engine &engine, const Unit &unit,
                                       const SourceOp &op) {
  if (!unit.isWritten(op))
    return {};
  return entriesOfOp(engine, unit, op, 0, /*refactorings=*/true);
}

std::vector<MenuEntry> menuInAlias(const Engine &engine, const Unit &unit,
                                   const SourceOp &op, size_t offset) {
  std::vector<MenuEntry> entries;
  for (const Action *action : engine.actions())
    if (action->respells)
      addEntries(*action, unit, op, offset, /*firstOnly=*/false, entries);
  return entries;
}

/// Adds each transformation that has no entry for the innermost op that it
/// works on.
static void addRemainingActions(const Engine &engine, const Unit &unit,
                                const SourceOp &op, Cursor cursor,
                                std::vector<MenuEntry> &entries) {
  for (const Action *action : engine.actions()) {
    const SourceOp *target = targetOf(*action, unit, &op);
    if (target && !action->isRefactoring() &&
        llvm::none_of(entries, [&](const MenuEntry &entry) {
          return entry.action == action->id &&
                 entry.target == unit.offset() + target->nameBegin;
        }))
      addEntries(*action, unit, *target, cursor, /*firstOnly=*/false, entries,
                 /*orDefaults=*/true);
  }
}

std::vector<MenuEntry> menuAt(const Engine &engine, const Unit &unit,
                              Cursor cursor, MenuSize size) {
  const SourceOp &op = unit.opAt(cursor.offset);
  bool exhaustive = size == MenuSize::Exhaustive;
  std::vector<MenuEntry> entries = entriesFor(engine, unit, op, cursor.end);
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
      if (!action->isRefactoring() && (!firstOnly || action->offeredFromWithin))
        addEntries(*action, unit, *around, cursor, firstOnly, entries);
  }
  if (exhaustive)
    addRemainingActions(engine, unit, op, cursor, entries);
  for (const Action *action : engine.actions())
    if (size != MenuSize::Transformations && action->isRefactoring())
      if (const SourceOp *target = targetOf(*action, unit, &op))
        addEntries(*action, unit, *target, cursor, /*firstOnly=*/false, entries,
                   /*orDefaults=*/exhaustive);
  putNearMissesLast(entries);
  return entries;
}

} // namespace mlir::assist
