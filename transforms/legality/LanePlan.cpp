#include "transforms/legality/LanePlan.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"
#include "transforms/legality/VectorForm.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using linalg::LinalgOp;
using llvm::SmallBitVector;

std::optional<int64_t> weightIn(AffineExpr expr, AffineExpr variable) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr == variable ? 1 : 0;
  auto left = weightIn(binary.getLHS(), variable),
       right = weightIn(binary.getRHS(), variable);
  if (!left || !right)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add || (*left == 0 && *right == 0))
    return *left + *right;
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (expr.getKind() == AffineExprKind::Mul && factor)
    return *left * factor.getValue();
  return std::nullopt;
}

BodyFlow::BodyFlow(LinalgOp op, const SmallBitVector &lanes) {
  for (auto [operand, argument] :
       llvm::zip(op->getOpOperands(), op.getBlock()->getArguments())) {
    if (op.isDpsInit(&operand))
      running.insert(argument);
    if (llvm::any_of(op.getMatchingIndexingMap(&operand).getResults(),
                     [&](AffineExpr expr) { return involvesAny(expr, lanes); }))
      varying.insert(argument);
  }
  for (Operation &nested : op.getBlock()->without_terminator()) {
    if (auto index = dyn_cast<linalg::IndexOp>(nested);
        index && lanes[index.getDim()])
      varying.insert(index);
    for (DenseSet<Value> *set : {&varying, &running})
      if (llvm::any_of(nested.getOperands(),
                       [&](Value used) { return set->contains(used); }))
        set->insert(nested.getResult(0));
  }
}

/// Whether `expr` is `variable` plus terms without it.
static bool addsTo(AffineExpr expr, AffineExpr variable) {
  auto sum = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!sum || sum.getKind() != AffineExprKind::Add)
    return expr == variable;
  auto lacks = [&](AffineExpr term) {
    bool found = false;
    term.walk([&](AffineExpr part) { found |= part == variable; });
    return !found;
  };
  return (addsTo(sum.getLHS(), variable) && lacks(sum.getRHS())) ||
         (addsTo(sum.getRHS(), variable) && lacks(sum.getLHS()));
}

std::optional<unsigned> BodyFlow::loopCountedBy(Value value) const {
  while (varying.contains(value) && value.getDefiningOp()) {
    Operation *op = value.getDefiningOp();
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      return index.getDim();
    auto moving = llvm::filter_to_vector(
        llvm::seq(op->getNumOperands()),
        [&](unsigned at) { return varying.contains(op->getOperand(at)); });
    unsigned at = moving.front();
    bool adds = isa<arith::AddIOp>(op);
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op)) {
      AffineMap map = apply.getMap();
      unsigned dims = map.getNumDims();
      adds =
          addsTo(map.getResult(0),
                 at < dims ? getAffineDimExpr(at, op->getContext())
                           : getAffineSymbolExpr(at - dims, op->getContext()));
    }
    if (!adds || moving.size() > 1)
      break;
    value = op->getOperand(at);
  }
  return std::nullopt;
}

bool BodyFlow::readsBox(tensor::ExtractOp op) const {
  llvm::SmallSetVector<unsigned, 4> loops;
  return llvm::all_of(op.getIndices(), [&](Value index) {
    std::optional<unsigned> loop = loopCountedBy(index);
    return !varying.contains(index) || (loop && loops.insert(*loop));
  });
}

static SmallVector<unsigned> lanesIn(AffineExpr expr,
                                     const SmallBitVector &lanes) {
  return llvm::filter_to_vector(lanes.set_bits(), [&](unsigned loop) {
    return expr.isFunctionOfDim(loop);
  });
}

/// The indices in `map` that keep it from picking a strided box.
static SmallVector<AffineExpr> tangledIndices(AffineMap map,
                                              const SmallBitVector &lanes) {
  return llvm::filter_to_vector(map.getResults(), [&](AffineExpr expr) {
    SmallVector<unsigned> loops = lanesIn(expr, lanes);
    if (loops.size() != 1)
      return !loops.empty();
    AffineExpr loop = getAffineDimExpr(loops[0], map.getContext());
    return weightIn(expr, loop).value_or(0) < 1 ||
           llvm::count_if(
               map.getResults(),
               [&](AffineExpr other) {
                 return other.isFunctionOfDim(loops[0]);
               }) > 1;
  });
}

static SmallVector<OpOperand *> accessedOperands(LinalgOp op) {
  return llvm::filter_to_vector(
      llvm::make_pointer_range(op->getOpOperands()), [&](OpOperand *operand) {
        return op.isDpsInit(operand) || op.payloadUsesValueFromOperand(operand);
      });
}

/// Takes the lanes from the reduction loops that move a window.
static void stepWindows(LinalgOp op, LanePlan &plan) {
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  for (OpOperand *operand : accessedOperands(op))
    for (AffineExpr expr :
         tangledIndices(op.getMatchingIndexingMap(operand), plan.lanes))
      for (unsigned loop : reductions)
        if (expr.isFunctionOfDim(loop) || plan.inOrder)
          plan.lanes.reset(loop);
}

/// A reduction across lanes is fast only as the outer products of a matmul. So
/// the other reductions of a convolution or pooling are written out too, as far
/// as that is possible.
static void stepSlowReductions(LinalgOp op, LanePlan &plan,
                               ArrayRef<SizeRange> bounds) {
  SmallVector<unsigned> parallel, reductions;
  op.getParallelDims(parallel);
  op.getReductionDims(reductions);
  llvm::erase_if(parallel, [&](unsigned loop) { return !plan.lanes[loop]; });
  auto maps =
      llvm::map_to_vector(accessedOperands(op), [&](OpOperand *operand) {
        return op.getMatchingIndexingMap(operand);
      });
  auto slides = [&](unsigned loop) {
    return llvm::any_of(maps, [&](AffineMap map) {
      return llvm::any_of(map.getResults(), [&](AffineExpr expr) {
        return !isa<AffineDimExpr>(expr) && expr.isFunctionOfDim(loop);
      });
    });
  };
  if (parallel.empty() || plan.inOrder || llvm::none_of(reductions, slides))
    return;
  bool isBatched = llvm::any_of(parallel, [&](unsigned loop) {
    return llvm::all_of(
        maps, [&](AffineMap map) { return map.isFunctionOfDim(loop); });
  });
  int64_t steps = 1;
  for (unsigned loop : reductions)
    steps *= plan.lanes[loop] ? 1 : bounds[loop].most;
  for (unsigned loop : reductions) {
    auto [least, most] = bounds[loop];
    if (plan.lanes[loop] && (isBatched || slides(loop)) && least == most &&
        steps * most <= kMaxSteps) {
      plan.lanes.reset(loop);
      steps *= most;
    }
  }
}

/// Whether `expr` takes some values, whichever other loops run, and all are
/// below `size`.
static bool isSurelyWithin(AffineExpr expr, int64_t size,
                           ArrayRef<SizeRange> bounds) {
  SmallVector<int64_t> last;
  for (auto [loop, bound] : llvm::enumerate(bounds)) {
    if (bound.least < 1 && expr.isFunctionOfDim(loop))
      return false;
    last.push_back(bound.most - 1);
  }
  AffineMap map = AffineMap::get(bounds.size(), 0, expr);
  return ShapedType::isStatic(size) && isAscendingSum(expr) &&
         map.compose(SmallVector<int64_t>(last.size(), 0))[0] >= 0 &&
         map.compose(last)[0] < size;
}

static llvm::Error proveBoxes(LinalgOp op, const LanePlan &plan,
                              ArrayRef<SizeRange> bounds) {
  for (OpOperand *operand : accessedOperands(op)) {
    AffineMap map = op.getMatchingIndexingMap(operand);
    if (auto tangled = tangledIndices(map, plan.lanes); !tangled.empty())
      return refuse("{0} indexes {1} with `{2}`, which does not ascend with a "
                    "parallel loop of its own{3}",
                    describe(op), describe(operand->get()), tangled.front(),
                    lanesIn(tangled.front(), plan.lanes).size() > 1
                        ? "; `tile` all but one of its loops by 1 first"
                        : "");
    for (auto [expr, size] :
         llvm::zip(map.getResults(), op.getShape(operand))) {
      if (isa<AffineDimExpr>(expr))
        continue;
      if (op.isDpsInit(operand) && (expr != 0 || size != 1))
        return refuse("{0} writes only a part of {1}", describe(op),
                      describe(operand->get()));
      if (isSurelyWithin(expr, size, bounds))
        continue;
      // An op without iterations asks nothing of its operands' sizes. A mask
      // then keeps a read from happening, but not a strided slice.
      bool isStrided = llvm::any_of(plan.lanes.set_bits(), [&](unsigned loop) {
        return weightIn(expr, getAffineDimExpr(loop, op.getContext())) > 1;
      });
      for (unsigned loop : plan.ragged.set_bits())
        if (op.isDpsInput(operand) && bounds[loop].least < 1 &&
            (isStrided || !map.isFunctionOfDim(loop)))
          return refuse("loop {0} of {1} may not run, and then {2} may have no "
                        "element at `{3}`",
                        loop, describe(op), describe(operand->get()), expr);
    }
  }
  return llvm::Error::success();
}

/// Whether `table` may become a buffer whose neighbouring elements are apart.
static bool mayBeStrided(Value table) {
  llvm::SetVector<Value> reached;
  reached.insert(table);
  for (size_t i = 0; i < reached.size(); ++i) {
    Value at = reached[i];
    if (auto link = at.getDefiningOp<bufferization::ToTensorOp>()) {
      auto type = dyn_cast<MemRefType>(link.getBuffer().getType());
      if (!type || !type.getLayout().isIdentity())
        return true;
      continue;
    }
    if (auto slice = at.getDefiningOp<tensor::ExtractSliceOp>();
        slice && slice.getSourceType().getRank() > 0 &&
        (slice.getStaticStrides().back() != 1 ||
         slice.getStaticSizes().back() == 1))
      return true;
    reached.insert_range(storageSourcesOf(at));
  }
  return false;
}

/// Whether `extract` becomes a gather whose mask is empty if `loop` is.
static bool isMaskedBy(LinalgOp op, tensor::ExtractOp extract,
                       const BodyFlow &flow, unsigned loop) {
  SmallBitVector only(op.getNumLoops());
  only.set(loop);
  // The map of an affine.apply may ignore the operand that varies.
  return !flow.readsBox(extract) &&
         op.getBlock()->getOps<affine::AffineApplyOp>().empty() &&
         BodyFlow(op, only).varying.contains(extract);
}

static llvm::Error proveLookUp(LinalgOp op, tensor::ExtractOp extract,
                               const BodyFlow &flow,
                               ArrayRef<SizeRange> bounds) {
  Value table = extract.getTensor();
  if (flow.running.contains(extract))
    return refuse("where {0} reads {1} depends on an output of {2}",
                  describe(extract.getResult()), describe(table), describe(op));
  for (auto [loop, bound] : llvm::enumerate(bounds))
    if (bound.least < 1 && !extract.getIndices().empty() &&
        !isMaskedBy(op, extract, flow, loop))
      return refuse("loop {0} of {1} may not run, and then {2} must not read "
                    "{3}",
                    loop, describe(op), describe(extract.getResult()),
                    describe(table));
  if (isBackedByBuffer(table) &&
      (mayWrite(op) ||
       underlyingBuffer(table).getDefiningOp<DestinationStyleOpInterface>()))
    return refuse("{0} reads {1}, which stands for a buffer that may be "
                  "written in place",
                  describe(extract.getResult()), describe(table));
  if (!flow.varying.contains(extract))
    return llvm::Error::success();
  if (!hasSameLayoutInVectors(extract.getType()))
    return refuse("{0} has elements of type {1}, which a vector packs more "
                  "tightly than memory does",
                  describe(table), extract.getType());
  if (!flow.readsBox(extract) && mayBeStrided(table))
    return refuse("{0} may have a stride in memory, which MLIR cannot gather "
                  "from",
                  describe(table));
  return llvm::Error::success();
}

llvm::Expected<LanePlan> planLanes(LinalgOp op, ArrayRef<int64_t> sizes,
                                   ArrayRef<SizeRange> bounds) {
  LanePlan plan{SmallVector<int64_t>(sizes), SmallBitVector(sizes.size()),
                SmallBitVector(sizes.size()), !hasPlainReductions(op)};
  for (auto [loop, bound] : llvm::enumerate(bounds))
    plan.lanes[loop] = bound.least != 1 || bound.most != 1;
  stepWindows(op, plan);
  stepSlowReductions(op, plan, bounds);
  int64_t steps = 1;
  for (auto [loop, bound, size, iterator] :
       llvm::enumerate(bounds, plan.sizes, op.getIteratorTypesArray())) {
    if (plan.lanes[loop])
      plan.ragged[loop] = bound.least < size;
    else if (bound.least == bound.most)
      size = bound.most;
    else
      return refuse("loop {0} of {1} must be written out, but its length "
                    "varies; `peel` the loop around it first",
                    loop, describe(op));
    if (!plan.lanes[loop] ||
        (plan.inOrder && linalg::isReductionIterator(iterator)))
      steps *= size;
  }
  if (plan.lanes.none())
    return refuse("{0} has no two iterations that could share a vector",
                  describe(op));
  if (steps > kMaxSteps)
    return refuse("the reduction of {0} would be written out in {1} steps, "
                  "more than {2}; `tile` it first",
                  describe(op), steps, kMaxSteps);
  if (llvm::Error error = proveBoxes(op, plan, bounds))
    return error;
  BodyFlow flow(op, plan.lanes);
  for (auto extract : op.getBlock()->getOps<tensor::ExtractOp>())
    if (llvm::Error error = proveLookUp(op, extract, flow, bounds))
      return error;
  return plan;
}

} // namespace mlir::assist
