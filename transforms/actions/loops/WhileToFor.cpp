// Turn a counting scf.while into an scf.for.
//
//   scf.while (%i = %a) { condition(%i < %b) %i } do { B(%i) yield %i + 2 }
// becomes
//   scf.for %i = %a to %b step %c2 { B(%i) }
//
// Legal when the counter moves towards a fixed bound by a fixed step, and
// cannot wrap around. Upstream takes any step to be positive, and gets the
// counter's last value wrong.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/Iterations.h"
#include "transforms/legality/LoopOrder.h"

namespace mlir::assist {

using Predicate = arith::CmpIPredicate;

namespace {
/// How an scf.while counts.
struct Counting {
  /// The counter's position among the inits.
  unsigned position;
  Value start, bound, step;
  /// It holds between the counter and the bound while the loop runs.
  Predicate predicate;
  /// The arith.addi or arith.subi that gives the next value.
  Operation *advance;
  /// Whether the counter changes by the negative of `step`.
  bool subtracts;
  /// Whether it is a negative constant.
  bool hasNegativeStep = false;

  bool descends() const { return subtracts != hasNegativeStep; }
  bool is(ArrayRef<Predicate> any) const {
    return llvm::is_contained(any, predicate);
  }
  bool isUnsigned() const {
    using enum Predicate;
    return is({ult, ule, ugt, uge});
  }
  bool includesBound() const {
    using enum Predicate;
    return is({sle, ule, sge, uge});
  }
};
} // namespace

static Predicate mirrored(Predicate predicate) {
  using enum Predicate;
  for (auto [a, b] : {std::pair(slt, sgt), std::pair(sle, sge),
                      std::pair(ult, ugt), std::pair(ule, uge)})
    if (predicate == a || predicate == b)
      return predicate == a ? b : a;
  return predicate;
}

static std::optional<APInt> constantOf(Value value) {
  APInt constant;
  return matchPattern(value, m_ConstantInt(&constant)) ? std::optional(constant)
                                                       : std::nullopt;
}

/// What the condition passes on as `value`, if that is an argument of the body.
static Value forwardedAs(scf::WhileOp loop, Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == loop.getAfterBody()
             ? loop.getConditionOp().getArgs()[argument.getArgNumber()]
             : value;
}

static bool isCarried(scf::WhileOp loop, Value value) {
  return llvm::is_contained(loop.getBeforeArguments(), value);
}

/// The init, if the loop only hands `value` round, and otherwise `value`.
static Value unlessHandedRound(scf::WhileOp loop, Value value) {
  if (!isCarried(loop, value))
    return value;
  unsigned position = cast<BlockArgument>(value).getArgNumber();
  return forwardedAs(loop, loop.getYieldOp().getOperand(position)) == value
             ? loop.getInits()[position]
             : value;
}

static llvm::Expected<Counting> findCounting(scf::WhileOp loop) {
  auto test =
      loop.getConditionOp().getCondition().getDefiningOp<arith::CmpIOp>();
  Value left = test ? unlessHandedRound(loop, test.getLhs()) : Value(),
        right = test ? unlessHandedRound(loop, test.getRhs()) : Value();
  if (!test || !test->hasOneUse() ||
      isCarried(loop, left) == isCarried(loop, right))
    return refuse("the condition of {0} does not compare a counter with a "
                  "fixed bound",
                  describe(loop));
  // The others run at least once, so they can go before the loop.
  for (Operation &op : loop.getBeforeBody()->without_terminator())
    if (&op != test && (op.getNumRegions() > 0 || touchesMemory(&op) ||
                        llvm::any_of(op.getOperands(), [&](Value operand) {
                          return isCarried(loop, operand);
                        })))
      return refuse("{0} runs before each test, and so once more than the body",
                    describe(&op));
  bool isLeft = isCarried(loop, left);
  auto counter = cast<BlockArgument>(isLeft ? left : right);
  unsigned position = counter.getArgNumber();
  Operation *advance = loop.getYieldOp().getOperand(position).getDefiningOp();
  Value step;
  if (isa_and_present<arith::AddIOp, arith::SubIOp>(advance)) {
    if (forwardedAs(loop, advance->getOperand(0)) == counter)
      step = forwardedAs(loop, advance->getOperand(1));
    else if (isa<arith::AddIOp>(advance) &&
             forwardedAs(loop, advance->getOperand(1)) == counter)
      step = forwardedAs(loop, advance->getOperand(0));
  }
  step = unlessHandedRound(loop, step);
  if (!step || isCarried(loop, step) ||
      (step.getParentBlock() == loop.getAfterBody() && !constantOf(step)))
    return refuse("{0} does not change by a fixed step", describe(counter));
  std::optional<APInt> constant = constantOf(step);
  if (constant ? constant->isZero() || constant->isMinSignedValue()
               : !isSurelyPositive(step, loop))
    return refuse("the step {0} may not be positive, as that of an scf.for "
                  "must be",
                  describe(step));
  return Counting{.position = position,
                  .start = loop.getInits()[position],
                  .bound = isLeft ? right : left,
                  .step = step,
                  .predicate = isLeft ? test.getPredicate()
                                      : mirrored(test.getPredicate()),
                  .advance = advance,
                  .subtracts = isa<arith::SubIOp>(advance),
                  .hasNegativeStep = constant && constant->isNegative()};
}

/// An order that holds where `!=` does, for a counter that steps by 1.
static std::optional<Predicate> orderForInequality(const Counting &counting) {
  Value low = counting.start, high = counting.bound;
  if (counting.descends())
    std::swap(low, high);
  auto least = constantOf(low), most = constantOf(high);
  if (least && most && least->sle(*most))
    return counting.descends() ? Predicate::sgt : Predicate::slt;
  if (least && least->isZero())
    return counting.descends() ? Predicate::ugt : Predicate::ult;
  return std::nullopt;
}

/// Whether neither the old counter nor that of the scf.for can wrap around.
static bool staysInRange(const Counting &counting) {
  auto step = constantOf(counting.step);
  if (step && step->abs().isOne() && !counting.includesBound())
    return true;
  Type type = counting.step.getType();
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  bool isUnsigned = counting.isUnsigned();
  // Whether `limit` is a constant, and `steps` less `slack` can be added to it.
  auto fits = [&](Value limit, int steps, int slack) {
    auto constant = constantOf(limit);
    if (!constant || !step)
      return false;
    APInt end =
        isUnsigned ? constant->zext(width + 2) : constant->sext(width + 2);
    APInt distance = step->abs().zext(width + 2) - slack;
    end += steps > 0 ? distance : -distance;
    return isUnsigned ? end.isIntN(width) : end.isSignedIntN(width);
  };
  int slack = !counting.includesBound();
  bool isWide = width >= 64;
  // Zero is no far end: counting down past it is a common mistake.
  if (counting.descends())
    return (fits(counting.bound, -1, slack) ||
            (isWide && !isUnsigned && !(step && constantOf(counting.bound)))) &&
           (isWide || (step && step->abs().isOne()) ||
            fits(counting.start, 1, 1));
  if (step && constantOf(counting.bound))
    return fits(counting.bound, 1, slack);
  auto flags =
      cast<arith::ArithIntegerOverflowFlagsInterface>(counting.advance);
  return isWide ||
         (isUnsigned ? flags.hasNoUnsignedWrap() && !counting.subtracts
                     : flags.hasNoSignedWrap());
}

static bool isSurelyNonNegative(Value value, Operation *at) {
  if (auto constant = constantOf(value))
    return constant->isNonNegative();
  if (!value.getType().isIndex())
    return false;
  Iterations iterations = Iterations::around(at);
  return value.getDefiningOp<ShapedDimOpInterface>() ||
         iterations.isAtMost(iterations.model.constant(0),
                             iterations.model.of(value), iterations.runsOf(at));
}

/// Compares as signed where that is the same, since few actions take an
/// unsigned loop. The counter must be known to stay in range as it is.
static Counting preferSigned(const Counting &counting, Operation *loop) {
  using enum Predicate;
  Counting other = counting;
  other.predicate = counting.descends()
                        ? (counting.includesBound() ? sge : sgt)
                        : (counting.includesBound() ? sle : slt);
  return counting.isUnsigned() && isSurelyNonNegative(counting.start, loop) &&
                 isSurelyNonNegative(counting.bound, loop) &&
                 staysInRange(other)
             ? other
             : counting;
}

namespace {
/// Builds the range of the scf.for, which ascends even if the counter does not.
class Range {
public:
  Range(Rewriter &rewriter, const Counting &counting, Value counter)
      : rewriter(rewriter), counting(counting), counter(counter) {
    auto constant = constantOf(counting.step);
    step = constant && (constant->isNegative() ||
                        Value(counting.step).getParentBlock() ==
                            counting.advance->getBlock())
               ? number(constant->abs())
               : counting.step;
    Value end = counting.bound;
    if (counting.includesBound()) {
      Value one = arith::ConstantOp::create(rewriter, rewriter.getUnknownLoc(),
                                            rewriter.getOneAttr(end.getType()));
      end = counting.descends() ? build<arith::SubIOp>(end, one, "end")
                                : build<arith::AddIOp>(end, one, "end");
    }
    lower = counting.descends() ? end : counting.start;
    upper = counting.descends() ? counting.start : end;
  }

  /// The old counter, in the iteration where the new one is `position`.
  Value counterAt(Value position) {
    if (!counting.descends())
      return position;
    return build<arith::SubIOp>(
        upper, build<arith::SubIOp>(position, lower, "done"), "");
  }

  /// The first value that fails the test.
  Value finalCounter() {
    Value top = counting.isUnsigned()
                    ? build<arith::MaxUIOp>(upper, lower, "top")
                    : build<arith::MaxSIOp>(upper, lower, "top");
    if (isOneInteger(step) && !counting.descends())
      return top;
    Value distance = build<arith::SubIOp>(top, lower, "span");
    distance = build<arith::MulIOp>(
        build<arith::CeilDivUIOp>(distance, step, "trips"), step, "distance");
    return counting.descends() ? build<arith::SubIOp>(upper, distance, "final")
                               : build<arith::AddIOp>(lower, distance, "final");
  }

  Value lower, upper, step;

private:
  Value number(const APInt &value) {
    return arith::ConstantOp::create(
        rewriter, rewriter.getUnknownLoc(),
        rewriter.getIntegerAttr(counting.step.getType(), value));
  }

  template <typename Op> Value build(Value a, Value b, StringRef role) {
    Value result = rewriter.createOrFold<Op>(rewriter.getUnknownLoc(), a, b);
    return nameIfNew(result, counter, role);
  }

  Rewriter &rewriter;
  const Counting &counting;
  Value counter;
};
} // namespace

static std::string rewrite(Rewriter &rewriter, scf::WhileOp loop,
                           const Counting &counting) {
  std::string summary = describe(loop) + " becomes an scf.for";
  scf::ConditionOp condition = loop.getConditionOp();
  Block *before = loop.getBeforeBody(), *after = loop.getAfterBody();
  for (Operation &op :
       llvm::make_early_inc_range(before->without_terminator())) {
    if (&op == condition.getCondition().getDefiningOp())
      continue;
    rewriter.moveOpBefore(&op, loop);
    // It keeps its name, even if it is also a result of the loop.
    for (Value result : op.getResults())
      suggestName(result, nameOf(result));
  }
  // The names are those that the body knows.
  SmallVector<Value> named(before->getArguments()),
      forwarded(condition.getArgs());
  for (auto [value, argument] : llvm::zip(forwarded, after->getArguments()))
    llvm::replace(named, value, Value(argument));
  Value counter = named[counting.position];
  auto withoutCounter = [&](ValueRange values) {
    SmallVector<Value> rest(values);
    rest.erase(rest.begin() + counting.position);
    return rest;
  };

  rewriter.setInsertionPoint(loop);
  Range range(rewriter, counting, counter);
  auto forOp = scf::ForOp::create(
      rewriter, helperLocation(loop), range.lower, range.upper, range.step,
      withoutCounter(loop.getInits()),
      [](OpBuilder &, Location, Value, ValueRange) {}, counting.isUnsigned());
  inheritAttributes(forOp, loop);
  suggestName(forOp.getInductionVar(), counter,
              counting.descends() ? "up" : "");
  for (auto [argument, was] :
       llvm::zip(forOp.getRegionIterArgs(), withoutCounter(named)))
    suggestName(argument, nameOf(was));

  IRMapping inside, outside;
  inside.map(withoutCounter(before->getArguments()), forOp.getRegionIterArgs());
  outside.map(withoutCounter(before->getArguments()), forOp.getResults());
  outside.map(before->getArgument(counting.position), range.finalCounter());
  rewriter.setInsertionPointToEnd(forOp.getBody());
  inside.map(before->getArgument(counting.position),
             range.counterAt(forOp.getInductionVar()));
  auto mapped = [&](const IRMapping &mapping) {
    return llvm::map_to_vector(
        forwarded, [&](Value value) { return mapping.lookupOrDefault(value); });
  };
  Operation *yield = after->getTerminator();
  rewriter.mergeBlocks(after, forOp.getBody(), mapped(inside));
  rewriter.modifyOpInPlace(yield,
                           [&] { yield->eraseOperand(counting.position); });
  // A new one is left out of the text.
  if (yield->getNumOperands() == 0) {
    rewriter.eraseOp(yield);
    rewriter.setInsertionPointToEnd(forOp.getBody());
    scf::YieldOp::create(rewriter, rewriter.getUnknownLoc());
  }
  rewriter.nameSuccessor(loop, forOp);
  rewriter.replaceKeepingNames(loop, mapped(outside));
  rewriter.addHandle("loop", forOp);
  return summary;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  auto loop = cast<scf::WhileOp>(op);
  auto counting = findCounting(loop);
  if (!counting)
    return counting.takeError();
  std::string counter = describe(loop.getBeforeArguments()[counting->position]);
  using enum Predicate;
  if (auto step = constantOf(counting->step);
      counting->is(ne) && step && step->abs().isOne())
    counting->predicate = orderForInequality(*counting).value_or(ne);
  if (!(counting->descends() ? counting->is({sgt, sge, ugt, uge})
                             : counting->is({slt, sle, ult, ule})))
    return refuse("{0} may move away from {1}, or step past it", counter,
                  describe(counting->bound));
  if (!staysInRange(*counting))
    return refuse("{0} could wrap around before it passes {1}", counter,
                  describe(counting->bound));
  if (llvm::Error error = proveNoWriteInPlace(op))
    return error;
  return Plan{
      "Convert to scf.for (" + describe(op) + ")",
      [loop, counting = preferSigned(*counting, op)](Rewriter &rewriter) {
        return rewrite(rewriter, loop, counting);
      }};
}

Action whileToForAction() {
  return {
      .id = "while-to-for",
      .title = "Convert to scf.for",
      .description =
          "Turns an scf.while that counts up or down to a fixed bound into an "
          "scf.for, which the other loop actions take. If the counter is used "
          "afterwards, its last value is computed from the bounds.",
      .cursor = "an scf.while",
      .refusals =
          "The condition does more than compare the counter with the bound. "
          "The step varies, or may be 0 or have the wrong sign. A narrow "
          "counter without overflow flags could wrap around.",
      .handles = {"loop"},
      .worksOn = [](Operation *op) { return isa<scf::WhileOp>(op); },
      .presets = [](Operation *) { return presetIf(true); },
      .plan = plan};
}

} // namespace mlir::assist
