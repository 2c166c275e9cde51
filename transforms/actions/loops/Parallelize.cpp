// Parallelize.
//
//   scf.for %i = %a to %b step %s { B(%i) }
// becomes
//   scf.parallel (%i) = (%a) to (%b) step (%s) { B(%i) }
//
// Legal when no two iterations touch one element, unless both read it, and each
// iter_arg is an exact reduction or a tensor of which an iteration sets a part.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/PerfectNest.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Combiners.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/TripCount.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

using affine::AffineForOp;
using arith::AtomicRMWKind;

/// The op that gives each iter_arg its next value.
static SmallVector<Operation *> updatesOf(Loop loop) {
  return llvm::map_to_vector(loop.getYieldedValues(),
                             [](Value value) { return value.getDefiningOp(); });
}

/// The operand of a reduction's combiner that is not the partial result.
static OpOperand &termOf(Operation *combiner, Value partial) {
  return combiner->getOpOperand(combiner->getOperand(0) == partial ? 1 : 0);
}

/// Its verifier wants signed or unsigned types for an integer minimum. Its
/// maximum starts from an infinity, even in a type that has none.
static std::optional<AtomicRMWKind> affineKindOf(Operation *combiner) {
  if (!combiner->getResult(0).getType().isIntOrFloat() ||
      !neutralTermOf(combiner))
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, std::optional<AtomicRMWKind>>(combiner)
      .Case([](arith::AddIOp) { return AtomicRMWKind::addi; })
      .Case([](arith::MulIOp) { return AtomicRMWKind::muli; })
      .Case([](arith::AndIOp) { return AtomicRMWKind::andi; })
      .Case([](arith::OrIOp) { return AtomicRMWKind::ori; })
      .Case([](arith::MaximumFOp) { return AtomicRMWKind::maximumf; })
      .Case([](arith::MinimumFOp) { return AtomicRMWKind::minimumf; })
      .Default([](Operation *) { return std::nullopt; });
}

namespace {
/// The bounds of scf.for loops, as indices.
struct IndexBounds {
  IndexBounds(Rewriter &rewriter, ArrayRef<Loop> nest) {
    for (Loop like : nest) {
      auto loop = cast<scf::ForOp>(*like);
      auto asIndex = [&](Value bound) {
        Type index = rewriter.getIndexType();
        Location loc = rewriter.getUnknownLoc();
        if (bound.getType() == index)
          return bound;
        return nameIfNew(
            loop.getUnsignedCmp()
                ? rewriter.createOrFold<arith::IndexCastUIOp>(loc, index, bound)
                : rewriter.createOrFold<arith::IndexCastOp>(loc, index, bound),
            bound, "index");
      };
      lowers.push_back(asIndex(loop.getLowerBound()));
      uppers.push_back(asIndex(loop.getUpperBound()));
      steps.push_back(asIndex(loop.getStep()));
    }
  }
  SmallVector<Value> lowers, uppers, steps;
};
} // namespace

/// Moves the innermost body, but for its terminator, into `parallel`.
static void moveBody(Rewriter &rewriter, ArrayRef<Loop> nest,
                     Operation *parallel) {
  Block *body = &parallel->getRegion(0).front(), *old = bodyOf(nest.back());
  rewriter.setInsertionPointToStart(body);
  for (auto [loop, argument] : llvm::zip(nest, body->getArguments())) {
    Value counter = argument, was = counterOf(loop);
    if (was.getType() != counter.getType()) {
      suggestName(argument, was, "index");
      counter = arith::IndexCastOp::create(rewriter, rewriter.getUnknownLoc(),
                                           was.getType(), counter);
    }
    suggestName(counter, nameOf(was));
    rewriter.replaceAllUsesWith(was, counter);
    inheritAttributes(parallel, loop);
  }
  body->getOperations().splice(rewriter.getInsertionPoint(),
                               old->getOperations(), old->begin(),
                               old->getTerminator()->getIterator());
}

static Operation *toParallel(Rewriter &rewriter, Loop loop) {
  IndexBounds bounds(rewriter, loop);
  auto parallel =
      scf::ParallelOp::create(rewriter, helperLocation(loop), bounds.lowers,
                              bounds.uppers, bounds.steps, loop.getInits());
  moveBody(rewriter, loop, parallel);
  SmallVector<Operation *> combiners = updatesOf(loop);
  llvm::for_each(combiners, dropPoisonFlags);
  if (!combiners.empty()) {
    SmallVector<Value> terms;
    for (auto [combiner, partial] :
         llvm::zip(combiners, loop.getRegionIterArgs()))
      terms.push_back(termOf(combiner, partial).get());
    rewriter.setInsertionPointToEnd(parallel.getBody());
    auto reduce =
        scf::ReduceOp::create(rewriter, rewriter.getUnknownLoc(), terms);
    for (auto [combiner, region] :
         llvm::zip(combiners, reduce.getReductions())) {
      Block *block = &region.front();
      suggestName(block->getArgument(0), "lhs");
      suggestName(block->getArgument(1), "rhs");
      rewriter.moveOpBefore(combiner, block, block->end());
      combiner->setOperands(block->getArguments());
      rewriter.setInsertionPointToEnd(block);
      scf::ReduceReturnOp::create(rewriter, rewriter.getUnknownLoc(),
                                  combiner->getResult(0));
    }
  }
  rewriter.nameSuccessor(loop, parallel);
  rewriter.replaceKeepingNames(loop, parallel.getResults());
  return parallel;
}

static Operation *toAffineParallel(Rewriter &rewriter, AffineForOp loop) {
  SmallVector<Operation *> combiners = updatesOf(loop);
  llvm::for_each(combiners, dropPoisonFlags);
  auto kinds = llvm::map_to_vector(
      combiners, [](Operation *combiner) { return *affineKindOf(combiner); });
  auto parallel = affine::AffineParallelOp::create(
      rewriter, helperLocation(loop), loop.getResultTypes(), kinds,
      ArrayRef{loop.getLowerBoundMap()}, loop.getLowerBoundOperands(),
      ArrayRef{loop.getUpperBoundMap()}, loop.getUpperBoundOperands(),
      ArrayRef{loop.getStepAsInt()});
  moveBody(rewriter, Loop(loop), parallel);
  // The reductions start from their neutral elements, so the inits come last.
  SmallVector<Value> terms, results;
  for (auto [index, combiner] : llvm::enumerate(combiners)) {
    terms.push_back(termOf(combiner, loop.getRegionIterArgs()[index]).get());
    rewriter.moveOpBefore(combiner, loop);
    combiner->setOperands({loop.getInits()[index], parallel.getResult(index)});
    suggestName(parallel.getResult(index), loop.getResult(index), "terms");
    suggestName(results.emplace_back(combiner->getResult(0)),
                loop.getResult(index), "");
  }
  if (!terms.empty()) {
    rewriter.setInsertionPointToEnd(parallel.getBody());
    affine::AffineYieldOp::create(rewriter, rewriter.getUnknownLoc(), terms);
  }
  rewriter.nameSuccessor(loop, parallel);
  rewriter.replaceOp(loop, results);
  return parallel;
}

static Operation *toForall(Rewriter &rewriter, ArrayRef<Loop> nest) {
  Loop outer = nest.front(), inner = nest.back();
  for (size_t depth = nest.size() - 1; depth-- > 0;)
    clearAroundChild(rewriter, nest[depth], nest[depth + 1]);
  for (size_t depth = 1; depth < nest.size(); ++depth)
    keepStepPositive(rewriter, nest[depth], nest.take_front(depth));
  rewriter.setInsertionPoint(outer);
  IndexBounds bounds(rewriter, nest);
  auto forall = scf::ForallOp::create(
      rewriter, helperLocation(outer), getAsOpFoldResult(bounds.lowers),
      getAsOpFoldResult(bounds.uppers), getAsOpFoldResult(bounds.steps),
      outer.getInits(), std::nullopt);
  moveBody(rewriter, nest, forall);
  for (auto [update, carried, shared] :
       llvm::zip(updatesOf(inner), inner.getRegionIterArgs(),
                 forall.getRegionIterArgs())) {
    suggestName(shared, nameOf(carried));
    rewriter.replaceAllUsesWith(carried, shared);
    Value part = update->getOperand(0);
    Access access = *boxAccessOf(update);
    SmallVector<OpFoldResult> strides(access.sizes.size(),
                                      rewriter.getIndexAttr(1));
    if (isa<tensor::InsertOp>(update)) {
      rewriter.setInsertionPoint(update);
      part = tensor::FromElementsOp::create(
          rewriter, rewriter.getUnknownLoc(),
          RankedTensorType::get(SmallVector<int64_t>(strides.size(), 1),
                                part.getType()),
          part);
      suggestName(part, update->getOperand(0), "slice");
    }
    if (auto slice = dyn_cast<tensor::InsertSliceOp>(update)) {
      access.indices = slice.getMixedOffsets();
      access.sizes = slice.getMixedSizes();
      strides = slice.getMixedStrides();
    }
    rewriter.setInsertionPointToEnd(forall.getTerminator().getBody());
    inheritAttributes(tensor::ParallelInsertSliceOp::create(
                          rewriter, helperLocation(update), part, shared,
                          access.indices, access.sizes, strides),
                      update);
    rewriter.moveOpBefore(update, bodyOf(inner)->getTerminator());
  }
  rewriter.nameSuccessor(outer, forall);
  rewriter.replaceKeepingNames(outer, forall.getResults());
  return forall;
}

/// Bufferization gives each thread its own tensors only in an scf.forall.
static bool makesTensors(Operation *loop) {
  auto visit = [](Operation *op) {
    return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return loop->walk(visit).wasInterrupted();
}

static llvm::Error checkCarried(Loop loop, bool onTensors) {
  for (auto [argument, yielded] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues())) {
    Operation *update = yielded.getDefiningOp();
    if (isa<TensorType>(argument.getType())) {
      if (!isa_and_present<tensor::InsertOp, tensor::InsertSliceOp>(update) ||
          update->getOperand(1) != argument || !update->hasOneUse() ||
          update->getBlock() != bodyOf(loop) || insertsWhole(update))
        return refuse("an iteration does more to {0} than insert one part",
                      describe(argument));
      // Upstream's bufferizer sees no conflict between two parallel inserts, so
      // one could overwrite the part that the other has yet to copy.
      Value part = update->getOperand(0);
      for (Value other : loop.getRegionIterArgs())
        if (other != argument && isa<TensorType>(part.getType()) &&
            derivesFrom(part, other))
          return refuse(
              "{0} goes into {1} but may share memory with {2}, which "
              "MLIR's bufferizer overlooks in an scf.forall",
              describe(part), describe(argument), describe(other));
      continue;
    }
    if (!isExactReduction(argument, yielded))
      return refuse("{0} is carried from one iteration to the next, and its "
                    "value depends on their order",
                    describe(argument));
    if (onTensors || (isa<AffineForOp>(*loop) && !affineKindOf(update)))
      return refuse("{0} has no reduction like that of {1}",
                    onTensors ? "scf.forall" : "affine.parallel",
                    describe(argument));
  }
  return llvm::Error::success();
}

static llvm::Error checkCounter(Loop like) {
  auto loop = dyn_cast<scf::ForOp>(*like);
  if (!loop)
    return llvm::Error::success();
  auto fitsIndex = [&](Value bound) {
    if (auto constant = exactConstant(loop, bound))
      return constant->isSignedIntN(64);
    Type type = bound.getType();
    return !hasWideCounter(loop) ||
           (!loop.getUnsignedCmp() && (type.isIndex() || type.isInteger(64)));
  };
  if (!llvm::all_of(loop->getOperands().take_front(3), fitsIndex))
    return refuse("the bounds of {0} may not fit in a signed index",
                  describe(like));
  return checkStep(like);
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  SmallVector<Loop> nest{cast<Loop>(op)};
  bool onTensors = makesTensors(op), isAffine = isa<AffineForOp>(op);
  if (onTensors && isAffine)
    return refuse("{0} computes tensors, which affine.parallel cannot share",
                  describe(op));
  // Only the loop that inserts the parts can say which they are.
  while (onTensors && op->getNumResults() > 0) {
    std::optional<Loop> inner = llvm::expectedToOptional(nextInNest(nest));
    if (!inner)
      break;
    nest.push_back(*inner);
  }
  for (Loop loop : nest)
    if (llvm::Error error = checkCounter(loop))
      return error;
  if (llvm::Error error = checkCarried(nest.back(), onTensors))
    return error;
  auto assumed = proveParallel(nest, options.boolean(kAssumeNoAlias));
  if (!assumed)
    return assumed.takeError();
  std::string summary = describe(op) + " becomes an ";
  return assumingNoAliasIf(
      *assumed, {"Parallelize (" + describe(op) + ")", [=](Rewriter &rewriter) {
                   rewriter.setInsertionPoint(op);
                   Operation *parallel =
                       isAffine
                           ? toAffineParallel(rewriter, cast<AffineForOp>(op))
                       : onTensors ? toForall(rewriter, nest)
                                   : toParallel(rewriter, nest.front());
                   rewriter.addHandle("loop", parallel);
                   return summary + parallel->getName().getStringRef().str();
                 }});
}

/// A menu leaves out a loop that carries a scalar in order, as most do.
static Presets presets(Operation *op) {
  auto loop = cast<Loop>(op);
  return presetsWithAndWithoutAssumption(
      llvm::all_of(llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues()),
                   [](auto carried) {
                     auto [argument, yielded] = carried;
                     return isa<TensorType>(argument.getType()) ||
                            isExactReduction(argument, yielded);
                   }));
}

Action parallelizeAction() {
  return {
      .id = "parallelize",
      .title = "Parallelize",
      .description =
          "Turns an scf.for into an scf.parallel, and an affine.for into an "
          "affine.parallel. An iter_arg that sums integers, or takes a minimum "
          "or the like, becomes a reduction, without its overflow flags. An "
          "scf.for on tensors becomes an "
          "scf.forall, together with the perfectly nested loops that it hands "
          "them to.",
      .cursor = "an scf.for or affine.for",
      .refusals =
          "Two iterations may touch one element, and one of them writes it. A "
          "carried value, such as a float sum, depends on the order. A part of "
          "one carried tensor goes into another. The body "
          "has unknown effects. Arguments may alias, unless you assume not.",
      .options = {assumeNoAliasOption()},
      .handles = {"loop"},
      .worksOn = isCountedLoop,
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
