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
#include "transforms/actions/NoAlias.h"
#include "transforms/legality/Dependences.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

namespace {
class Invariants {
public:
  Invariants(Operation *loop, bool assumeNoAlias)
      : loop(loop), writtenInPlace(linksWrittenIn(loop)),
        assumeNoAlias(assumeNoAlias) {
    collect(loop, true, nullptr);
  }

  llvm::SetVector<Operation *> ops;
  bool assumed = false;
  /// An invariant op that must stay because it may not be reached, and the op
  /// that may be why. Without one, the loop may not run.
  Operation *mayTrap = nullptr, *guard = nullptr;

private:
  bool isInvariant(Operation *op) const {
    bool invariant = true;
    auto check = [&](OpOperand *use) {
      invariant &=
          ops.contains(use->get().getDefiningOp()) ||
          !loop->isAncestor(use->get().getParentBlock()->getParentOp());
      // Where such a view stands decides which of the two gets a copy.
      invariant &= isa<ShapedDimOpInterface>(use->getOwner()) ||
                   !isBackedBy(use->get(), writtenInPlace);
    };
    for (OpOperand &use : op->getOpOperands())
      check(&use);
    visitUsedValuesDefinedAbove(op->getRegions(), check);
    return invariant;
  }

  /// Null if the loop has unknown effects.
  Dependences *dependences() {
    SmallVector<Access> accesses;
    if (!std::exchange(hasLookedAtMemory, true) &&
        !llvm::errorToBool(collectMemoryAccesses(loop, accesses)))
      known.emplace(loop, std::move(accesses), trustedOverlap(assumeNoAlias));
    return known ? &*known : nullptr;
  }

  /// Fails unless the op only reads memory, which the loop leaves as it is.
  /// Says whether that is assumed.
  FailureOr<bool> readsUnchangedMemory(Operation *op) {
    SmallVector<Access> reads;
    auto effects = declaredEffectsOf(op);
    if (!effects ||
        !llvm::all_of(*effects,
                      [](auto &it) {
                        return isa<MemoryEffects::Read>(it.getEffect());
                      }) ||
        llvm::errorToBool(collectMemoryAccesses(op, reads)) || !dependences())
      return failure();
    bool isAssumed = false;
    for (const Access &read : reads) {
      if (read.writes)
        return failure();
      std::optional<bool> proof = llvm::expectedToOptional(
          dependences()->proveUndisturbed(read, [](auto &) { return false; }));
      if (!proof)
        return failure();
      isAssumed |= *proof;
    }
    return isAssumed;
  }

  /// Says whether the op moves.
  bool consider(Operation *op, bool reached, Operation *lastGuard) {
    if (op->getNumResults() == 0 || !isInvariant(op))
      return false;
    FailureOr<bool> isAssumed = false;
    if (touchesMemory(op))
      isAssumed = readsUnchangedMemory(op);
    if (failed(isAssumed))
      return false;
    if (!reached && !isSafeToSpeculate(op)) {
      mayTrap = op;
      guard = lastGuard;
      return false;
    }
    assumed |= *isAssumed;
    return ops.insert(op);
  }

  void collect(Operation *around, bool reachesAround, Operation *outerGuard) {
    for (Region &region : around->getRegions()) {
      if (region.empty())
        continue;
      bool reached =
          reachesAround && isBoundedLoop(around) && surelyRuns(around);
      Operation *lastGuard = isBoundedLoop(around) ? outerGuard : around;
      for (Operation &op : region.front().without_terminator()) {
        if (consider(&op, reached, lastGuard))
          continue;
        if (isBoundedLoop(&op) || isa<scf::IfOp, affine::AffineIfOp>(op))
          collect(&op, reached, lastGuard);
        if (reached && mayNotReturn(&op))
          reached = false, lastGuard = &op;
      }
    }
  }

  Operation *loop;
  DenseSet<Operation *> writtenInPlace;
  bool assumeNoAlias, hasLookedAtMemory = false;
  std::optional<Dependences> known;
};
} // namespace

static llvm::Expected<Plan> plan(Operation *loop, const Options &options) {
  bool assumeNoAlias = options.boolean(kAssumeNoAlias);
  Invariants invariants(loop, assumeNoAlias);
  if (invariants.ops.empty() && !assumeNoAlias &&
      Invariants(loop, true).assumed)
    return refuse("what {0} reads may overlap what it writes; set "
                  "assume-no-alias if they never do",
                  describe(loop));
  if (invariants.ops.empty() && invariants.guard)
    return refuse("{0} could trap, and {1} may keep it from being reached",
                  describe(invariants.mayTrap), describe(invariants.guard));
  if (invariants.ops.empty() && invariants.mayTrap)
    return refuse("{0} could trap, and the loop may not run",
                  describe(invariants.mayTrap));
  if (invariants.ops.empty())
    return refuse("nothing in {0} is the same in every iteration",
                  describe(loop));
  return assumingNoAliasIf(
      invariants.assumed,
      {llvm::formatv("Hoist {0} ({1})",
                     counted(invariants.ops.size(), "invariant op"),
                     describe(loop)),
       [loop, ops = invariants.ops.takeVector()](Rewriter &rewriter) {
         for (Operation *op : ops)
           rewriter.moveOpBefore(op, loop);
         rewriter.addHandle("loop", loop);
         return "The loop has " + counted(ops.size(), "op") + " less";
       }});
}

Action hoistInvariantsAction() {
  return {
      .id = "hoist-invariants",
      .title = "Hoist loop invariants",
      .description =
          "Moves the ops that give the same result in every iteration "
          "before the loop, from inner loops and from under an `if` too. A "
          "read moves if nothing in the loop may write the same elements. "
          "An op that could trap moves only if it is known to be reached.",
      .cursor = "a loop of scf or affine, parallel or not, but no scf.while",
      .refusals = "There is nothing to move. Arguments may alias, unless you "
                  "assume not.",
      .options = {assumeNoAliasOption()},
      .handles = {"loop"},
      .worksOn = isBoundedLoop,
      .presets =
          [](Operation *op) {
            Invariants invariants(op, /*assumeNoAlias=*/true);
            return invariants.assumed ? presetsWithAndWithoutAssumption(true)
                                      : presetIf(!invariants.ops.empty() ||
                                                 invariants.mayTrap);
          },
      .plan = plan};
}

} // namespace mlir::assist
