#include "transforms/Document.h"
#include "transforms/Engine.h"
#include "transforms/Menu.h"
#include "transforms/actions/Action.h"
#include "transforms/source/UnitCache.h"
#include "transforms/source/WriteBack.h"

namespace mlir::assist {

Document::Document(Engine &engine, std::string text)
    : engine(engine), contents(std::move(text)),
      units(std::make_unique<UnitCache>(engine.contexts(), contents)) {}

Document::~Document() = default;

void Document::replace(TextRange range, StringRef replacement) {
  contents.replace(range.begin, range.size(), replacement);
  units->update(contents, range, replacement.size());
}

llvm::Expected<std::vector<MenuEntry>> Document::menu(size_t offset) {
  Outline::Place place = units->outline().placeAt(contents, offset);
  if (!place.function && !place.chunk->hasLooseCode)
    return std::vector<MenuEntry>();
  auto unit = units->unitAt(place);
  if (!unit)
    return unit.takeError();
  return menuAt(engine, *unit, unit->opAt(offset));
}

std::vector<MenuEntry> Document::allEntries() {
  std::vector<MenuEntry> entries;
  units->forEachUnit([&](const Unit &unit) {
    for (const SourceOp &op : unit.ops())
      llvm::append_range(entries, entriesFor(engine, unit, op));
  });
  return entries;
}

llvm::Expected<Change> Document::transform(size_t offset, StringRef id,
                                           const nlohmann::json &given) {
  auto action = engine.findAction(id);
  if (!action)
    return action.takeError();
  auto options = Options::check((*action)->options, given);
  if (!options)
    return options.takeError();
  auto unit = units->unitAt(units->outline().placeAt(contents, offset));
  if (!unit)
    return unit.takeError();
  const SourceOp *target = &unit->opAt(offset);
  while (target &&
         (!unit->isWritten(*target) || !(*action)->worksOn(target->op)))
    target = target->parent;
  if (!target)
    return refuse("{0} needs the cursor on {1}", id, (*action)->cursor);

  Draft draft(*unit);
  auto plan = (*action)->plan(draft.copyOf(*target), *options);
  if (!plan)
    return plan.takeError();
  Rewriter rewriter(draft.root()->getContext());
  auto summary = plan->rewrite(rewriter);
  if (!summary)
    return summary.takeError();
  Handles handles = rewriter.finish();

  SmallVector<Operation *> located;
  for (auto &[name, ops] : handles)
    llvm::append_range(located, ops);
  auto written = writeBack(draft, located);
  if (!written)
    return written.takeError();
  if (written->edits.empty())
    return refuse("this changes nothing here");
  Change change{std::move(written->edits), plan->title, *summary, {}};
  auto range = written->ranges.begin();
  for (auto &[name, ops] : handles)
    for (size_t i = 0; i < ops.size(); ++i)
      change.handles[name].push_back(*range++);
  return change;
}

} // namespace mlir::assist
