// Coalesce.
//
//   scf.for %row = 0 to 4 { scf.for %col = 0 to 6 { B(%row, %col) } }
// becomes
//   scf.for %row_col = 0 to 24 { B(%row_col / 6, %row_col % 6) }
//
// The iterations keep their order. Upstream multiplies negative trip counts;
// here each is first raised to 0.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/loops/PerfectNest.h"
#include "transforms/legality/TripCount.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static Value buildTripCount(Rewriter &rewriter, Loop loopLike) {
  Location loc = helperLocation(loopLike);
  if (auto trips = staticTripCount(loopLike))
    return arith::ConstantIndexOp::create(rewriter, loc, int64_t(*trips));
  auto named = [&](Value value, StringRef role) {
    return nameIfNew(value, counterOf(loopLike), role);
  };
  Value lower, upper, step;
  if (auto loop = dyn_cast<affine::AffineForOp>(*loopLike)) {
    lower = rewriter.createOrFold<affine::AffineMaxOp>(
        loc, loop.getLowerBoundMap(), loop.getLowerBoundOperands());
    upper = rewriter.createOrFold<affine::AffineMinOp>(
        loc, loop.getUpperBoundMap(), loop.getUpperBoundOperands());
    step = arith::ConstantIndexOp::create(rewriter, loc, loop.getStepAsInt());
  } else {
    auto forOp = cast<scf::ForOp>(*loopLike);
    auto asIndex = [&](Value bound) -> Value {
      Type index = rewriter.getIndexType();
      if (bound.getType().isIndex())
        return bound;
      return forOp.getUnsignedCmp()
                 ? rewriter.createOrFold<arith::IndexCastUIOp>(loc, index,
                                                               bound)
                 : rewriter.createOrFold<arith::IndexCastOp>(loc, index, bound);
    };
    lower = asIndex(forOp.getLowerBound()),
    upper = asIndex(forOp.getUpperBound()), step = asIndex(forOp.getStep());
  }
  Value length;
  if (auto forOp = dyn_cast<scf::ForOp>(*loopLike);
      forOp && forOp.getUnsignedCmp()) {
    // The difference of unsigned bounds has no sign to test.
    Value end =
        named(rewriter.createOrFold<arith::MaxUIOp>(loc, upper, lower), "end");
    length = rewriter.createOrFold<arith::SubIOp>(loc, end, lower);
  } else {
    Value span =
        named(rewriter.createOrFold<arith::SubIOp>(loc, upper, lower), "span");
    length = rewriter.createOrFold<arith::MaxSIOp>(
        loc, span, arith::ConstantIndexOp::create(rewriter, loc, 0));
  }
  if (isOneInteger(step))
    return named(length, "count");
  return named(
      arith::CeilDivUIOp::create(rewriter, loc, named(length, "length"), step),
      "count");
}

/// The loop's counter in its iteration `linear / below % count`. Either may be
/// null, at the two ends of the nest. For an affine loop they are constants.
static Value buildCounter(Rewriter &rewriter, Loop loopLike, Value linear,
                          Value below, Value count) {
  Location loc = rewriter.getUnknownLoc();
  if (auto loop = dyn_cast<affine::AffineForOp>(*loopLike)) {
    AffineMap lower = loop.getLowerBoundMap();
    unsigned dims = lower.getNumDims();
    AffineExpr number = rewriter.getAffineDimExpr(dims);
    SmallVector<OpFoldResult> operands(loop.getLowerBoundOperands());
    operands.insert(operands.begin() + dims, linear);
    if (below)
      number = number.floorDiv(*getConstantIntValue(below));
    if (count)
      number = number % *getConstantIntValue(count);
    AffineMap map =
        AffineMap::get(dims + 1, lower.getNumSymbols(),
                       lower.getResult(0) + number * loop.getStepAsInt());
    return getValueOrCreateConstantIndexOp(
        rewriter, loc,
        buildAffine<affine::AffineApplyOp>(rewriter, loc, map, operands));
  }
  auto loop = cast<scf::ForOp>(*loopLike);
  Value value = linear;
  auto then = [&](Value next, StringRef role) {
    if (next != linear)
      nameIfNew(next, loop.getInductionVar(), role);
    value = next;
  };
  if (below)
    then(rewriter.createOrFold<arith::DivUIOp>(loc, value, below), "quotient");
  if (count)
    then(rewriter.createOrFold<arith::RemUIOp>(loc, value, count), "number");
  if (Type type = loop.getStep().getType(); !type.isIndex())
    then(arith::IndexCastOp::create(rewriter, loc, type, value), "cast");
  then(rewriter.createOrFold<arith::MulIOp>(loc, value, loop.getStep()),
       "offset");
  return rewriter.createOrFold<arith::AddIOp>(loc, value, loop.getLowerBound());
}

static void setLinearBounds(Rewriter &rewriter, Loop loopLike, Value total) {
  Location loc = helperLocation(loopLike);
  rewriter.setInsertionPoint(loopLike);
  rewriter.modifyOpInPlace(loopLike, [&] {
    if (auto loop = dyn_cast<scf::ForOp>(*loopLike)) {
      loop.setLowerBound(arith::ConstantIndexOp::create(rewriter, loc, 0));
      loop.setUpperBound(total);
      loop.setStep(arith::ConstantIndexOp::create(rewriter, loc, 1));
      loop.setUnsignedCmp(false);
      return;
    }
    auto loop = cast<affine::AffineForOp>(*loopLike);
    loop.setConstantLowerBound(0);
    if (auto constant = getConstantIntValue(total))
      loop.setConstantUpperBound(*constant);
    else
      loop.setUpperBound(total, rewriter.getSymbolIdentityMap());
    loop.setStep(1);
  });
}

static std::string rewrite(Rewriter &rewriter, SmallVector<Loop> nest) {
  Loop outer = nest.front();
  for (size_t depth = nest.size() - 1; depth-- > 0;)
    clearAroundChild(rewriter, nest[depth], nest[depth + 1]);
  for (size_t depth = 1; depth < nest.size(); ++depth)
    keepStepPositive(rewriter, nest[depth], ArrayRef(nest).take_front(depth));
  rewriter.setInsertionPoint(outer);
  auto counts = llvm::map_to_vector(
      nest, [&](Loop loop) { return buildTripCount(rewriter, loop); });
  SmallVector<Value> below(nest.size());
  Value total;
  for (size_t depth = nest.size(); depth-- > 0;) {
    below[depth] = total;
    total = total ? rewriter.createOrFold<arith::MulIOp>(helperLocation(outer),
                                                         counts[depth], total)
                  : counts[depth];
    nameIfNew(total, counterOf(nest[depth]), "total");
  }

  Value linear = counterOf(outer);
  SmallVector<std::string> names;
  SmallVector<SmallVector<OpOperand *>> uses;
  for (Loop loop : nest) {
    names.push_back(nameOf(counterOf(loop)).base.str());
    uses.push_back(
        llvm::to_vector(llvm::make_pointer_range(counterOf(loop).getUses())));
  }
  linear.setType(rewriter.getIndexType());
  rewriter.setInsertionPointToStart(bodyOf(outer));
  // Upstream's canonicalization could get a map wrong that divides by symbols.
  affine::AffineDelinearizeIndexOp numbers;
  if (SmallVector<OpFoldResult> basis =
          getAsOpFoldResult(ValueRange(counts).drop_front());
      isa<affine::AffineForOp>(*outer) && !getConstantIntValues(basis))
    numbers = affine::AffineDelinearizeIndexOp::create(
        rewriter, rewriter.getUnknownLoc(), linear, basis,
        /*hasOuterBound=*/false);
  for (auto [depth, loop] : llvm::enumerate(nest)) {
    if (numbers)
      suggestName(numbers.getResult(depth), names[depth] + "_number");
    Value counter =
        numbers ? buildCounter(rewriter, loop, numbers.getResult(depth), {}, {})
                : buildCounter(rewriter, loop, linear, below[depth],
                               depth ? counts[depth] : Value());
    if (rewriter.isNewOp(counter.getDefiningOp()) &&
        !matchPattern(counter, m_Constant()))
      suggestName(counter, names[depth]);
    for (OpOperand *use : uses[depth])
      use->set(counter);
  }
  suggestName(linear, ValueName{names.front()}.isNumbered()
                          ? "linear"
                          : llvm::join(names, "_"));
  setLinearBounds(rewriter, outer, total);

  for (auto [own, innermost] :
       llvm::zip(outer.getRegionIterArgs(), nest.back().getRegionIterArgs()))
    suggestName(own, innermost, "");
  for (Loop inner : llvm::drop_begin(nest)) {
    inheritAttributes(outer, inner);
    rewriter.eraseOp(bodyOf(outer)->getTerminator());
    SmallVector<Value> arguments{linear};
    llvm::append_range(arguments, inner.getInits());
    rewriter.mergeBlocks(bodyOf(inner), bodyOf(outer), arguments);
    rewriter.nameSuccessor(inner, outer);
    rewriter.eraseOp(inner);
  }
  rewriter.addHandle("loop", outer);
  return counted(nest.size(), "loop") + " become 1";
}

static llvm::Error checkCountable(Loop loopLike, Operation *outer) {
  if (auto loop = dyn_cast<scf::ForOp>(*loopLike)) {
    if (loop.getStep().getType().isInteger() &&
        loop.getStep().getType().getIntOrFloatBitWidth() > 64)
      return refuse("the counter of {0} is wider than an index",
                    describe(loopLike));
    return llvm::Error::success();
  }
  auto loop = cast<affine::AffineForOp>(*loopLike);
  auto isSymbol = [&](Value bound) {
    return affine::isValidSymbol(bound, affine::getAffineScope(outer));
  };
  if (loop.getLowerBoundMap().getNumResults() > 1 ||
      (!staticTripCount(loop) &&
       !llvm::all_of(loop.getControlOperands(), isSymbol)))
    return refuse("the trip count of {0} cannot be an affine symbol",
                  describe(loopLike));
  return llvm::Error::success();
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  SmallVector<Loop> nest{cast<Loop>(op)};
  if (llvm::Error error = checkCountable(nest.front(), op))
    return error;
  uint64_t total = staticTripCount(op).value_or(1);
  while (true) {
    auto inner = nextInNest(nest);
    llvm::Error error = inner ? checkCountable(*inner, op) : inner.takeError();
    if (error && nest.size() == 1)
      return error;
    if (llvm::errorToBool(std::move(error)))
      break;
    nest.push_back(*inner);
    total =
        llvm::SaturatingMultiply(total, staticTripCount(*inner).value_or(1));
  }
  if (total == 0 || total > INT64_MAX)
    return refuse(total ? "the nest has more iterations than an index can count"
                        : "the nest never runs");
  return Plan{
      llvm::formatv("Coalesce {0} loops ({1})", nest.size(), describe(op)),
      [=](Rewriter &rewriter) { return rewrite(rewriter, nest); }};
}

Action coalesceAction() {
  return {
      .id = "coalesce",
      .title = "Coalesce loops",
      .description = "Turns a perfect nest, as deep as it goes, into one loop "
                     "that computes the old counters.",
      .cursor = "the outer scf.for or affine.for of a nest",
      .refusals =
          "Code that cannot be hoisted stands between the loops. The inner "
          "bounds depend on the "
          "outer loop. The loops do not simply pass their iter_args through.",
      .handles = {"loop"},
      .worksOn = isCountedLoop,
      .presets =
          [](Operation *op) {
            return presetIf(bool(onlyChildLoop(cast<Loop>(op))));
          },
      .plan = plan};
}

} // namespace mlir::assist
