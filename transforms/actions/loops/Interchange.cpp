// Interchange.
//
//   scf.for %col ... { scf.for %row ... { B } }
// becomes
//   scf.for %row ... { scf.for %col ... { B } }
//
// Legal when no dependence runs forward in one loop and backward in the other.
// On a linalg op it permutes the iterators, if the reductions keep their order.

#include "transforms/actions/NoAlias.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/actions/loops/PerfectNest.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/Tileability.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static void swapNames(ValueRange first, ValueRange second) {
  for (auto [a, b] : llvm::zip(first, second)) {
    ValueName nameA = nameOf(a), nameB = nameOf(b);
    suggestName(a, nameB);
    suggestName(b, nameA);
  }
}

static std::string swapLoops(Rewriter &rewriter, Loop outer, Loop inner) {
  std::string summary =
      "The loop over " + describe(counterOf(inner)) + " is now the outer one";
  clearAroundChild(rewriter, outer, inner);
  keepStepPositive(rewriter, inner, outer);
  Block *outerBody = bodyOf(outer), *innerBody = bodyOf(inner);
  Operation *between = outerBody->getTerminator();
  inner->moveBefore(outer);
  outerBody->getOperations().splice(outerBody->end(),
                                    innerBody->getOperations());
  outer->moveBefore(innerBody, innerBody->end());
  between->moveAfter(outer);

  // The loops trade their roles in carrying values, and the names stay put.
  for (unsigned i = 0; i < outer->getNumResults(); ++i) {
    inner.getRegionIterArgs()[i].replaceAllUsesWith(
        outer.getRegionIterArgs()[i]);
    inner.getInitsMutable()[i].set(outer.getInits()[i]);
    outer.getInitsMutable()[i].set(inner.getRegionIterArgs()[i]);
    outer->getResult(i).replaceAllUsesWith(inner->getResult(i));
    between->setOperand(i, outer->getResult(i));
  }
  swapNames(outer->getResults(), inner->getResults());
  swapNames(ValueRange(outer.getRegionIterArgs()),
            ValueRange(inner.getRegionIterArgs()));
  rewriter.addHandle("outer", inner);
  rewriter.addHandle("inner", outer);
  return summary;
}

static llvm::Expected<Plan> planLoops(Loop outer, const Options &options) {
  if (options.has("order") &&
      options.list("order") != SmallVector<int64_t>{1, 0})
    return badRequest(
        "option \"order\" is for linalg ops; a loop swaps with its child");
  auto inner = perfectlyNestedChild(outer);
  if (!inner)
    return inner.takeError();
  if (staticTripCount(outer) == 0u && !staticTripCount(*inner))
    return refuse("{0} never runs, but the other loop would, for however long",
                  describe(outer));
  auto assumed =
      proveInterchangeable(outer, *inner, options.boolean(kAssumeNoAlias));
  if (!assumed)
    return assumed.takeError();
  return assumingNoAliasIf(
      *assumed,
      {llvm::formatv("Interchange loops {0} and {1}",
                     describe(counterOf(outer)), describe(counterOf(*inner))),
       [outer, inner = *inner](Rewriter &rewriter) {
         return swapLoops(rewriter, outer, inner);
       }});
}

static std::string permuteIterators(Rewriter &rewriter, LinalgOp linalgOp,
                                    ArrayRef<int64_t> order) {
  GenericOp op = generalize(rewriter, linalgOp);
  AffineMap oldLoops =
      inversePermutation(AffineMap::getPermutationMap(order, op.getContext()));
  setLoops(
      op,
      llvm::map_to_vector(op.getIndexingMapsArray(),
                          [&](AffineMap map) { return map.compose(oldLoops); }),
      llvm::map_to_vector(order, [&](int64_t loop) {
        return op.getIteratorTypesArray()[loop];
      }));
  remapIndices(rewriter, indexOpsOf(op), oldLoops);
  suggestLoopOrigins(op, llvm::map_to_vector(order, [](int64_t loop) {
                       return SmallVector<int64_t>{loop};
                     }));
  rewriter.addHandle("result", op);
  return llvm::formatv("{0} runs its old loops in the order [{1}]",
                       describe(op), llvm::iterator_range(order));
}

static llvm::Expected<Plan> planIterators(LinalgOp op, const Options &options) {
  if (op.getNumLoops() < 2)
    return refuse("{0} has fewer than two loops", describe(op));
  auto order = completeOrder(options.has("order") ? options.list("order")
                                                  : SmallVector<int64_t>{1, 0},
                             op.getNumLoops());
  if (!order)
    return order.takeError();
  if (llvm::is_sorted(*order))
    return refuse("{0} has that order already", describe(op));
  if (llvm::Error error = checkEditable(op))
    return error;
  if (llvm::Error error = proveUpdateStaysInPlace(op, /*keepsItPlain=*/false))
    return error;
  if (llvm::Error error = proveLoopOrderLegal(op, *order))
    return error;
  return Plan{llvm::formatv("Interchange iterators to [{0}] ({1})",
                            llvm::iterator_range(*order), describe(op)),
              [op, order = *order](Rewriter &rewriter) {
                return permuteIterators(rewriter, op, order);
              }};
}

static Presets presets(Operation *op) {
  if (auto linalgOp = dyn_cast<LinalgOp>(op))
    return presetIf(linalgOp.getNumLoops() > 1);
  return presetsWithAndWithoutAssumption(bool(onlyChildLoop(cast<Loop>(op))));
}

Action interchangeAction() {
  return {.id = "interchange",
          .title = "Interchange",
          .description = "Swaps a loop with its only child loop, or permutes "
                         "the iterators of a linalg op, "
                         "which becomes a linalg.generic.",
          .cursor = "the outer scf.for or affine.for of a nest, or a linalg op",
          .refusals = "The nest is not perfect or not rectangular. Two "
                      "accesses to one element, or the terms of "
                      "a float reduction, would change their order. Arguments "
                      "may alias, unless you assume not.",
          .options = {{.name = "order",
                       .type = OptionSpec::IntegerList,
                       .description = "For a linalg op: its loops, outermost "
                                      "first (default: swap the first two)",
                       .minimum = 0},
                      assumeNoAliasOption()},
          .handles = {"outer", "inner", "result"},
          .worksOn =
              [](Operation *op) { return isCountedLoop(op) || isLinalgOp(op); },
          .presets = presets,
          .plan =
              [](Operation *op, const Options &options) {
                return isLinalgOp(op)
                           ? planIterators(cast<LinalgOp>(op), options)
                           : planLoops(cast<Loop>(op), options);
              }};
}

} // namespace mlir::assist
