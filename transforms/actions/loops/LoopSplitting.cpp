#include "transforms/actions/loops/LoopSplitting.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/actions/Naming.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/Iterations.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

using affine::AffineForOp;

bool startsAtMovingMaximum(Loop loopLike) {
  auto loop = dyn_cast<AffineForOp>(*loopLike);
  return loop && loop.getLowerBoundMap().getNumResults() > 1 &&
         !llvm::all_of(loop.getLowerBoundOperands(), [&](Value operand) {
           return affine::isValidSymbol(operand, affine::getAffineScope(loop));
         });
}

std::optional<uint64_t> mainTripCount(Loop loop, Split split) {
  std::optional<int64_t> span = staticSpan(loop), step = staticStep(loop);
  if (!span || !step)
    return std::nullopt;
  uint64_t trips = split.wholeSteps ? std::max<int64_t>(*span, 0) / *step
                                    : *staticTripCount(loop);
  return trips - trips % split.factor;
}

/// A copy of `loop` after it, which carries on from its results.
static Loop appendCopy(Rewriter &rewriter, Loop loop) {
  rewriter.setInsertionPointAfter(loop);
  auto copy = cast<Loop>(rewriter.clone(*loop));
  for (auto [result, later] : llvm::zip(loop->getResults(), copy->getResults()))
    rewriter.replaceAllUsesWith(result, later);
  for (auto [init, result] :
       llvm::zip(copy.getInitsMutable(), loop->getResults())) {
    init.set(result);
    suggestName(result, result, "main");
  }
  return copy;
}

/// Where the main loop ends. It is the lower bound or less if the loop is
/// empty, and then the upper bound or more, so that neither part runs.
static Value buildSplitPoint(Rewriter &rewriter, scf::ForOp loop, Split split) {
  rewriter.setInsertionPoint(loop);
  Location loc = helperLocation(loop);
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound(),
        step = loop.getStep();
  auto constant = [&](uint64_t value) {
    return counterConstant(rewriter, loop, value);
  };
  auto named = [&](Value value, StringRef role) {
    return nameIfNew(value, loop.getInductionVar(), role);
  };
  if (auto trips = mainTripCount(loop, split))
    return named(rewriter.createOrFold<arith::AddIOp>(
                     loc, lower, constant(*trips * *staticStep(loop))),
                 "split");

  Value stride = multipleOfStep(rewriter, loop, split.factor);
  // The signed remainder of a negative span is what keeps an empty loop empty.
  // Where the span may not fit, it is made non-negative and read as unsigned.
  bool isSigned =
      !loop.getUnsignedCmp() && (hasWideCounter(loop) || isZeroInteger(lower));
  Value end = upper;
  if (loop.getUnsignedCmp() && !isZeroInteger(lower))
    end = arith::MaxUIOp::create(rewriter, loc, upper, lower);
  else if (!isSigned && !loop.getUnsignedCmp())
    end = arith::MaxSIOp::create(rewriter, loc, upper, lower);
  // A last, partial step counts as an iteration. Rounding up could overflow a
  // narrow counter, whose epilogue takes that iteration's group instead.
  else if (isSigned && hasWideCounter(loop) && !split.wholeSteps)
    end = rewriter.createOrFold<arith::AddIOp>(
        loc, upper,
        named(rewriter.createOrFold<arith::SubIOp>(loc, step, constant(1)),
              "slack"));
  named(end, "end");
  Value span =
      named(rewriter.createOrFold<arith::SubIOp>(loc, end, lower), "span");
  Value rest = isSigned
                   ? rewriter.createOrFold<arith::RemSIOp>(loc, span, stride)
                   : rewriter.createOrFold<arith::RemUIOp>(loc, span, stride);
  return named(arith::SubIOp::create(rewriter, loc, end, named(rest, "rest")),
               "split");
}

static SmallVector<Loop> splitScf(Rewriter &rewriter, scf::ForOp loop,
                                  Split split) {
  Value point = buildSplitPoint(rewriter, loop, split);
  auto epilogue = cast<scf::ForOp>(*appendCopy(rewriter, loop));
  rewriter.modifyOpInPlace(epilogue, [&] { epilogue.setLowerBound(point); });
  rewriter.modifyOpInPlace(loop, [&] { loop.setUpperBound(point); });
  return {epilogue};
}

namespace {
/// Both bounds of an affine loop, over one list of operands.
struct AffineBounds {
  AffineBounds(AffineMap lowerMap, ValueRange lowerOperands, AffineForOp loop) {
    AffineMap upperMap = loop.getUpperBoundMap();
    ValueRange upperOperands = loop.getUpperBoundOperands();
    unsigned dims = lowerMap.getNumDims(), upperDims = upperMap.getNumDims();
    for (ValueRange part :
         {lowerOperands.take_front(dims), upperOperands.take_front(upperDims),
          lowerOperands.drop_front(dims), upperOperands.drop_front(upperDims)})
      llvm::append_range(operands, part);
    SmallVector<AffineExpr> results(lowerMap.getResults());
    llvm::append_range(results, upperMap.shiftDims(dims)
                                    .shiftSymbols(lowerMap.getNumSymbols())
                                    .getResults());
    all = AffineMap::get(dims + upperDims, operands.size() - dims - upperDims,
                         results, loop.getContext());
    affine::canonicalizeMapAndOperands(&all, &operands);
  }

  /// A bound with those of these terms and of the operands that it needs.
  std::pair<SmallVector<Value>, AffineMap> bound(ArrayRef<AffineExpr> terms,
                                                 bool isLower) const {
    auto outdoes = [&](AffineExpr a, AffineExpr b) {
      auto lead =
          dyn_cast<AffineConstantExpr>(simplified(isLower ? a - b : b - a));
      return lead && lead.getValue() > 0;
    };
    auto needed = llvm::filter_to_vector(terms, [&](AffineExpr term) {
      return llvm::none_of(
          terms, [&](AffineExpr other) { return outdoes(other, term); });
    });
    SmallVector<Value> used = operands;
    AffineMap map = removeDuplicateExprs(simplified(AffineMap::get(
        all.getNumDims(), all.getNumSymbols(), needed, all.getContext())));
    affine::canonicalizeMapAndOperands(&map, &used);
    return {used, asItParses(map)};
  }

  /// The terms of the lower bound, then those of the upper one.
  AffineMap all;
  SmallVector<Value> operands;
};
} // namespace

/// Where the main loop ends, for one term of each bound.
static AffineExpr endOfMain(AffineExpr lower, AffineExpr upper, int64_t step,
                            Split split) {
  int64_t stride = step * split.factor;
  AffineExpr span = simplified(upper - lower);
  return lower +
         (span + (split.wholeSteps ? 0 : step - 1)).floorDiv(stride) * stride;
}

namespace {
/// From the greatest of `starts` to the least of `ends`.
struct TermRange {
  SmallVector<AffineExpr> starts, ends;
};
} // namespace

/// What the main loop leaves over: a range for each pair of terms of the two
/// bounds, which is empty unless these terms are the bounds. Those that are
/// always empty are left out.
static SmallVector<TermRange>
leftOver(AffineForOp loop, const AffineBounds &bounds, Split split) {
  ArrayRef<AffineExpr> terms = bounds.all.getResults(),
                       uppers = terms.take_back(
                           loop.getUpperBoundMap().getNumResults()),
                       lowers = terms.drop_back(uppers.size());
  int64_t step = loop.getStepAsInt(), stride = step * split.factor;
  auto mayRun = [&](const TermRange &range) {
    auto [fromOperands, from] = bounds.bound(range.starts, /*isLower=*/true);
    auto [toOperands, to] = bounds.bound(range.ends, /*isLower=*/false);
    Iterations iterations = Iterations::around(loop);
    return !iterations.isAtMost(iterations.model.minimum(to, toOperands),
                                iterations.model.maximum(from, fromOperands),
                                iterations.runsOf(loop));
  };
  SmallVector<TermRange> ranges;
  for (auto [position, lower] : llvm::enumerate(lowers)) {
    SmallVector<AffineExpr> limits(uppers);
    for (AffineExpr upper : uppers) {
      // For a negative span, this lies below the lower bound.
      AffineExpr start = endOfMain(lower, upper, step, split);
      TermRange range{{lower, start}, limits};
      // Of equal terms, the first counts.
      for (auto [other, rival] : llvm::enumerate(lowers))
        if (other != position)
          range.ends.push_back(start +
                               (lower - rival + (other > position)) * stride);
      if (!mayRun(range))
        continue;
      ranges.push_back(range);
      limits.push_back(start);
    }
  }
  return ranges;
}

bool leavesNothingOver(Loop like, Split split) {
  if (std::optional<uint64_t> trips = mainTripCount(like, split))
    return trips == staticTripCount(like);
  auto loop = dyn_cast<AffineForOp>(*like);
  return loop && leftOver(loop,
                          AffineBounds(loop.getLowerBoundMap(),
                                       loop.getLowerBoundOperands(), loop),
                          split)
                     .empty();
}

static SmallVector<Loop> appendEpilogues(Rewriter &rewriter, AffineForOp loop,
                                         const AffineBounds &bounds,
                                         ArrayRef<TermRange> ranges) {
  SmallVector<Loop> epilogues;
  for (const TermRange &range : ranges) {
    auto epilogue = cast<AffineForOp>(*appendCopy(
        rewriter, epilogues.empty() ? Loop(loop) : epilogues.back()));
    auto [fromOperands, from] = bounds.bound(range.starts, /*isLower=*/true);
    epilogue.setLowerBound(fromOperands, from);
    // The user's own bound keeps its text.
    if (range.ends.size() > loop.getUpperBoundMap().getNumResults()) {
      auto [toOperands, to] = bounds.bound(range.ends, /*isLower=*/false);
      epilogue.setUpperBound(toOperands, to);
    }
    epilogues.push_back(epilogue);
  }
  return epilogues;
}

/// No affine map can say where the main loop ends, so it stops a stride early.
static SmallVector<Loop> splitAtEachTerm(Rewriter &rewriter, AffineForOp loop,
                                         Split split) {
  AffineMap lowerMap = loop.getLowerBoundMap();
  AffineBounds bounds(lowerMap, loop.getLowerBoundOperands(), loop);
  ArrayRef<AffineExpr> uppers =
      bounds.all.getResults().drop_front(lowerMap.getNumResults());
  int64_t step = loop.getStepAsInt(), stride = step * split.factor;
  SmallVector<Loop> epilogues =
      appendEpilogues(rewriter, loop, bounds, leftOver(loop, bounds, split));
  int64_t reach = stride - (split.wholeSteps ? 1 : step);
  auto [operands, map] =
      bounds.bound(llvm::map_to_vector(
                       uppers, [&](AffineExpr upper) { return upper - reach; }),
                   /*isLower=*/false);
  rewriter.modifyOpInPlace(loop, [&] { loop.setUpperBound(operands, map); });
  return epilogues;
}

static SmallVector<Loop> splitAffine(Rewriter &rewriter, AffineForOp loop,
                                     Split split) {
  AffineMap lowerMap = loop.getLowerBoundMap();
  SmallVector<Value> lowerOperands(loop.getLowerBoundOperands());
  if (lowerMap.getNumResults() > 1) {
    rewriter.setInsertionPoint(loop);
    lowerOperands = {affine::AffineMaxOp::create(rewriter, helperLocation(loop),
                                                 lowerMap, lowerOperands)};
    suggestName(lowerOperands[0], loop.getInductionVar(), "start");
    lowerMap = rewriter.getSymbolIdentityMap();
  }
  AffineBounds bounds(lowerMap, lowerOperands, loop);
  AffineExpr lower = bounds.all.getResult(0);
  ArrayRef<AffineExpr> uppers = bounds.all.getResults().drop_front();
  int64_t step = loop.getStepAsInt();
  SmallVector<AffineExpr> ends;
  SmallVector<TermRange> ranges;
  if (std::optional<uint64_t> trips = mainTripCount(loop, split)) {
    ends = {lower + *trips * step};
    ranges.push_back({ends, llvm::to_vector(uppers)});
  } else {
    for (AffineExpr upper : uppers)
      ends.push_back(endOfMain(lower, upper, step, split));
    ranges = leftOver(loop, bounds, split);
  }
  SmallVector<Loop> epilogues = appendEpilogues(rewriter, loop, bounds, ranges);
  if (!epilogues.empty()) {
    auto [operands, map] = bounds.bound(ends, /*isLower=*/false);
    rewriter.modifyOpInPlace(loop, [&] { loop.setUpperBound(operands, map); });
  }
  return epilogues;
}

SmallVector<Loop> splitOffEpilogue(Rewriter &rewriter, Loop loop, Split split) {
  if (auto forOp = dyn_cast<scf::ForOp>(*loop))
    return splitScf(rewriter, forOp, split);
  if (startsAtMovingMaximum(loop))
    return splitAtEachTerm(rewriter, cast<AffineForOp>(*loop), split);
  return splitAffine(rewriter, cast<AffineForOp>(*loop), split);
}

std::string unrollWithEpilogue(Rewriter &rewriter, Loop loop, uint64_t factor,
                               function_ref<void()> replicate) {
  std::optional<uint64_t> trips =
      startsAtMovingMaximum(loop) ? std::nullopt : staticTripCount(loop);
  bool inlineMain = trips && *trips / factor == 1 && !hasUserAttributes(loop);
  if (!inlineMain)
    widenIfNeeded(rewriter, loop, factor);
  SmallVector<Loop> epilogues;
  if (!trips || *trips % factor != 0)
    epilogues = splitOffEpilogue(rewriter, loop, {factor});
  replicate();
  if (inlineMain) {
    inlineOnlyIteration(rewriter, loop);
  } else {
    scaleStep(rewriter, loop, factor);
    rewriter.addHandle("main", loop);
  }
  for (Loop epilogue : epilogues) {
    if (trips && *trips % factor == 1)
      inlineOnlyIteration(rewriter, epilogue);
    else
      rewriter.addHandle("epilogue", epilogue);
  }

  if (!trips)
    return llvm::formatv(
        "The main loop does {0} iterations at a time{1}", factor,
        epilogues.empty() ? "" : "; the epilogue runs the rest");
  std::string main = inlineMain
                         ? std::string(llvm::formatv("{0} written out", factor))
                         : std::string(llvm::formatv("{0} of {1} each",
                                                     *trips / factor, factor));
  std::string rest =
      *trips % factor ? " and an epilogue of " + std::to_string(*trips % factor)
                      : "";
  return counted(*trips, "iteration") + ": " + main + rest;
}

} // namespace mlir::assist
