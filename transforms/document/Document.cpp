#include "transforms/document/Document.h"
#include "transforms/actions/Engine.h"
#include "transforms/actions/Planning.h"
#include "transforms/actions/Scope.h"
#include "transforms/document/Menu.h"
#include "transforms/document/Preview.h"
#include "transforms/document/Target.h"
#include "transforms/reading/UnitCache.h"
#include "transforms/recipes/Respell.h"
#include "transforms/recipes/Runner.h"
#include "transforms/recipes/Search.h"
#include "transforms/recipes/Widening.h"
#include "transforms/recipes/Workbench.h"
#include "transforms/support/LineDiff.h"
#include "transforms/support/OffsetMap.h"
#include "transforms/support/Supervision.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/syntax/RunLines.h"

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

/// A selection may open with blanks and comments.
static size_t startOf(Cursor cursor, StringRef text) {
  if (cursor.end <= cursor.offset)
    return cursor.offset;
  Token token = lexCodeAt(text, lineStart(text, cursor.offset));
  while (token && token.end() <= cursor.offset)
    token = lexCodeAt(text, token.end());
  return token && token.begin < cursor.end
             ? std::max(cursor.offset, token.begin)
             : cursor.offset;
}

namespace {
struct Target {
  const Unit *unit;
  const SourceOp *op;
  size_t span = 1;

  Site siteAt(size_t offset) const {
    Site site(op->op, unit, span);
    site.cursor = offset;
    return site;
  }
};
} // namespace

/// For a cursor in an alias's definition: the chunk's first op that can be
/// read.
static llvm::Expected<Target> firstOpOfChunk(UnitCache &units, size_t offset) {
  SyntaxTree::Place place = units.tree().placeAt(offset);
  for (const SyntaxNode *function : place.chunk->functions) {
    auto unit = units.unitAt({place.tree, place.chunk, function});
    if (unit)
      return Target{&*unit, &unit->root()};
    llvm::consumeError(unit.takeError());
  }
  auto unit = units.unitAt({place.tree, place.chunk, nullptr});
  if (!unit)
    return unit.takeError();
  if (unit->ops().size() < 2)
    return refuse("this chunk has no op");
  return Target{&*unit, &unit->ops()[1]};
}

/// Outside any function, an action that can take the chunk does so, by way of
/// its first function. This is where that starts. A chunk without code, as of
/// RUN lines, stands for the next one.
static std::optional<size_t> functionForChunk(const SyntaxTree &tree,
                                              size_t offset) {
  SyntaxTree::Place place = tree.placeAt(offset);
  if (place.function)
    return std::nullopt;
  for (const SyntaxChunk &chunk :
       llvm::drop_begin(tree.chunks(), place.chunk->index)) {
    if (!chunk.functions.empty())
      return chunk.functions.front()->name().begin;
    if (lexCodeAt(chunk.text(), 0))
      break;
  }
  return std::nullopt;
}

/// The RUN line at `offset` is asked before the whole text.
static std::string proposalFor(const OptionSpec &option, StringRef text,
                               size_t offset) {
  for (const RunCommand &command : runCommandsIn(text))
    if (size_t begin = lineStart(text, command.line.begin);
        begin <= offset && offset <= command.line.end)
      if (std::string value =
              option.proposal(text.slice(begin, command.line.end));
          !value.empty())
        return value;
  return option.proposal(text);
}

/// Adds the options that the text and the cursor imply, and moves the cursor to
/// match.
static nlohmann::json withImpliedOptions(const Action &action,
                                         const SyntaxTree &tree, Cursor &cursor,
                                         nlohmann::json options) {
  if (!options.is_null() && !options.is_object())
    return options;
  for (const OptionSpec &option : action.options)
    if (option.proposal && !options.contains(option.name))
      if (std::string value = proposalFor(option, tree.text(), cursor.offset);
          !value.empty())
        options[option.name] = value;
  if (!action.takesChunk ||
      (options.contains(kScope) && options[kScope] == kFunctionScope))
    return options;
  if (auto function = functionForChunk(tree, startOf(cursor, tree.text()))) {
    cursor = *function;
    options[kScope] = kModuleScope;
  }
  return options;
}

static llvm::Expected<std::vector<MenuEntry>> entriesAt(const Engine &engine,
                                                        UnitCache &units,
                                                        Cursor cursor,
                                                        MenuSize size) {
  size_t offset = startOf(cursor, units.tree().text());
  SyntaxTree::Place place = units.tree().placeAt(offset);
  const SyntaxNode &node = units.tree().nodeAt(offset);
  bool isAsked = size != MenuSize::Transformations;
  if (isAsked && node.kind == SyntaxNode::Alias) {
    auto first = llvm::expectedToOptional(firstOpOfChunk(units, offset));
    return first ? menuInAlias(engine, *first->unit, *first->op, offset)
                 : std::vector<MenuEntry>();
  }
  // A global has no transformation that is worth parsing its chunk for.
  if (!place.function && !place.chunk->hasLooseCode &&
      !(isAsked && node.kind == SyntaxNode::Op && !node.isModule))
    return std::vector<MenuEntry>();
  auto unit = units.unitAt(place);
  if (!unit)
    return unit.takeError();
  return menuAt(engine, *unit, {offset, cursor.end}, size);
}

llvm::Expected<std::vector<MenuEntry>> Document::menu(Cursor cursor,
                                                      MenuSize size) {
  auto entries = entriesAt(engine, *units, cursor, size);
  if (!entries || size != MenuSize::Exhaustive)
    return entries;
  const SyntaxTree &tree = units->tree();
  if (auto function = functionForChunk(tree, startOf(cursor, contents)))
    if (auto inner = llvm::expectedToOptional(
            entriesAt(engine, *units, *function, size)))
      llvm::copy_if(
          *inner, std::back_inserter(*entries), [&](const MenuEntry &entry) {
            return cantFail(engine.findAction(entry.action))->takesChunk;
          });
  for (MenuEntry &entry : *entries) {
    const Action &action = *cantFail(engine.findAction(entry.action));
    Cursor moved = cursor;
    nlohmann::json options =
        withImpliedOptions(action, tree, moved, entry.options);
    if (options == std::exchange(entry.options, options))
      continue;
    // The title has named the default options.
    entry.title = action.title;
  }
  return entries;
}

std::vector<MenuEntry> Document::allEntries(bool withRefactorings) {
  std::vector<MenuEntry> entries;
  units->forEachUnit([&](const Unit &unit) {
    for (const SourceOp &op : unit.ops()) {
      llvm::append_range(entries, entriesFor(engine, unit, op));
      if (withRefactorings)
        llvm::append_range(entries, refactoringsFor(engine, unit, op));
    }
  });
  return entries;
}

static llvm::Expected<Target> findTarget(UnitCache &units, StringRef text,
                                         Cursor cursor, const Action &action) {
  size_t offset = startOf(cursor, text);
  if (action.respells && units.tree().nodeAt(offset).kind == SyntaxNode::Alias)
    return firstOpOfChunk(units, offset);
  auto unit = units.unitAt(units.tree().placeAt(offset));
  if (!unit)
    return unit.takeError();
  if (const SourceOp *op = targetOf(action, *unit, &unit->opAt(offset)))
    return Target{&*unit, op, spanOf(action, *unit, *op, cursor.end)};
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

static llvm::Expected<Change> respellAt(const Target &target, size_t offset,
                                        const Action &action,
                                        const Options &options) {
  llvm::Expected<Respelled> made =
      respell(action, target.siteAt(offset), options);
  if (!made)
    return made.takeError();
  OffsetMap map(made->edits);
  size_t start = target.unit->offset();
  WrittenBack written{std::move(made->edits),
                      {{map.forward(start + target.op->range.begin),
                        map.forward(start + target.op->range.end)}},
                      {}};
  StringRef text = target.unit->document();
  if (llvm::Error error = keepTargets(text, expectationsIn(text), written))
    return error;
  Change change{std::move(written.edits), made->title, made->summary, {}, {}};
  for (const std::string &handle : action.handles)
    change.handles[handle] = written.ranges;
  return change;
}

static llvm::Expected<Change>
rewriteAt(const Target &target, const Action &action, const Options &options) {
  StringRef text = target.unit->document();
  Workbench bench(*target.unit, target.op);
  auto applied = bench.apply(action, options, /*target=*/0, target.span);
  if (!applied)
    return applied.takeError();
  std::vector<Expectation> expectations = expectationsIn(text);
  auto written = bench.writeBack(
      expectations, llvm::to_vector(llvm::make_second_range(applied->handles)));
  if (!written)
    return written.takeError();
  if (written->edits.empty())
    return refuse("this changes nothing here");
  if (llvm::Error error = keepTargets(text, expectations, *written))
    return error;
  Change change{std::move(written->edits),
                applied->title,
                applied->summary,
                {},
                applied->guarantee};
  for (auto [handle, range] : llvm::zip(applied->handles, written->ranges))
    change.handles[handle.first].push_back(range);
  return change;
}

llvm::Expected<Change> Document::transform(Cursor cursor, StringRef id,
                                           const nlohmann::json &given) {
  auto action = engine.findAction(id);
  if (!action)
    return action.takeError();
  auto options = Options::check(
      (*action)->options,
      withImpliedOptions(**action, units->tree(), cursor, given));
  if (!options)
    return options.takeError();
  auto target = findTarget(*units, contents, cursor, **action);
  if (!target)
    return target.takeError();

  if ((*action)->respells)
    return respellAt(*target, startOf(cursor, contents), **action, *options);

  std::optional<Widening> group;
  if ((*action)->reach) {
    group.emplace(**action, *target->unit, *target->op);
    if (llvm::Error error = group->parse(engine.contexts(), contents))
      return error;
    *target = {group->unit.get(), group->ops.front(), target->span};
  }

  if (!(*action)->takesChunk || !target->unit->place().function ||
      !(*action)->takesChunk({target->op->op, target->unit}, *options))
    return rewriteAt(*target, **action, *options);

  Widening chunk(*target->unit, *target->op);
  llvm::Error unreadable = chunk.parse(engine.contexts(), contents);
  if (!unreadable)
    return rewriteAt({chunk.unit.get(), &chunk.unit->root()}, **action,
                     *options);
  std::string why = toString(std::move(unreadable));
  llvm::Expected<Change> change = rewriteAt(*target, **action, *options);
  if (change)
    return change;
  Failure failure = Failure::take(change.takeError());
  failure.reason += "; only the function was read, since " + why;
  return llvm::make_error<Failure>(failure);
}

llvm::Expected<Change> Document::tryEntry(const MenuEntry &entry) {
  Task task{entry.action, llvm::hash_combine(entry.target, entry.title)};
  return supervise(task, [&] {
    return transform({entry.target, entry.end}, entry.action, entry.options);
  });
}

llvm::Expected<nlohmann::json>
Document::recipeStep(Cursor cursor, StringRef id, const nlohmann::json &given) {
  auto action = engine.findAction(id);
  if (!action)
    return action.takeError();
  nlohmann::json options =
      withImpliedOptions(**action, units->tree(), cursor, given);
  auto target = findTarget(*units, contents, cursor, **action);
  if (!target)
    return target.takeError();
  nlohmann::json step = {
      {"action", id.str()},
      {"at", selectorFor(units->tree(), *target->unit, *target->op)}};
  if (target->span > 1)
    step["span"] = target->span;
  if ((*action)->respells) {
    auto checked = Options::check((*action)->options, options);
    if (!checked)
      return checked.takeError();
    auto plan =
        makePlan(**action, target->siteAt(startOf(cursor, contents)), *checked);
    if (!plan)
      return plan.takeError();
    if (!plan->subject.empty())
      step["on"] = plan->subject;
  }
  if (!options.empty())
    step["options"] = options;
  return step;
}

llvm::Expected<RecipeResult> Document::runRecipe(const nlohmann::json &recipe) {
  return assist::runRecipe(engine, contents, recipe);
}

const Preview *Document::preview(size_t offset) {
  SyntaxTree::Place place = units->tree().placeAt(offset);
  Token name = units->tree().nodeAt(offset).name();
  if (!name.text.contains('.') || offset < name.begin || offset > name.end() ||
      (!place.function && !place.chunk->hasLooseCode))
    return nullptr;
  auto unit = units->unitAt(place);
  if (!unit) {
    llvm::consumeError(unit.takeError());
    return nullptr;
  }
  const SourceOp &op = unit->opAt(offset);
  if (!unit->isWritten(op) || unit->offset() + op.nameBegin != name.begin)
    return nullptr;
  if (!lastPreview || lastPreview->entry.target != name.begin) {
    auto made =
        makePreview(engine, contents, entriesFor(engine, *unit, op),
                    [&](const MenuEntry &entry) { return tryEntry(entry); });
    lastPreview = made ? std::make_unique<Preview>(*made) : nullptr;
  }
  return lastPreview.get();
}

} // namespace mlir::assist
