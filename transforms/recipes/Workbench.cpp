#include "transforms/recipes/Workbench.h"
#include "transforms/actions/Planning.h"
#include "transforms/reading/OpaqueOps.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {

static std::vector<Operation *> opsIn(Operation *root) {
  std::vector<Operation *> ops;
  root->walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

Workbench::Workbench(const Unit &unit, ArrayRef<const SourceOp *> ops)
    : unit(unit), firstOps(ops) {
  start();
}

void Workbench::start() {
  state.emplace(unit);
  for (const SourceOp *op : firstOps)
    state->tracker.follow(state->draft.copyOf(*op));
}

Workbench::Slot Workbench::follow(Operation *op) {
  assert(root()->isAncestor(op) && "the op is not of this workbench");
  std::vector<Operation *> ops = opsIn(root());
  size_t index = llvm::find(ops, op) - ops.begin();
  history.emplace_back([index](Workbench &bench) {
    bench.follow(opsIn(bench.root())[index]);
    return Error::success();
  });
  return state->tracker.follow(op);
}

Expected<Workbench::Applied> Workbench::apply(const Action &action,
                                              const Options &options,
                                              Slot target, size_t span) {
  assert(opOf(target) && "the target is gone");
  assert(!action.respells && "a draft has no text");
  assert((span == 1 || action.takesSelection) && "it works on one op");
  assert((!action.reach || !unit.isWritten(unit.root())) &&
         "an action with a reach needs a group or a chunk");
  Site site(opOf(target), &unit, span);
  if (!action.worksOn(site))
    return refuse("{0} works on {1}, not on this {2}", action.id, action.cursor,
                  writtenName(site));
  if (site.selection().size() < span)
    return refuse("the block ends within {0} from {1}", counted(span, "op"),
                  describe(site.op));
  Expected<Plan> plan = makePlan(action, site, options);
  if (!plan)
    return plan.takeError();

  Checkpoint before = checkpoint();
  state->tracker.follow(site);
  state->draft.setSettled(false);
  Expected<std::string> summary = plan->rewrite(state->rewriter);
  if (!summary) {
    Failure failure = Failure::take(summary.takeError());
    Error error = restore(before);
    return error ? std::move(error) : llvm::make_error<Failure>(failure);
  }
  Applied applied{std::move(plan->title),
                  std::move(*summary),
                  {action.exactness, plan->assumesNoAlias},
                  {}};
  for (const auto &[name, ops] : state->rewriter.finish())
    for (Operation *op : ops)
      applied.handles.emplace_back(name, state->tracker.follow(op));
  history.emplace_back([=, &action](Workbench &bench) {
    return bench.apply(action, options, target, span).takeError();
  });
  return applied;
}

Error Workbench::restore(Checkpoint checkpoint) {
  assert(checkpoint.events <= history.size() && "the checkpoint is void");
  auto events = std::exchange(history, {});
  start();
  for (const auto &event : ArrayRef(events).take_front(checkpoint.events))
    if (Error error = event(*this))
      return internalError("a step failed when it was done again: {0}",
                           toString(std::move(error)));
  return Error::success();
}

Expected<WrittenBack> Workbench::writeBack(ArrayRef<Expectation> expectations,
                                           ArrayRef<Slot> locate) const {
  Expected<WrittenBack> written = assist::writeBack(
      state->draft, expectations,
      llvm::map_to_vector(locate, [&](Slot slot) { return opOf(slot); }));
  state->draft.setSettled(bool(written));
  return written;
}

} // namespace mlir::assist
