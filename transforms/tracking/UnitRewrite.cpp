#include "transforms/tracking/UnitRewrite.h"
#include "transforms/source/WriteBack.h"
#include "transforms/tracking/Tracker.h"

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

/// One draft's way through the matches.
class Attempt {
public:
  Attempt(const Unit &unit, const Step &step,
          ArrayRef<const SourceOp *> matches, ArrayRef<const SourceOp *> follow)
      : step(step), matches(matches), followCount(follow.size()), draft(unit),
        tracker(draft.root()), rewriter(draft.root()->getContext(), &tracker) {
    for (ArrayRef<const SourceOp *> ops : {matches, follow})
      for (const SourceOp *op : ops)
        tracker.follow(draft.copyOf(*op));
  }

  /// Any error from here leaves the draft as it was, unless `isSpoilt`.
  Error apply(size_t index);
  Error writeBack();

  UnitRewrite result;
  bool isSpoilt = false;

private:
  const Step &step;
  ArrayRef<const SourceOp *> matches;
  size_t followCount;
  Draft draft;
  /// Its slots are the matches, the ops to follow, then the step's own work.
  Tracker tracker;
  Rewriter rewriter;
  std::vector<std::pair<std::string, Tracker::Slot>> handles;
};

Error Attempt::apply(size_t index) {
  const Action &action = *step.action;
  Operation *op = tracker.opOf(index);
  // An earlier match has consumed it, or has made it part of its result.
  if (!op || tracker.isFollowedFrom(matches.size() + followCount, op))
    return Error::success();
  if (!action.worksOn(op))
    return refuse("{0} works on {1}, not on this {2}", action.id, action.cursor,
                  op->getName().getStringRef());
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
  return Error::success();
}

Error Attempt::writeBack() {
  std::vector<Operation *> locate;
  for (size_t i = 0; i < followCount; ++i)
    locate.push_back(tracker.opOf(matches.size() + i));
  for (const auto &[name, slot] : handles)
    locate.push_back(tracker.opOf(slot));
  Expected<WrittenBack> written = assist::writeBack(draft, locate);
  if (!written)
    return written.takeError();

  result.edits = std::move(written->edits);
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
                                  ArrayRef<const SourceOp *> follow) {
  std::optional<Attempt> attempt(std::in_place, unit, step, matches, follow);
  std::map<size_t, std::string> refusals;
  for (size_t index = 0; index < matches.size();) {
    Error error =
        refusals.contains(index) ? Error::success() : attempt->apply(index);
    if (error) {
      if (Error fault = refusalIn(std::move(error)).moveInto(refusals[index]))
        return fault;
      if (!step.optional)
        return UnitRewrite{.refused = {{matches[index], refusals[index]}}};
    }
    ++index;
    // A rewrite that gives up half way cannot be undone, so start again.
    if (attempt->isSpoilt) {
      attempt.emplace(unit, step, matches, follow);
      index = 0;
    }
  }

  UnitRewrite &result = attempt->result;
  for (auto &[index, reason] : refusals)
    result.refused.emplace_back(matches[index], std::move(reason));
  if (result.applied.empty())
    return std::move(result);
  if (Error error = attempt->writeBack()) {
    Expected<std::string> reason = refusalIn(std::move(error));
    if (!reason)
      return reason.takeError();
    for (const auto &[match, summary] : std::exchange(result.applied, {}))
      result.refused.emplace_back(match, *reason);
  }
  return std::move(result);
}

} // namespace mlir::assist
