#include "transforms/legality/Iterations.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

using Cases = IndexModel::Cases;
using Exprs = ArrayRef<AffineExpr>;

constexpr size_t kMaxPieces = 16;

Disjunction narrowed(const Disjunction &set, const Disjunction &more) {
  return more.size() > 1 && set.size() * more.size() > kMaxPieces
             ? set
             : both(set, more);
}

Iterations Iterations::within(Operation *outer, Operation *twin) {
  Iterations iterations(outer->getContext(), outer);
  auto linalgOp = dyn_cast<linalg::LinalgOp>(outer);
  if (!linalgOp) {
    if (twin)
      iterations.model.addScope(twin);
    auto addLoop = [&](Operation *op) { iterations.addLoop(op); };
    outer->walk<WalkOrder::PreOrder>(addLoop);
    if (!twin)
      return iterations;
    iterations.loops[twin] = iterations.loops.lookup(outer);
    iterations.model.bind(
        twin->getRegion(0).getArgument(0),
        iterations.model.of(outer->getRegion(0).getArgument(0)));
    twin->getRegion(0).walk<WalkOrder::PreOrder>(addLoop);
    return iterations;
  }
  ModelledLoop loop;
  for (unsigned index = 0; index < linalgOp.getNumLoops(); ++index) {
    SmallVector<std::pair<Value, unsigned>> dims;
    linalgOp.mapIterationSpaceDimToAllOperandDims(index, dims);
    AffineExpr variable = loop.variables.emplace_back(iterations.newVariable());
    for (auto [operand, dim] : dims)
      loop.runs = narrowed(
          loop.runs,
          iterations.between(iterations.model.constant(0), {{variable, {}}},
                             iterations.model.extent(operand, dim)));
  }
  iterations.loops[outer] = std::move(loop);
  return iterations;
}

Iterations Iterations::around(Operation *op) {
  Iterations iterations(op->getContext(), nullptr);
  SmallVector<Operation *> parents;
  while ((op = op->getParentOp()))
    parents.push_back(op);
  for (Operation *parent : llvm::reverse(parents))
    iterations.addLoop(parent);
  return iterations;
}

AffineExpr Iterations::newVariable() {
  unsigned position = seconds.size();
  seconds.append(2, getAffineDimExpr(position + 1, context));
  return getAffineDimExpr(position, context);
}

void Iterations::addCounter(ModelledLoop &loop, Value counter,
                            const Cases &lower, const Cases &upper,
                            std::optional<int64_t> step) {
  AffineExpr variable = loop.variables.emplace_back(newVariable());
  bool counts = step > 0 && lower.size() == 1 && model.isExact(lower);
  Cases value{{counts ? lower[0].value + variable * *step : variable, {}}};
  loop.countsIterations &= counts;
  loop.runs = narrowed(loop.runs, between(lower, value, upper));
  model.bind(counter, value);
}

void Iterations::addLoop(Operation *op) {
  ModelledLoop loop;
  auto forOp = dyn_cast<scf::ForOp>(op);
  if (forOp && forOp.getUnsignedCmp()) {
    loop.variables.push_back(newVariable());
    loop.countsIterations = false;
  } else if (auto affineFor = dyn_cast<affine::AffineForOp>(op)) {
    addCounter(loop, affineFor.getInductionVar(),
               model.maximum(affineFor.getLowerBoundMap(),
                             affineFor.getLowerBoundOperands()),
               model.minimum(affineFor.getUpperBoundMap(),
                             affineFor.getUpperBoundOperands()),
               affineFor.getStepAsInt());
  } else if (auto parallel = dyn_cast<affine::AffineParallelOp>(op)) {
    for (auto [dim, counter, step] :
         llvm::enumerate(parallel.getIVs(), parallel.getSteps()))
      addCounter(loop, counter,
                 model.maximum(parallel.getLowerBoundMap(dim),
                               parallel.getLowerBoundsOperands()),
                 model.minimum(parallel.getUpperBoundMap(dim),
                               parallel.getUpperBoundsOperands()),
                 step);
  } else if (isa<scf::ForOp, scf::ForallOp, scf::ParallelOp>(op)) {
    auto like = cast<LoopLikeOpInterface>(op);
    auto counters = *like.getLoopInductionVars();
    auto lowers = *like.getLoopLowerBounds(),
         uppers = *like.getLoopUpperBounds(), steps = *like.getLoopSteps();
    for (auto [counter, lower, upper, step] :
         llvm::zip(counters, lowers, uppers, steps))
      addCounter(loop, counter, model.of(lower), model.of(upper),
                 getConstantIntValue(step));
  } else {
    return;
  }
  loops[op] = std::move(loop);
}

Disjunction Iterations::runsOf(Operation *op) const {
  Disjunction set{{}};
  // A linalg op's accesses lie within its own loops.
  for (Operation *around = isa<linalg::LinalgOp>(op) ? op : op->getParentOp();
       around; around = around->getParentOp())
    if (auto loop = loops.find(around); loop != loops.end())
      set = narrowed(set, loop->second.runs);
  return set;
}

Disjunction Iterations::atLeastZero(const Cases &value) const {
  Disjunction set = nonNegative(value);
  return model.isExact(value) && isLinear(set) ? set : Disjunction{{}};
}

Disjunction Iterations::between(const Cases &low, const Cases &value,
                                const Cases &high) {
  return narrowed(atLeastZero(model.combine(
                      {value, low}, [](Exprs e) { return e[0] - e[1]; })),
                  atLeastZero(model.combine(
                      {high, value}, [](Exprs e) { return e[0] - e[1] - 1; })));
}

bool Iterations::isAtMost(const Cases &a, const Cases &b,
                          const Disjunction &context) {
  Cases excess = model.combine({a, b}, [](Exprs e) { return e[0] - e[1] - 1; });
  return !isSatisfiable(narrowed(atLeastZero(excess), context));
}

bool Iterations::isInBounds(const Access &access, Value buffer, Operation *at) {
  Disjunction runs = runsOf(at);
  for (auto [dim, size] : llvm::enumerate(access.sizes)) {
    Cases start = model.apply(access.map, dim, access.indices),
          end = model.combine({start, model.of(size)},
                              [](Exprs e) { return e[0] + e[1]; });
    if (!isAtMost(model.constant(0), start, runs) ||
        !isAtMost(start, end, runs) ||
        !isAtMost(end, model.extent(buffer, dim), runs))
      return false;
  }
  return true;
}

Disjunction Iterations::primed(Disjunction set) const {
  for (Conjunction &part : set)
    for (AffineExpr &constraint : part)
      constraint = primed(constraint);
  return set;
}

Cases Iterations::primed(Cases cases) const {
  for (IndexModel::Case &one : cases) {
    one.value = primed(one.value);
    for (AffineExpr &condition : one.conditions)
      condition = primed(condition);
  }
  return cases;
}

bool isSurelyPositive(OpFoldResult value, Operation *at) {
  if (auto constant = getConstantIntValue(value))
    return *constant > 0;
  Iterations iterations = Iterations::around(at);
  return iterations.isAtMost(iterations.model.constant(1),
                             iterations.model.of(value), iterations.runsOf(at));
}

} // namespace mlir::assist
