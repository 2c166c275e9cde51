// Remove dead code.
//
//   %square = arith.mulf %x, %x : f32
//   %unused = math.sqrt %square : f32
//   return %x : f32
// becomes
//   return %x : f32
//
// An op goes if it passes `proveCanGoIfUnused`, and all its users go.

#include "transforms/actions/Action.h"
#include "transforms/actions/tidying/FunctionLike.h"
#include "transforms/legality/DeadOps.h"
#include "transforms/reading/OwnText.h"
#include "transforms/writeback/Expectations.h"

namespace mlir::assist {
namespace {

class DeadOps {
public:
  explicit DeadOps(const Unit *unit);

  /// Adds `op` if it can go, and then the ops that only it kept alive.
  llvm::Error add(Operation *op);

  /// Whether it is one of `ops`, or within one.
  bool isGone(Operation *op) const;

  llvm::SetVector<Operation *> ops;

private:
  llvm::Error proveCanGo(Operation *op) const;

  const Unit *unit;
  std::vector<Expectation> expectations;
  llvm::StringSet<> hiddenUses;
};

DeadOps::DeadOps(const Unit *unit) : unit(unit) {
  if (!unit)
    return;
  expectations = expectationsIn(unit->document());
  if (unit->opaqueFacts().hasUnknownNames)
    hiddenUses = hiddenUsesIn(unit->text());
}

bool DeadOps::isGone(Operation *op) const {
  while (op && !ops.contains(op))
    op = op->getParentOp();
  return op;
}

llvm::Error DeadOps::proveCanGo(Operation *op) const {
  if (llvm::Error error = proveCanGoIfUnused(op))
    return error;
  const SourceOp *written = originOf(op);
  if (!written || !unit)
    return llvm::Error::success();
  for (ValueName name : written->results)
    if (hiddenUses.contains(name.base))
      return refuse("an attribute or type of an unknown dialect may use {0}",
                    describe(op));
  StringRef text = unit->document();
  TextRange lines{lineStart(text, unit->offset() + written->range.begin),
                  unit->offset() + written->range.end};
  for (const Expectation &it : expectations)
    if (it.target && lines.contains(*it.target))
      return refuse("the comment {0} points at {1}",
                    it.comment.in(text).ltrim("/ \t").rtrim(), describe(op));
  return llvm::Error::success();
}

llvm::Error DeadOps::add(Operation *op) {
  if (llvm::Error error = proveCanGo(op))
    return error;
  size_t next = ops.size();
  for (ops.insert(op); next < ops.size(); ++next)
    ops[next]->walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (Operation *definer = operand.getDefiningOp();
            definer && !isGone(definer) &&
            llvm::all_of(definer->getUsers(),
                         [&](Operation *it) { return isGone(it); }) &&
            !llvm::errorToBool(proveCanGo(definer)))
          ops.insert(definer);
    });
  return llvm::Error::success();
}

/// One without a name is a part of its parent's syntax, as in vector.mask.
SmallVector<Operation *> unusedOpsIn(Operation *function) {
  SmallVector<Operation *> unused;
  function->walk([&](Operation *op) {
    if (op != function && hasOnlyUnusedResults(op) && nameOf(op->getResult(0)))
      unused.push_back(op);
  });
  return unused;
}

llvm::Expected<Plan> plan(const Site &site, const Options &) {
  DeadOps dead(site.unit);
  bool isWhole = isFunctionLike(site);
  std::string target = isWhole ? describeFunction(site) : describe(site.op);
  if (!isWhole) {
    if (llvm::Error error = dead.add(site))
      return error;
  } else {
    std::string reason = "every value in " + target + " is used";
    for (Operation *op : unusedOpsIn(site))
      if (llvm::Error error = dead.add(op))
        reason = toString(std::move(error));
    if (dead.ops.empty())
      return refuse("{0}", reason);
  }

  SmallVector<Operation *> outermost;
  for (Operation *op : dead.ops)
    if (!dead.isGone(op->getParentOp()))
      outermost.push_back(op);
  std::string count = counted(outermost.size(), "unused op");
  return Plan{"Remove " + count + " (" + target + ")", [=](Rewriter &rewriter) {
                // The rewriter would go on to erase their producers, by MLIR's
                // weaker test.
                for (Operation *op : outermost)
                  op->dropAllReferences();
                for (Operation *op : outermost)
                  rewriter.eraseOp(op);
                return "Removed " + count;
              }};
}

} // namespace

Action removeDeadCodeAction() {
  return {
      .id = "remove-dead-code",
      .title = "Remove dead code",
      .description =
          "Removes an op whose results are unused, and the ops that only it "
          "needs. On a function, it removes all such ops. Their comments "
          "stay. An op may read or allocate memory, and one whose only fault "
          "would be undefined behaviour, such as a division, counts as pure.",
      .cursor = "an op whose results are unused, or a function",
      .refusals = "The op has side or unknown effects, may never end, uses a "
                  "buffer by way of a tensor, or is the target of an "
                  "`expected-*` comment.",
      .worksOn =
          [](Operation *op) {
            return isFunctionLike(op) || hasOnlyUnusedResults(op);
          },
      .presets =
          [](Operation *op) {
            return presetIf(!isFunctionLike(op) || !unusedOpsIn(op).empty());
          },
      .plan = plan,
      .tidies = true};
}

} // namespace mlir::assist
