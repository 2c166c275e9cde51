#include "transforms/document/Document.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/Engine.h"
#include "transforms/document/Menu.h"
#include "transforms/document/Preview.h"
#include "transforms/reading/UnitCache.h"
#include "transforms/recipes/Runner.h"
#include "transforms/recipes/Search.h"
#include "transforms/support/LineDiff.h"
#include "transforms/support/OffsetMap.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/WriteBack.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

Document::Document(Engine &engine, std::string text)
    : engine(engine), contents(std::move(text)),
      units(std::make_unique<UnitCache>(engine.contexts(), contents)) {}

Document::~Document() = default;

void Document::replace(TextRange range, StringRef replacement) {
  contents.replace(range.begin, range.size(), replacement);
  units->update(contents, range, replacement.size());
  lastPreview.reset();
}

llvm::Expected<std::vector<MenuEntry>> Document::menu(size_t offset,
                                                      bool exhaustive) {
  Outline::Place place = units->outline().placeAt(contents, offset);
  if (!place.function && !place.chunk->hasLooseCode)
    return std::vector<MenuEntry>();
  auto unit = units->unitAt(place);
  if (!unit)
    return unit.takeError();
  return menuAt(engine, *unit, unit->opAt(offset), exhaustive);
}

std::vector<MenuEntry> Document::allEntries() {
  std::vector<MenuEntry> entries;
  units->forEachUnit([&](const Unit &unit) {
    for (const SourceOp &op : unit.ops())
      llvm::append_range(entries, entriesFor(engine, unit, op));
  });
  return entries;
}

namespace {
struct Target {
  const Unit &unit;
  const SourceOp &op;
};
} // namespace

/// The innermost op at `offset` that the action works on.
static llvm::Expected<Target> findTarget(UnitCache &units, StringRef text,
                                         size_t offset, const Action &action) {
  auto unit = units.unitAt(units.outline().placeAt(text, offset));
  if (!unit)
    return unit.takeError();
  for (const SourceOp *op = &unit->opAt(offset); op; op = op->parent)
    if (unit->isWritten(*op) && action.worksOn(op->op))
      return Target{*unit, *op};
  return refuse("{0} needs the cursor on {1}", action.id, action.cursor);
}

/// Adds the edits that keep the expectations of `text` on their targets.
static llvm::Error keepTargets(StringRef text,
                               ArrayRef<Expectation> expectations,
                               WrittenBack &written) {
  if (expectations.empty())
    return llvm::Error::success();
  std::string edited = applyEdits(text, written.edits);
  auto renumberings = renumberExpectations(text, expectations, written.edits,
                                           written.targets, edited);
  if (!renumberings || renumberings->empty())
    return renumberings.takeError();
  written.edits = diffAsEdits(text, applyEdits(edited, *renumberings));
  OffsetMap map(*renumberings);
  for (TextRange &range : written.ranges)
    range = map.forward(range);
  return llvm::Error::success();
}

llvm::Expected<Change> Document::transform(size_t offset, StringRef id,
                                           const nlohmann::json &given) {
  auto action = engine.findAction(id);
  if (!action)
    return action.takeError();
  auto options = Options::check((*action)->options, given);
  if (!options)
    return options.takeError();
  auto target = findTarget(*units, contents, offset, **action);
  if (!target)
    return target.takeError();

  Draft draft(target->unit);
  auto plan = (*action)->plan(draft.copyOf(target->op), *options);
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
  std::vector<Expectation> expectations = expectationsIn(contents);
  auto written = writeBack(draft, expectations, located);
  if (!written)
    return written.takeError();
  if (written->edits.empty())
    return refuse("this changes nothing here");
  if (llvm::Error error = keepTargets(contents, expectations, *written))
    return error;
  Change change{std::move(written->edits),
                plan->title,
                *summary,
                {},
                {(*action)->exactness, plan->assumesNoAlias}};
  auto range = written->ranges.begin();
  for (auto &[name, ops] : handles)
    for (size_t i = 0; i < ops.size(); ++i)
      change.handles[name].push_back(*range++);
  return change;
}

llvm::Expected<nlohmann::json>
Document::recipeStep(size_t offset, StringRef id,
                     const nlohmann::json &options) {
  auto action = engine.findAction(id);
  if (!action)
    return action.takeError();
  auto target = findTarget(*units, contents, offset, **action);
  if (!target)
    return target.takeError();
  nlohmann::json step = {
      {"action", id.str()},
      {"at", selectorFor(units->outline(), target->unit, target->op)}};
  if (!options.empty())
    step["options"] = options;
  return step;
}

llvm::Expected<RecipeResult> Document::runRecipe(const nlohmann::json &recipe) {
  return assist::runRecipe(engine, contents, recipe);
}

/// Spares a parse for the hovers over values, types and blanks.
static bool mayBeOnOpName(StringRef text, size_t offset) {
  auto isNamePart = [](char c) {
    return llvm::isAlnum(c) || StringRef("_.\"%@#!^").contains(c);
  };
  while (offset > 0 && isNamePart(text[offset - 1]))
    --offset;
  StringRef word = text.substr(offset).take_while(isNamePart).ltrim('"');
  return word.contains('.') && llvm::isAlpha(word.front());
}

const Preview *Document::preview(size_t offset) {
  Outline::Place place = units->outline().placeAt(contents, offset);
  if (!mayBeOnOpName(contents, offset) ||
      (!place.function && !place.chunk->hasLooseCode))
    return nullptr;
  auto unit = units->unitAt(place);
  if (!unit) {
    llvm::consumeError(unit.takeError());
    return nullptr;
  }
  const SourceOp &op = unit->opAt(offset);
  Token name = lexAt(contents, unit->offset() + op.nameBegin);
  if (!unit->isWritten(op) || offset < name.begin || offset > name.end())
    return nullptr;
  if (!lastPreview || lastPreview->entry.target != name.begin) {
    auto made = makePreview(*this, entriesFor(engine, *unit, op));
    lastPreview = made ? std::make_unique<Preview>(*made) : nullptr;
  }
  return lastPreview.get();
}

} // namespace mlir::assist
