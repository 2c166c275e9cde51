#include "transforms/recipes/UnitRewrite.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/recipes/Tracker.h"
#include "transforms/writeback/WriteBack.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

/// The reason, if `error` is a refusal.
Expected<std::string> refusalIn(Error error) {
  Failure failure = Failure::take(std::move(error));
  if (failure.kind != Failure::Kind::Refused)
    return llvm::make_error<Failure>(failure);
  return failure.reason;
}

/// By round and match.
using Refusals = std::map<std::pair<unsigned, size_t>, std::string>;

/// One draft's way through the matches.
class Attempt {
public:
  Attempt(const Unit &unit, const Step &step,
          ArrayRef<const SourceOp *> matches, ArrayRef<const SourceOp *> follow,
          Refusals &spoilers)
      : step(step), spoilers(spoilers), matches(matches),
        followCount(follow.size()), draft(unit), tracker(draft.root()),
        rewriter(draft.root()->getContext(), &tracker) {
    for (ArrayRef<const SourceOp *> ops : {matches, follow})
      for (const SourceOp *op : ops)
        tracker.follow(draft.copyOf(*op));
  }

  Error run();
  Error writeBack(ArrayRef<Expectation> expectations);

  UnitRewrite result;
  /// Whether a rewrite gave up half way. It is then added to `spoilers`.
  bool isSpoilt = false;

private:
  Error runRound();
  Error apply(size_t index);

  const Step &step;
  Refusals &spoilers;
  ArrayRef<const SourceOp *> matches;
  size_t followCount;
  Draft draft;
  /// Its slots are the matches, the ops to follow, then the step's own work.
  Tracker tracker;
  Tracker::Slot firstOfRound = 0;
  Rewriter rewriter;
  std::vector<std::pair<std::string, Tracker::Slot>> handles;
};

Error Attempt::apply(size_t index) {
  const Action &action = *step.action;
  Operation *op = tracker.opOf(index);
  // An earlier match has consumed it, or has made it part of its result.
  if (!op || tracker.isFollowedFrom(firstOfRound, op))
    return Error::success();
  // Its successor may be of another kind.
  if (!step.at.ops.empty() && !llvm::is_contained(step.at.ops, writtenName(op)))
    return Error::success();
  if (!action.worksOn(op))
    return refuse("{0} works on {1}, not on this {2}", action.id, action.cursor,
                  writtenName(op));
  Expected<Plan> plan = action.plan(op, step.options);
  if (!plan)
    return plan.takeError();

  tracker.follow(op);
  Expected<std::string> summary = plan->rewrite(rewriter);
  if (!summary) {
    isSpoilt = true;
    return summary.takeError();
  }
  for (const auto &[name, ops] : rewriter.finish())
    for (Operation *returned : ops)
      handles.emplace_back(name, tracker.follow(returned));
  result.applied.emplace_back(matches[index], plan->title + ": " + *summary);
  result.guarantee.include({action.exactness, plan->assumesNoAlias});
  return Error::success();
}

Error Attempt::runRound() {
  firstOfRound = tracker.size();
  for (size_t index = 0; index < matches.size(); ++index) {
    std::pair turn(result.rounds, index);
    auto known = spoilers.find(turn);
    Error error =
        known == spoilers.end() ? apply(index) : refuse("{0}", known->second);
    if (!error)
      continue;
    Expected<std::string> reason = refusalIn(std::move(error));
    if (!reason)
      return reason.takeError();
    if (result.rounds == 0)
      result.refused.emplace_back(matches[index], *reason);
    if (isSpoilt)
      spoilers[turn] = *reason;
    if (isSpoilt || !step.optional)
      break;
  }
  return Error::success();
}

size_t countOps(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

Error Attempt::run() {
  // Whether a match still meets these keys is for the next search to say.
  if (!step.repeat || step.at.nth || step.at.innermost || step.at.within) {
    Error error = runRound();
    ++result.rounds;
    return error;
  }
  // Only the text shows for sure that nothing changes, or that too much does.
  constexpr unsigned kRoundsPerDraft = 20;
  size_t mostOps = 2 * countOps(draft.root());
  while (result.rounds < kRoundsPerDraft && countOps(draft.root()) <= mostOps) {
    OperationFingerPrint before(draft.root());
    size_t applied = result.applied.size();
    if (Error error = runRound())
      return error;
    if (isSpoilt)
      break;
    if (result.rounds > 0 && before == OperationFingerPrint(draft.root()))
      result.applied.resize(applied);
    if (result.applied.size() == applied)
      break;
    ++result.rounds;
  }
  return Error::success();
}

Error Attempt::writeBack(ArrayRef<Expectation> expectations) {
  std::vector<Operation *> locate;
  for (size_t i = 0; i < followCount; ++i)
    locate.push_back(tracker.opOf(matches.size() + i));
  for (const auto &[name, slot] : handles)
    locate.push_back(tracker.opOf(slot));
  Expected<WrittenBack> written =
      assist::writeBack(draft, expectations, locate);
  if (!written)
    return written.takeError();

  result.edits = std::move(written->edits);
  result.targets = std::move(written->targets);
  ArrayRef<TextRange> ranges = written->ranges;
  for (TextRange range : ranges.take_front(followCount))
    result.followed.push_back(range.empty() ? std::nullopt
                                            : std::optional(range.begin));
  for (auto [handle, range] :
       llvm::zip(handles, ranges.drop_front(followCount)))
    if (!range.empty())
      result.handles[handle.first].push_back(range.begin);
  return Error::success();
}

} // namespace

Expected<UnitRewrite> rewriteUnit(const Unit &unit, const Step &step,
                                  ArrayRef<const SourceOp *> matches,
                                  ArrayRef<const SourceOp *> follow,
                                  ArrayRef<Expectation> expectations) {
  // A rewrite that gives up half way cannot be undone, so start again.
  std::optional<Attempt> attempt;
  Refusals spoilers;
  do {
    attempt.emplace(unit, step, matches, follow, spoilers);
    if (Error error = attempt->run())
      return error;
  } while (attempt->isSpoilt && step.optional);

  UnitRewrite &result = attempt->result;
  if (!step.optional && !result.refused.empty())
    result.applied.clear();
  if (result.applied.empty())
    return std::move(result);
  if (Error error = attempt->writeBack(expectations)) {
    Expected<std::string> reason = refusalIn(std::move(error));
    if (!reason)
      return reason.takeError();
    for (const auto &[match, summary] : std::exchange(result.applied, {}))
      result.refused.emplace_back(match, *reason);
  }
  return std::move(result);
}

} // namespace mlir::assist
