// Fuse loops.
//
//   scf.for %i = %a to %b { A(%i) }  scf.for %j = %a to %b { B(%j) }
// becomes
//   scf.for %i = %a to %b { A(%i) B(%i) }
//
// Legal when no iteration of the second loop touches what a later iteration of
// the first does, unless both read it.

#include "mlir/Transforms/RegionUtils.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static Operation *nextLoop(Operation *op) {
  do
    op = op->getNextNode();
  while (op && !isa<LoopLikeOpInterface>(op));
  return op;
}

/// The worst overlap of what one of them writes with what the other touches.
static Overlap interference(Operation *a, Operation *b) {
  SmallVector<Access> firsts, seconds;
  if (llvm::errorToBool(collectMemoryAccesses(a, firsts)) ||
      llvm::errorToBool(collectMemoryAccesses(b, seconds)))
    return Overlap::Visible;
  Overlap worst = Overlap::None;
  for (const Access &first : firsts)
    for (const Access &second : seconds)
      if (first.writes || second.writes)
        worst = std::max(worst, overlapOf(first, second));
  return worst;
}

/// A result of one of `ops` that `user` or an op in it uses, or null.
static Value findUseOf(ArrayRef<Operation *> ops, Operation *user) {
  llvm::SetVector<Value> used(user->operand_begin(), user->operand_end());
  getUsedValuesDefinedAbove(user->getRegions(), used);
  const auto *found = llvm::find_if(used, [&](Value value) {
    return llvm::is_contained(ops, value.getDefiningOp());
  });
  return found == used.end() ? Value() : *found;
}

namespace {
/// The ops between the loops that go before the fused one. The rest follow it.
struct Clearing {
  SmallVector<Operation *> raised;
  bool assumed = false;
};
} // namespace

static llvm::Expected<Clearing> planClearing(Loop first, Loop second,
                                             bool assumeNoAlias) {
  Clearing clearing;
  SmallVector<Operation *> passed{first};
  for (Operation *op = first->getNextNode();; op = op->getNextNode()) {
    Value needed = findUseOf(passed, op);
    if (op == second && needed)
      return refuse("{0} needs {1}, which is known only after the first loop",
                    describe(op), describe(needed));
    if (op == second)
      return clearing;
    auto isInTheWay = [&] {
      return refuse("{0} stands between the two loops", describe(op));
    };
    if (mayNotReturn(op) || usesBuffers(op) || (needed && touchesMemory(op)))
      return isInTheWay();
    if (needed) {
      passed.push_back(op);
      continue;
    }
    Overlap overlap =
        touchesMemory(op) ? interference(first, op) : Overlap::None;
    if (overlap > Overlap::UnlessAssumed)
      return isInTheWay();
    if (overlap == Overlap::UnlessAssumed && !assumeNoAlias)
      return refuse("{0} and {1} may touch the same memory; set "
                    "assume-no-alias if they never do",
                    describe(op), describe(first));
    clearing.assumed |= overlap == Overlap::UnlessAssumed;
    clearing.raised.push_back(op);
  }
}

static std::string rewrite(Rewriter &rewriter, Loop first, Loop second,
                           ArrayRef<Operation *> raised) {
  std::string summary =
      describe(first) + " now also does the work of " + describe(second);
  for (Operation *op : raised)
    rewriter.moveOpBefore(op, first);
  SmallVector<ValueName> names = llvm::map_to_vector(
      llvm::concat<Value>(first->getResults(), second->getResults()),
      [](Value result) { return nameOf(result); });
  SmallVector<Value> arguments{counterOf(first)};
  for (auto [init, yielded, argument] :
       llvm::zip(second.getInits(), second.getYieldedValues(),
                 second.getRegionIterArgs())) {
    arguments.push_back(appendIterArg(rewriter, first, init, yielded));
    suggestName(arguments.back(), nameOf(argument));
  }
  if (second->getNumResults() > 0)
    for (auto [result, name] : llvm::zip(first->getResults(), names))
      suggestName(result, name);
  inheritAttributes(first, second);
  Block *body = bodyOf(second);
  // The comments on the second loop go above what it did.
  absorb(llvm::hasSingleElement(*body) ? first : &body->front(), second);
  rewriter.eraseOp(body->getTerminator());
  rewriter.inlineBlockBefore(body, bodyOf(first)->getTerminator(), arguments);
  rewriter.nameSuccessor(second, first);
  rewriter.replaceOp(second,
                     first->getResults().take_back(second->getNumResults()));
  rewriter.addHandle("loop", first);
  return summary;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  Operation *next = nextLoop(op);
  if (!next)
    return refuse("no loop follows {0}", describe(op));
  if (!haveSameIterations(op, next))
    return refuse(
        "{0} and {1} are not of one kind with the same bounds and step",
        describe(op), describe(next));
  for (NamedAttribute attribute : next->getDiscardableAttrs())
    if (Attribute own = op->getDiscardableAttr(attribute.getName());
        own && own != attribute.getValue())
      return refuse("the two loops differ in their attribute {0}",
                    attribute.getName().getValue());
  auto first = cast<Loop>(op), second = cast<Loop>(next);
  bool assumeNoAlias = options.boolean(kAssumeNoAlias);
  auto clearing = planClearing(first, second, assumeNoAlias);
  if (!clearing)
    return clearing.takeError();
  auto assumed = proveHalvesIndependent(first, second, {}, assumeNoAlias);
  if (!assumed)
    return assumed.takeError();
  return assumingNoAliasIf(*assumed || clearing->assumed,
                           {"Fuse with the next loop (" + describe(op) + ")",
                            [=, raised = clearing->raised](Rewriter &rewriter) {
                              return rewrite(rewriter, first, second, raised);
                            }});
}

Action fuseLoopsAction() {
  return {
      .id = "fuse-loops",
      .title = "Fuse with the next loop",
      .description =
          "Appends the body and the iter_args of the next loop to this one. "
          "The ops between the two go before the fused loop, or after it if "
          "they use its results.",
      .cursor = "the first of two scf.for or affine.for ops in a block",
      .refusals =
          "The bounds or steps differ. The second loop needs a result of the "
          "first, or touches an element that the first gets to in a later "
          "iteration. An op between them cannot move. Arguments may alias, "
          "unless you assume not.",
      .options = {assumeNoAliasOption()},
      .handles = {"loop"},
      .worksOn = isCountedLoop,
      .presets =
          [](Operation *op) {
            Operation *next = nextLoop(op);
            return presetsWithAndWithoutAssumption(
                next && haveSameIterations(op, next));
          },
      .plan = plan};
}

} // namespace mlir::assist
