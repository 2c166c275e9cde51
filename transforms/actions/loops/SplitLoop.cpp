// Split a loop in two.
//
//   scf.for %i = %a to %b { A(%i) B(%i) }
// becomes
//   scf.for %i = %a to %b { A(%i) }  scf.for %i = %a to %b { B(%i) }
//
// Legal when no iteration of B touches what a later iteration of A does, unless
// both read it, and B can compute again what it needs from A.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/TripCount.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::assist {
namespace {
struct Halves {
  /// The iter_args that go to the second loop.
  llvm::BitVector moved;
  /// The ops of the first half that the second needs too, in order.
  SmallVector<Operation *> repeated;
};
} // namespace

static bool isInSecondHalf(Operation *op, Operation *cut) {
  op = op ? cut->getBlock()->findAncestorOpInBlock(*op) : nullptr;
  return op && !op->isBeforeInBlock(cut) &&
         op != cut->getBlock()->getTerminator();
}

static bool canRepeat(Operation *op) {
  std::optional<Access> access = boxAccessOf(op);
  return op->getNumRegions() == 0 &&
         (!touchesMemory(op) || (access && !access->writes));
}

static llvm::Expected<Halves> findHalves(Loop loop, Operation *cut) {
  Block *body = bodyOf(loop);
  Halves halves{llvm::BitVector(loop->getNumResults()), {}};
  llvm::SetVector<Value> needed;
  for (Operation *op = cut; op != body->getTerminator();
       op = op->getNextNode()) {
    needed.insert_range(op->getOperands());
    getUsedValuesDefinedAbove(op->getRegions(), needed);
  }
  ValueRange yielded = loop.getYieldedValues();
  for (auto [argument, value] : llvm::zip(loop.getRegionIterArgs(), yielded))
    if (isInSecondHalf(value.getDefiningOp(), cut))
      needed.insert(argument);

  for (size_t i = 0; i < needed.size(); ++i) {
    Value value = needed[i];
    Operation *op = value.getDefiningOp();
    if (value.getParentBlock() != body || value == counterOf(loop) ||
        isInSecondHalf(op, cut))
      continue;
    if (op && !canRepeat(op))
      return refuse("the second half needs {0}, and cannot compute it again",
                    describe(value));
    if (op) {
      needed.insert_range(op->getOperands());
      continue;
    }
    unsigned index = cast<BlockArgument>(value).getArgNumber() - 1;
    halves.moved.set(index);
    needed.insert(yielded[index]);
  }
  for (unsigned index : halves.moved.set_bits()) {
    BlockArgument argument = loop.getRegionIterArgs()[index];
    if (!llvm::all_of(argument.getUses(), [&](OpOperand &use) {
          return use.getOwner() == body->getTerminator()
                     ? halves.moved.test(use.getOperandNumber())
                     : isInSecondHalf(use.getOwner(), cut);
        }))
      return refuse("both halves need the carried value {0}",
                    describe(argument));
  }
  for (Operation &op : llvm::make_range(body->begin(), cut->getIterator()))
    if (llvm::any_of(op.getResults(),
                     [&](Value result) { return needed.contains(result); }))
      halves.repeated.push_back(&op);
  return halves;
}

/// Rebuilds the loop without these iter_args, which nothing else may use.
static Loop dropIterArgs(Rewriter &rewriter, Loop loop,
                         const llvm::BitVector &dropped) {
  if (dropped.none())
    return loop;
  SmallVector<Value> kept, inits;
  for (auto [index, result] : llvm::enumerate(loop->getResults())) {
    if (!dropped.test(index)) {
      kept.push_back(result);
      inits.push_back(loop.getInits()[index]);
    }
  }
  rewriter.setInsertionPoint(loop);
  Loop rest = createLoopLike(rewriter, loop->getLoc(), loop, inits);
  inheritAttributes(rest, loop);
  for (auto [from, to] : llvm::zip(kept, rest->getResults())) {
    suggestName(to, nameOf(from));
    rewriter.replaceAllUsesWith(from, to);
  }
  bodyOf(loop)->getTerminator()->eraseOperands(dropped);
  bodyOf(loop)->eraseArguments([&](BlockArgument argument) {
    return argument.getArgNumber() > 0 &&
           dropped.test(argument.getArgNumber() - 1);
  });
  rest->getRegion(0).takeBody(loop->getRegion(0));
  rewriter.nameSuccessor(loop, rest);
  rewriter.eraseOp(loop);
  return rest;
}

static std::string rewrite(Rewriter &rewriter, Loop loop, Operation *cut,
                           const Halves &halves) {
  std::string summary = describe(loop) + " becomes 2 loops";
  SmallVector<Value> inits, yielded;
  SmallVector<Value> arguments{counterOf(loop)}, results;
  for (unsigned index : halves.moved.set_bits()) {
    inits.push_back(loop.getInits()[index]);
    yielded.push_back(loop.getYieldedValues()[index]);
    arguments.push_back(loop.getRegionIterArgs()[index]);
    results.push_back(loop->getResult(index));
  }
  rewriter.setInsertionPointAfter(loop);
  Loop second = createLoopLike(rewriter, rewriter.getUnknownLoc(), loop, inits);
  inheritAttributes(second, loop);
  Block *body = bodyOf(second);
  IRMapping mapping;
  mapping.map(arguments, body->getArguments());
  for (auto [from, to] : llvm::zip(arguments, body->getArguments()))
    suggestName(to, nameOf(from));
  for (auto [from, to] : llvm::zip(results, second->getResults())) {
    suggestName(to, nameOf(from));
    rewriter.replaceAllUsesWith(from, to);
  }

  rewriter.setInsertionPointToEnd(body);
  unsigned computedTwice = 0;
  for (Operation *op : halves.repeated)
    rewriter.clone(*op, mapping);
  body->getOperations().splice(body->end(), bodyOf(loop)->getOperations(),
                               cut->getIterator(),
                               bodyOf(loop)->getTerminator()->getIterator());
  createYield(rewriter, second, yielded);
  body->walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      use.set(mapping.lookupOrDefault(use.get()));
  });
  Loop first = dropIterArgs(rewriter, loop, halves.moved);
  for (Operation *op : llvm::reverse(halves.repeated)) {
    if (op->use_empty())
      rewriter.eraseOp(op);
    else
      computedTwice += !op->hasTrait<OpTrait::ConstantLike>();
  }
  rewriter.addHandle("first", first);
  rewriter.addHandle("second", second);
  return computedTwice ? summary + "; " + counted(computedTwice, "op") +
                             " will run in both"
                       : summary;
}

static llvm::Expected<Plan> plan(Operation *cut, const Options &options) {
  auto loop = cast<Loop>(cut->getParentOp());
  if (!cut->getPrevNode())
    return refuse("nothing comes before {0} in {1}", describe(cut),
                  describe(loop));
  auto halves = findHalves(loop, cut);
  if (!halves)
    return halves.takeError();
  auto assumed = proveHalvesIndependent(loop, cut, halves->repeated,
                                        options.boolean(kAssumeNoAlias));
  if (!assumed)
    return assumed.takeError();
  return assumingNoAliasIf(*assumed,
                           {llvm::formatv("Split the loop before {0} ({1})",
                                          describe(cut), describe(loop)),
                            [=, halves = *halves](Rewriter &rewriter) {
                              return rewrite(rewriter, loop, cut, halves);
                            }});
}

/// A menu offers it between two statements.
static Presets presets(Operation *cut) {
  Operation *before = cut->getPrevNode();
  auto rest = llvm::make_range(cut->getIterator(), cut->getBlock()->end());
  return presetsWithAndWithoutAssumption(
      before && mayWrite(before) &&
      llvm::any_of(rest, [](Operation &op) { return mayWrite(&op); }));
}

Action splitLoopAction() {
  return {
      .id = "split-loop",
      .title = "Split the loop here",
      .description =
          "Moves this op and the rest of the body into a second loop with the "
          "same bounds and attributes. That loop computes or loads again what "
          "it needs from the first half, and takes the iter_args that it uses.",
      .cursor = "the first op of the second half, in an scf.for or affine.for",
      .refusals =
          "The second half touches an element that the first gets to in a "
          "later iteration. Both halves need an iter_arg, an allocation, the "
          "result of an op with a body, or a load of what the loop writes. "
          "Arguments may alias, unless you assume not.",
      .options = {assumeNoAliasOption()},
      .handles = {"first", "second"},
      .worksOn =
          [](Operation *op) {
            return op->getParentOp() && isCountedLoop(op->getParentOp()) &&
                   op->getNextNode();
          },
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
