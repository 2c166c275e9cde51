#include "transforms/actions/loops/LoopEditing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/AppendResult.h"
#include "transforms/actions/Naming.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/TripCount.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/SymbolDefiners.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace mlir::assist {

using affine::AffineForOp;

Block *bodyOf(Loop loop) { return &loop->getRegion(0).front(); }

Value counterOf(Loop loop) { return bodyOf(loop)->getArgument(0); }

llvm::Error checkCanCopy(Loop loop, uint64_t copies) {
  if (Operation *definer = copies > 1 ? findSymbolDefiner(loop) : nullptr)
    return refuse("{0} may define a symbol, which a copy would define again",
                  writtenName(definer));
  uint64_t ops = 0;
  bodyOf(loop)->walk([&](Operation *) { ++ops; });
  if (llvm::SaturatingMultiply(ops, copies) > uint64_t(kMaxNewOps))
    return refuse(
        "{0} copies of the body of {1} are more than the limit of {2} new ops",
        copies, describe(loop), kMaxNewOps);
  std::optional<int64_t> step = staticStep(loop);
  if (step && !llvm::checkedMul<int64_t>(*step, copies))
    return refuse("{0} steps of {1} do not fit in 64 bits", copies,
                  describe(loop));
  return llvm::Error::success();
}

bool hasUserAttributes(Operation *loop) {
  return !loop->getDiscardableAttrDictionary().empty();
}

bool holdsUnknownOp(Operation *loop) {
  auto visit = [](Operation *op) {
    return isUnknownOp(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return loop->walk(visit).wasInterrupted();
}

llvm::Error checkStep(Loop loop) {
  auto forOp = dyn_cast<scf::ForOp>(*loop);
  if (forOp && exactConstant(forOp, forOp.getStep()) && !staticStep(loop))
    return refuse("the step of {0} is not positive", describe(loop));
  return llvm::Error::success();
}

static void widen(Rewriter &rewriter, scf::ForOp loop) {
  Value counter = loop.getInductionVar();
  Type narrow = counter.getType(), wide = rewriter.getI64Type();
  Location loc = helperLocation(loop);
  rewriter.setInsertionPoint(loop);
  rewriter.modifyOpInPlace(loop, [&] {
    for (OpOperand &bound :
         loop->getOpOperands().take_front(loop.getNumControlOperands())) {
      Value extended =
          loop.getUnsignedCmp()
              ? rewriter.createOrFold<arith::ExtUIOp>(loc, wide, bound.get())
              : rewriter.createOrFold<arith::ExtSIOp>(loc, wide, bound.get());
      nameIfNew(extended, bound.get(), "wide");
      bound.set(extended);
    }
    loop.setUnsignedCmp(false);
    counter.setType(wide);
  });
  rewriter.setInsertionPointToStart(loop.getBody());
  Value truncated = arith::TruncIOp::create(rewriter, loc, narrow, counter);
  suggestName(truncated, counter, "");
  suggestName(counter, counter, "wide");
  rewriter.replaceAllUsesExcept(counter, truncated, truncated.getDefiningOp());
}

static bool fitsCounter(scf::ForOp loop, const APInt &value) {
  return value.isSignedIntN(loop.getStep().getType().getIntOrFloatBitWidth());
}

void widenIfNeeded(Rewriter &rewriter, Loop loopLike, uint64_t factor) {
  auto loop = dyn_cast<scf::ForOp>(*loopLike);
  if (!loop || hasWideCounter(loop))
    return;
  auto step = exactConstant(loop, loop.getStep());
  if (!step || !fitsCounter(loop, *step * factor))
    widen(rewriter, loop);
}

void widenForOvershoot(Rewriter &rewriter, Loop loopLike, uint64_t factor) {
  auto loop = dyn_cast<scf::ForOp>(*loopLike);
  if (!loop || hasWideCounter(loop))
    return;
  auto step = exactConstant(loop, loop.getStep()),
       upper = exactConstant(loop, loop.getUpperBound());
  if (!step || !upper || !fitsCounter(loop, *step * factor) ||
      !fitsCounter(loop, *upper - 1 + *step * factor))
    widen(rewriter, loop);
}

Value counterConstant(Rewriter &rewriter, scf::ForOp loop, uint64_t value) {
  Type type = loop.getStep().getType();
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return arith::ConstantOp::create(
      rewriter, helperLocation(loop),
      rewriter.getIntegerAttr(type, APInt(64, value).zextOrTrunc(width)));
}

Value multipleOfStep(Rewriter &rewriter, scf::ForOp loop, uint64_t count) {
  if (count == 1)
    return loop.getStep();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  if (auto step = staticStep(loop))
    return counterConstant(rewriter, loop, *step * count);
  Value product =
      arith::MulIOp::create(rewriter, helperLocation(loop), loop.getStep(),
                            counterConstant(rewriter, loop, count));
  ValueName name = nameOf(loop.getStep());
  suggestName(product, (!name || name.isNumbered() ? "step" : name.base) +
                           "_x" + Twine(count));
  return product;
}

Value advanceCounter(Rewriter &rewriter, Loop loop, uint64_t iterations) {
  Location loc = helperLocation(loop);
  Value counter = counterOf(loop), advanced;
  if (auto forOp = dyn_cast<scf::ForOp>(*loop)) {
    advanced = arith::AddIOp::create(
        rewriter, loc, counter, multipleOfStep(rewriter, forOp, iterations));
  } else {
    AffineExpr sum =
        rewriter.getAffineDimExpr(0) + *staticStep(loop) * iterations;
    advanced = affine::AffineApplyOp::create(
        rewriter, loc, AffineMap::get(1, 0, sum), counter);
  }
  ValueName name = nameOf(counter);
  StringRef stem = !name || name.isNumbered() ? "iv" : name.base;
  suggestName(advanced, stem + (llvm::isDigit(stem.back()) ? "_plus" : "_") +
                            Twine(iterations));
  return advanced;
}

void inlineAffineOffset(Rewriter &rewriter, Value advanced) {
  auto offset = advanced.getDefiningOp<affine::AffineApplyOp>();
  if (!offset)
    return;
  for (OpOperand &use : llvm::make_early_inc_range(advanced.getUses())) {
    Operation *user = use.getOwner();
    if (!isa<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(
            user))
      continue;
    AffineMap map = user->getAttrOfType<AffineMapAttr>("map").getValue();
    unsigned firstIndex = user->getNumOperands() - map.getNumInputs();
    unsigned position = use.getOperandNumber() - firstIndex;
    if (use.getOperandNumber() < firstIndex || position >= map.getNumDims())
      continue;
    AffineExpr dim = rewriter.getAffineDimExpr(position);
    map = map.replace(dim, offset.getMap().getResult(0).replaceDims(dim),
                      map.getNumDims(), map.getNumSymbols());
    rewriter.modifyOpInPlace(user, [&] {
      user->setAttr("map", AffineMapAttr::get(simplified(map)));
      use.set(offset.getOperand(0));
    });
  }
}

void replicateBody(Rewriter &rewriter, Loop loop, uint64_t factor) {
  Block *body = bodyOf(loop);
  Operation *yield = body->getTerminator();
  auto originals =
      llvm::to_vector(llvm::make_pointer_range(body->without_terminator()));
  bool usesCounter = !counterOf(loop).use_empty();
  SmallVector<Value> carried(yield->getOperands());
  for (uint64_t iteration = 1; iteration < factor; ++iteration) {
    rewriter.setInsertionPoint(yield);
    IRMapping mapping;
    mapping.map(loop.getRegionIterArgs(), carried);
    Value counter =
        usesCounter ? advanceCounter(rewriter, loop, iteration) : Value();
    if (counter)
      mapping.map(counterOf(loop), counter);
    for (Operation *op : originals)
      if (!op->hasTrait<OpTrait::ConstantLike>())
        rewriter.clone(*op, mapping);
    for (auto [value, yielded] : llvm::zip(carried, yield->getOperands()))
      value = mapping.lookupOrDefault(yielded);
    if (counter)
      inlineAffineOffset(rewriter, counter);
  }
  rewriter.modifyOpInPlace(yield, [&] { yield->setOperands(carried); });
}

void scaleStep(Rewriter &rewriter, Loop loop, uint64_t factor) {
  rewriter.modifyOpInPlace(loop, [&] {
    if (auto forOp = dyn_cast<scf::ForOp>(*loop))
      forOp.setStep(multipleOfStep(rewriter, forOp, factor));
    else
      cast<AffineForOp>(*loop).setStep(*staticStep(loop) * factor);
  });
}

Loop createLoopLike(Rewriter &rewriter, Location loc, Loop model,
                    ValueRange inits) {
  auto leaveEmpty = [](OpBuilder &, Location, Value, ValueRange) {};
  if (auto loop = dyn_cast<scf::ForOp>(*model))
    return scf::ForOp::create(rewriter, loc, loop.getLowerBound(),
                              loop.getUpperBound(), loop.getStep(), inits,
                              leaveEmpty, loop.getUnsignedCmp());
  auto loop = cast<AffineForOp>(*model);
  return AffineForOp::create(
      rewriter, loc, loop.getLowerBoundOperands(), loop.getLowerBoundMap(),
      loop.getUpperBoundOperands(), loop.getUpperBoundMap(),
      loop.getStepAsInt(), inits, leaveEmpty);
}

void createYield(Rewriter &rewriter, Loop loop, ValueRange values) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToEnd(bodyOf(loop));
  if (isa<scf::ForOp>(*loop))
    scf::YieldOp::create(rewriter, rewriter.getUnknownLoc(), values);
  else
    affine::AffineYieldOp::create(rewriter, rewriter.getUnknownLoc(), values);
}

BlockArgument appendIterArg(Rewriter &rewriter, Loop &loop, Value init,
                            Value yielded) {
  loop = cast<Loop>(appendResult(rewriter, loop, init.getType()));
  if (auto affineLoop = dyn_cast<AffineForOp>(*loop))
    affineLoop.getInitsMutable().append(init);
  else
    cast<scf::ForOp>(*loop).getInitArgsMutable().append(init);
  Operation *yield = bodyOf(loop)->getTerminator();
  yield->insertOperands(yield->getNumOperands(), yielded);
  return bodyOf(loop)->addArgument(init.getType(), rewriter.getUnknownLoc());
}

void inheritAttributes(Operation *heir, Operation *loop) {
  for (NamedAttribute attribute : loop->getDiscardableAttrs())
    if (!heir->hasAttr(attribute.getName()))
      heir->setDiscardableAttr(attribute.getName(), attribute.getValue());
}

void guardWithRunCondition(Rewriter &rewriter, Loop loop) {
  Location loc = rewriter.getUnknownLoc();
  TypeRange types = loop->getResultTypes();
  rewriter.setInsertionPoint(loop);
  Operation *guard;
  if (auto forOp = dyn_cast<scf::ForOp>(*loop)) {
    Value runs = arith::CmpIOp::create(
        rewriter, loc,
        forOp.getUnsignedCmp() ? arith::CmpIPredicate::ult
                               : arith::CmpIPredicate::slt,
        forOp.getLowerBound(), forOp.getUpperBound());
    suggestName(runs, counterOf(loop), "runs");
    guard = scf::IfOp::create(rewriter, loc, types, runs, !types.empty());
  } else {
    auto [set, operands] = runCondition(cast<AffineForOp>(*loop));
    guard = affine::AffineIfOp::create(rewriter, loc, types, set, operands,
                                       !types.empty());
  }
  for (auto [result, outer] :
       llvm::zip(loop->getResults(), guard->getResults())) {
    suggestName(outer, result, "");
    suggestName(result, result, "run");
    rewriter.replaceAllUsesWith(result, outer);
  }
  Block *taken = &guard->getRegion(0).front();
  rewriter.moveOpBefore(loop, taken, taken->begin());
  if (types.empty())
    return;
  for (Region &region : guard->getRegions()) {
    ValueRange values = region.getRegionNumber() == 0
                            ? ValueRange(loop->getResults())
                            : ValueRange(loop.getInits());
    rewriter.setInsertionPointToEnd(&region.front());
    if (isa<scf::IfOp>(guard))
      scf::YieldOp::create(rewriter, loc, values);
    else
      affine::AffineYieldOp::create(rewriter, loc, values);
  }
}

static Value lowerBoundOf(Rewriter &rewriter, Loop loop) {
  auto affineLoop = dyn_cast<AffineForOp>(*loop);
  if (!affineLoop)
    return cast<scf::ForOp>(*loop).getLowerBound();
  AffineMap map = affineLoop.getLowerBoundMap();
  Location loc = helperLocation(loop);
  ValueRange operands = affineLoop.getLowerBoundOperands();
  Value bound =
      map.getNumResults() == 1
          ? rewriter.createOrFold<affine::AffineApplyOp>(loc, map, operands)
          : rewriter.createOrFold<affine::AffineMaxOp>(loc, map, operands);
  return nameIfNew(bound, counterOf(loop), "");
}

void inlineOnlyIteration(Rewriter &rewriter, Loop loop) {
  rewriter.setInsertionPoint(loop);
  SmallVector<Value> arguments{lowerBoundOf(rewriter, loop)};
  llvm::append_range(arguments, loop.getInits());
  Operation *yield = bodyOf(loop)->getTerminator();
  llvm::SetVector<Operation *> users(counterOf(loop).user_begin(),
                                     counterOf(loop).user_end());
  rewriter.inlineBlockBefore(bodyOf(loop), loop, arguments);
  // This turns `%a[%c0 + 1]` into `%a[1]`.
  for (Operation *user : users) {
    if (!isa<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(
            user))
      continue;
    AffineMap map = user->getAttrOfType<AffineMapAttr>("map").getValue();
    unsigned first = user->getNumOperands() - map.getNumInputs(),
             count = map.getNumInputs();
    SmallVector<Value> indices(user->getOperands().drop_front(first));
    affine::canonicalizeMapAndOperands(&map, &indices);
    rewriter.modifyOpInPlace(user, [&] {
      user->setOperands(first, count, indices);
      user->setAttr("map", AffineMapAttr::get(simplified(map)));
    });
  }
  SmallVector<Value> results(yield->getOperands());
  rewriter.eraseOp(yield);
  for (auto [result, value] : llvm::zip(loop->getResults(), results))
    rewriter.replaceAllUsesWith(result, value);
  // The loop has no successor, whatever op now gives its results.
  rewriter.eraseOp(loop);
}

} // namespace mlir::assist
