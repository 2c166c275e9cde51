// Hoist loop invariants.
//
//   scf.for ... { %sq = arith.mulf %gain, %gain ... }
// becomes
//   %sq = arith.mulf %gain, %gain
//   scf.for ... { ... }
//
// An op that could trap, or that reads memory, moves only out of loops that are
// known to run. Upstream also moves `remsi` out of the others.

#include "mlir/Transforms/RegionUtils.h"
#include "transforms/actions/Action.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static bool isLoop(Operation *op) {
  return isCountedLoop(op) || isa<scf::ForallOp>(op);
}

static bool surelyRuns(Operation *loop) {
  auto forall = dyn_cast<scf::ForallOp>(loop);
  if (!forall)
    return staticTripCount(loop).value_or(0) > 0;
  return llvm::all_of(
      llvm::zip(forall.getMixedLowerBound(), forall.getMixedUpperBound()),
      [](auto bounds) {
        auto lower = getConstantIntValue(std::get<0>(bounds)),
             upper = getConstantIntValue(std::get<1>(bounds));
        return lower && upper && *lower < *upper;
      });
}

namespace {
class Invariants {
public:
  explicit Invariants(Operation *loop) : loop(loop) {
    SmallVector<Access> accesses;
    knowsAccesses = !llvm::errorToBool(collectMemoryAccesses(loop, accesses));
    for (const Access &access : accesses)
      if (access.writes)
        written.insert(access.buffer);
    collect(loop, true, nullptr);
  }

  llvm::SetVector<Operation *> ops;
  /// An invariant op that must stay because it may not be reached, and the op
  /// before it that may be why. Without one, the loop may not run.
  Operation *mayTrap = nullptr, *guard = nullptr;

private:
  bool isInvariant(Operation *op) const {
    bool invariant = true;
    auto check = [&](OpOperand *use) {
      invariant &=
          ops.contains(use->get().getDefiningOp()) ||
          !loop->isAncestor(use->get().getParentBlock()->getParentOp());
    };
    for (OpOperand &use : op->getOpOperands())
      check(&use);
    visitUsedValuesDefinedAbove(op->getRegions(), check);
    return invariant;
  }

  bool readsUnchangedMemory(Operation *op) const {
    std::optional<Access> read = boxAccessOf(op);
    return knowsAccesses && read && !read->writes &&
           llvm::none_of(written, [&](Value buffer) {
             return overlapOf(buffer, read->buffer) != Overlap::None;
           });
  }

  void collect(Operation *around, bool reached, Operation *lastGuard) {
    reached &= surelyRuns(around);
    for (Operation &op : around->getRegion(0).front().without_terminator()) {
      if (op.getNumResults() > 0 && isInvariant(&op) &&
          (isMemoryEffectFree(&op) || readsUnchangedMemory(&op))) {
        if (reached || isSafeToSpeculate(&op)) {
          ops.insert(&op);
          continue;
        }
        mayTrap = &op;
        guard = lastGuard;
      }
      if (isLoop(&op))
        collect(&op, reached, lastGuard);
      // An assertion or a call may be what keeps the later ops from trapping.
      if (reached && !knowsAccesses && mayWrite(&op))
        reached = false, lastGuard = &op;
    }
  }

  Operation *loop;
  llvm::SetVector<Value> written;
  bool knowsAccesses;
};
} // namespace

static llvm::Expected<Plan> plan(Operation *loop, const Options &) {
  Invariants invariants(loop);
  if (invariants.ops.empty() && invariants.guard)
    return refuse("{0} could trap, and {1} may keep it from being reached",
                  describe(invariants.mayTrap), describe(invariants.guard));
  if (invariants.ops.empty() && invariants.mayTrap)
    return refuse("{0} could trap, and the loop may not run",
                  describe(invariants.mayTrap));
  if (invariants.ops.empty())
    return refuse("nothing in {0} is the same in every iteration",
                  describe(loop));
  return Plan{llvm::formatv("Hoist {0} ({1})",
                            counted(invariants.ops.size(), "invariant op"),
                            describe(loop)),
              [loop, ops = invariants.ops.takeVector()](Rewriter &rewriter) {
                for (Operation *op : ops)
                  rewriter.moveOpBefore(op, loop);
                rewriter.addHandle("loop", loop);
                return "The loop has " + counted(ops.size(), "op") + " less";
              }};
}

Action hoistInvariantsAction() {
  return {.id = "hoist-invariants",
          .title = "Hoist loop invariants",
          .description =
              "Moves the ops that give the same result in every iteration "
              "before the loop, from "
              "inner loops too. A load moves if nothing in the loop may write "
              "its memref. An op "
              "that could trap moves only if the loops are known to run.",
          .cursor = "an scf.for, affine.for or scf.forall",
          .refusals = "There is nothing to move.",
          .handles = {"loop"},
          .worksOn = isLoop,
          .presets =
              [](Operation *op) {
                Invariants invariants(op);
                return presetIf(!invariants.ops.empty() || invariants.mayTrap);
              },
          .plan = plan};
}

} // namespace mlir::assist
