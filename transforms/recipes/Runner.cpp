#include "transforms/recipes/Runner.h"
#include "transforms/actions/Engine.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/recipes/MarkedText.h"
#include "transforms/recipes/Respell.h"
#include "transforms/recipes/Search.h"
#include "transforms/recipes/UnitRewrite.h"
#include "transforms/recipes/Widening.h"
#include "transforms/support/LineDiff.h"
#include <chrono>

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

using Marks = std::vector<MarkedText::MarkId>;

/// What there is to know of a step while the recipe runs.
struct StepState {
  StepReport report;
  std::map<std::string, Marks> handles;
  /// The ops that `line` and `name` mean, and what hid others from them.
  Marks originals;
  std::vector<Search::Unreadable> unreadable;
  /// The matches of an action that respells, until their turn.
  Marks toRespell;
  bool hasMatched = false;
  /// The most that any unit has had since the last search began.
  unsigned recentRounds = 0;
};

class Runner {
public:
  Runner(ContextPool &pool, StringRef original, ArrayRef<Step> steps)
      : pool(pool), original(original), lines(original), marked(original),
        steps(steps), states(steps.size()) {}

  Expected<RecipeResult> run();

private:
  const Step &step() const { return steps[index]; }
  StepState &state() { return states[index]; }
  size_t lineOf(size_t offset) const;
  Error fail(StepReport::Note note);
  Error skipOrFail(StepReport::Note note);

  void markOriginals();
  Error runStep();
  Expected<Search::Offsets> locate(const Marks &marks, const Twine &what);
  Error prepare(Search &search);
  Error rewrite(const Unit &unit, ArrayRef<const SourceOp *> matches);
  Error rewriteMatches(Search &search);
  Error rewriteChunksOrUnits(Search &search);
  Error rewriteTogether(std::vector<Widening> matches);
  Expected<bool> respellOne(MarkedText::MarkId match);
  Error respellMatches();
  Error reportUnreadable(const Search &search);
  Error reportNoMatch(const Search &search);

  ContextPool &pool;
  StringRef original;
  /// Made only to word an error.
  std::optional<SyntaxTree> originalTree;
  LineIndex lines;
  MarkedText marked;
  ArrayRef<Step> steps;
  std::vector<StepState> states;
  size_t index = 0;
  Guarantee guarantee;
};

size_t Runner::lineOf(size_t offset) const {
  return lines.lineAt(marked.originalOffset(offset)) + 1;
}

Error Runner::fail(StepReport::Note note) {
  state().report.refused.push_back(note);
  return note.line ? refuse("line {0}: {1}", *note.line, note.text)
                   : refuse("{0}", note.text);
}

Error Runner::skipOrFail(StepReport::Note note) {
  if (!step().optional)
    return fail(std::move(note));
  state().report.refused.push_back(std::move(note));
  return Error::success();
}

void Runner::markOriginals() {
  for (auto [step, state] : llvm::zip(steps, states)) {
    const Selector &at = step.at;
    if (step.recipeStart != index || !at.meansOriginalText())
      continue;
    Selector selector{.symbol = at.symbol,
                      .name = at.name,
                      .line = at.line,
                      .chunk = at.chunk};
    Search search(pool, marked.text(), marked.tree(), selector, nullptr);
    llvm::cantFail(search.run([&](const Unit &unit, auto matches) {
      for (const SourceOp *op : matches)
        state.originals.push_back(marked.add(offsetOf(unit, *op)));
      return Error::success();
    }));
    state.unreadable = std::move(search.unreadable);
  }
  llvm::cantFail(marked.commit());
}

/// An op that its own step consumed does not make a handle dead.
Expected<Search::Offsets> Runner::locate(const Marks &marks,
                                         const Twine &what) {
  const std::vector<std::string> &kinds = step().at.ops;
  Search::Offsets offsets;
  for (MarkedText::MarkId id : marks) {
    const auto &ending = marked[id].ending;
    if (!ending)
      offsets.push_back(marked[id].offset);
    else if (ending->step != index &&
             (&marks != &state().originals || kinds.empty() ||
              llvm::is_contained(kinds, ending->opName)))
      return fail(
          {std::nullopt,
           llvm::formatv("{0} is dead: step {1} ({2}) removed {3}, and no op "
                         "took its place",
                         what.str(), ending->step + 1, steps[ending->step].id(),
                         ending->description)});
  }
  llvm::sort(offsets);
  return offsets;
}

Error Runner::prepare(Search &search) {
  const Selector &at = step().at;
  auto locateHandle = [&](const HandleName &handle) {
    return locate(states[handle.step].handles[handle.member],
                  "the handle " + quote(handle.spelling));
  };
  if (at.handle)
    return locateHandle(*at.handle).moveInto(search.among);
  if (at.within)
    if (Error error = locateHandle(*at.within).moveInto(search.within))
      return error;
  if (at.meansOriginalText())
    return locate(state().originals, "the op at " + step().spelling)
        .moveInto(search.among);
  return Error::success();
}

Error Runner::rewrite(const Unit &unit, ArrayRef<const SourceOp *> matches) {
  state().hasMatched = true;
  StepReport &report = state().report;
  if (!step().action) {
    for (const SourceOp *op : matches) {
      size_t offset = offsetOf(unit, *op);
      state().handles[""].push_back(marked.add(offset));
      report.applied.push_back({lineOf(offset), "Select " + describe(op->op)});
    }
    return Error::success();
  }

  if (step().action->respells) {
    for (const SourceOp *op : matches)
      state().toRespell.push_back(marked.add(offsetOf(unit, *op)));
    return Error::success();
  }

  TextRange range = unit.range();
  Marks marks;
  SmallVector<const SourceOp *> follow;
  for (MarkedText::MarkId id : marked.marksIn(range)) {
    // An op's first byte may also be where the op before it ends.
    const SourceOp &op = unit.opAt(marked[id].offset + 1);
    // The code between the functions of a group is not read, and stays.
    if (!unit.isWritten(op))
      continue;
    marks.push_back(id);
    follow.push_back(&op);
  }
  Expected<UnitRewrite> result =
      rewriteUnit(unit, step(), matches, follow, marked.expectations());
  if (!result)
    return result.takeError();

  bool changed = !result->edits.empty();
  state().recentRounds = std::max(state().recentRounds, result->rounds);
  // The next round looks at a unit that changed again.
  if (!changed || !step().repeat)
    for (auto &[op, reason] : result->refused)
      if (Error error = skipOrFail({lineOf(offsetOf(unit, *op)), reason}))
        return error;
  if (changed) {
    guarantee.include(result->guarantee);
    if (result->guarantee.assumesNoAlias)
      report.assumption = kNoAliasAssumption;
    for (auto &[op, summary] : result->applied)
      report.applied.push_back({lineOf(offsetOf(unit, *op)), summary});
  }

  for (auto [id, op, offset] : llvm::zip(marks, follow, result->followed)) {
    if (offset)
      marked.move(id, *offset);
    else
      marked.end(id, {index, writtenName(op->op).str(), describe(op->op)});
  }
  if (!step().as.empty())
    for (const auto &[name, offsets] : result->handles)
      for (size_t offset : offsets)
        state().handles[name].push_back(marked.add(offset));
  marked.stage(range, result->edits, result->targets);
  return Error::success();
}

Error Runner::rewriteMatches(Search &search) {
  const Action *action = step().action;
  if (action && action->takesChunk)
    return rewriteChunksOrUnits(search);
  if (!action || !action->reach)
    return search.run(
        [&](const Unit &unit, auto matches) { return rewrite(unit, matches); });

  std::map<size_t, std::vector<Widening>> byChunk;
  llvm::cantFail(search.run([&](const Unit &unit, auto matches) {
    for (const SourceOp *op : matches)
      byChunk[unit.place().chunk->index].emplace_back(*action, unit, *op);
    return Error::success();
  }));
  for (auto &[chunk, matches] : byChunk)
    if (Error error = rewriteTogether(std::move(matches)))
      return error;
  return Error::success();
}

/// If a match takes all of its chunk, that one run does for the chunk's others.
Error Runner::rewriteChunksOrUnits(Search &search) {
  Search scout(pool, marked.text(), marked.tree(), step().at, step().action);
  scout.among = search.among;
  scout.within = search.within;
  scout.only = search.only;
  std::map<size_t, std::optional<Widening>> chunks;
  llvm::cantFail(scout.run([&](const Unit &unit, auto matches) {
    size_t chunk = unit.place().chunk->index;
    for (const SourceOp *op : matches) {
      if (chunks.contains(chunk) || !step().action->worksOn(op->op) ||
          !step().action->takesChunk({op->op, &unit}, step().options))
        continue;
      std::optional<Widening> &whole = chunks[chunk];
      whole.emplace(unit, *op);
      if (llvm::errorToBool(whole->parse(pool, marked.text())))
        whole.reset();
    }
    return Error::success();
  }));
  return search.run([&](const Unit &unit, auto matches) -> Error {
    std::optional<Widening> &whole = chunks[unit.place().chunk->index];
    if (!whole)
      return rewrite(unit, matches);
    std::unique_ptr<Unit> all = std::move(whole->unit);
    return all ? rewrite(*all, whole->ops) : Error::success();
  });
}

/// Matches may reach the same function, so those of a chunk share one group.
Error Runner::rewriteTogether(std::vector<Widening> matches) {
  state().hasMatched = true;
  Widening all(matches);
  if (!llvm::errorToBool(all.parse(pool, marked.text())))
    return rewrite(*all.unit, all.ops);

  std::vector<Widening> readable;
  for (Widening &match : matches) {
    if (Error error = match.parse(pool, marked.text())) {
      if (Error failure =
              skipOrFail({lineOf(match.offset()), toString(std::move(error))}))
        return failure;
      continue;
    }
    match.unit.reset();
    readable.push_back(std::move(match));
  }
  if (readable.empty())
    return Error::success();
  Widening rest(readable);
  if (Error error = rest.parse(pool, marked.text()))
    return skipOrFail({std::nullopt, toString(std::move(error))});
  return rewrite(*rest.unit, rest.ops);
}

/// Gives whether the text changed.
Expected<bool> Runner::respellOne(MarkedText::MarkId match) {
  size_t offset = marked[match].offset, line = lineOf(offset);
  auto unit = Unit::parse(pool, marked.text(), marked.tree().placeAt(offset));
  if (!unit)
    return unit.takeError();
  // An op's first byte may also be where the op before it ends.
  const SourceOp &op = (*unit)->opAt(offset + 1);
  const Action &action = *step().action;
  if (!action.worksOn(op.op))
    return refuse("{0} works on {1}, not on this {2}", action.id, action.cursor,
                  writtenName(op.op));
  Site site(op.op, unit->get());
  if (!step().on.empty() && !(site.cursor = findSubject(**unit, op, step().on)))
    return false;
  Expected<Respelled> made = respell(action, site, step().options);
  if (!made)
    return made.takeError();
  state().report.applied.push_back({line, made->title + ": " + made->summary});
  for (const std::string &handle : action.handles)
    state().handles[handle].push_back(match);
  marked.stage((*unit)->place().chunk->range, made->edits, {});
  if (Error error = marked.commit().takeError())
    return error;
  return true;
}

/// Their edits may overlap, so each match sees the text that the last one left.
Error Runner::respellMatches() {
  StepReport &report = state().report;
  for (MarkedText::MarkId match : state().toRespell) {
    Expected<bool> changed = respellOne(match);
    for (unsigned rounds = 1;
         step().repeat && changed && *changed && rounds < kMaxRounds; ++rounds)
      changed = respellOne(match);
    if (changed)
      continue;
    Failure failure = Failure::take(changed.takeError());
    if (failure.kind != Failure::Kind::Refused)
      return llvm::make_error<Failure>(failure);
    // With `on`, the first match has done the work of the rest.
    if (step().on.empty() || report.applied.empty())
      if (Error error =
              skipOrFail({lineOf(marked[match].offset), failure.reason}))
        return error;
  }
  if (report.applied.empty() && report.refused.empty())
    return skipOrFail({std::nullopt, "no op that matches " + step().spelling +
                                         " has " + quote(step().on)});
  return Error::success();
}

Error Runner::reportUnreadable(const Search &search) {
  std::vector<Search::Unreadable> all = std::move(state().unreadable);
  for (Search::Unreadable code : search.unreadable) {
    // The message has a line number, which must be the user's.
    size_t offset = marked.originalOffset(code.offset);
    if (marked.text() != original) {
      if (!originalTree)
        originalTree.emplace(original);
      if (Error error =
              Unit::parse(pool, original, originalTree->placeAt(offset))
                  .takeError())
        code.reason = toString(std::move(error));
    }
    all.push_back(std::move(code));
  }
  // A function's error is also its chunk's.
  std::set<std::string> reported;
  for (const Search::Unreadable &code : all) {
    if (code.mayMatch && !step().optional)
      return fail({std::nullopt, code.reason});
    if (reported.insert(code.reason).second)
      state().report.unparsed.push_back(code.reason);
  }
  return Error::success();
}

Error Runner::reportNoMatch(const Search &search) {
  const Selector &at = step().at;
  if (at.handle || (search.within && search.within->empty()))
    return Error::success();
  std::string kind = at.ops.empty() && step().action
                         ? " that " + step().action->id + " works on"
                         : "";
  std::string reason =
      "no op" + kind + " matches " + step().spelling + search.suggestion();
  if (!step().optional && !state().report.unparsed.empty())
    reason += "; " + state().report.unparsed.front();
  return skipOrFail({std::nullopt, reason});
}

Error Runner::runStep() {
  size_t sizeLimit = marked.text().size() * kMaxGrowthFactor + kMaxGrowthBytes;
  std::optional<std::vector<TextRange>> changed;
  for (unsigned rounds = 0;;) {
    Search search(pool, marked.text(), marked.tree(), step().at, step().action);
    // `nth` counts through the units that have settled too.
    if (!step().at.nth)
      search.only = changed;
    if (Error error = prepare(search))
      return error;
    if (Error error = rewriteMatches(search))
      return error;
    if (rounds == 0)
      if (Error error = reportUnreadable(search))
        return error;
    if (!state().hasMatched)
      return reportNoMatch(search);

    if (Error error = marked.commit().moveInto(changed))
      return error;
    if (!state().toRespell.empty())
      return respellMatches();
    if (!step().repeat || changed->empty())
      break;
    rounds += std::exchange(state().recentRounds, 0);
    if (rounds >= kMaxRounds || marked.text().size() > sizeLimit)
      return fail(
          {std::nullopt,
           llvm::formatv("\"repeat\" is still changing the code after "
                         "{0}, and has reached its limit of {1}",
                         counted(rounds, "round"),
                         rounds >= kMaxRounds ? counted(kMaxRounds, "round")
                                              : counted(sizeLimit, "byte"))});
  }
  for (auto &[name, marks] : state().handles)
    llvm::erase_if(marks, [&](auto id) { return marked[id].ending; });
  return Error::success();
}

Expected<RecipeResult> Runner::run() {
  using Clock = std::chrono::steady_clock;
  RecipeResult result;
  for (; index < steps.size(); ++index) {
    Clock::time_point start = Clock::now();
    if (step().recipeStart == index)
      markOriginals();
    Error error = runStep();
    StepReport &report = result.steps.emplace_back(std::move(state().report));
    report.action = step().id();
    report.milliseconds =
        std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    if (!error)
      continue;
    Failure failure = Failure::take(std::move(error));
    failure.reason = llvm::formatv("step {0} ({1}): {2}", index + 1,
                                   step().id(), failure.reason);
    if (failure.kind != Failure::Kind::Refused)
      return llvm::make_error<Failure>(failure);
    result.refusal = failure.reason;
    return result;
  }
  result.edits = diffAsEdits(original, marked.text());
  result.guarantee = guarantee;
  return result;
}

} // namespace

Expected<RecipeResult> runRecipe(Engine &engine, StringRef text,
                                 const nlohmann::json &recipe) {
  Expected<std::vector<Step>> steps = parseRecipe(engine, recipe);
  if (!steps)
    return steps.takeError();
  return Runner(engine.contexts(), text, *steps).run();
}

} // namespace mlir::assist
