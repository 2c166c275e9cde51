#include "transforms/actions/vector/SteppedCode.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "transforms/actions/vector/Lanes.h"
#include "transforms/actions/vector/VectorNames.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

using linalg::LinalgOp;

namespace {
class SteppedCode : LaneBuilder {
public:
  SteppedCode(Rewriter &rewriter, LinalgOp op, const LanePlan &plan);
  SmallVector<Value> build();

private:
  void forEachPoint(ArrayRef<unsigned> loops, std::string &number,
                    function_ref<void()> visit);
  SmallVector<LaneIndex> indicesOf(OpOperand &operand);
  Loops loopsOfAny(ArrayRef<Lanes> values) const;

  Lanes evaluate(Value value);
  Lanes elementOf(OpOperand &operand);
  Lanes compute(Operation *nested);
  Lanes applyToLanes(Operation *nested, ArrayRef<Lanes> operands);
  Lanes lookUp(tensor::ExtractOp extract);
  Value inFirstLane(Value value);
  Lanes atPoint(Value value);

  Value multiplyAndAdd(const Lanes &sum, Lanes left, Lanes right);
  Lanes combine(unsigned index);
  void advanceInOrder();

  LinalgOp op;
  const LanePlan &plan;
  BodyFlow flow;
  /// The loops with lanes, in the order that vectors have them if they can:
  /// the first output's, then the `reduced` ones.
  Loops order, reduced, stepped;
  /// The iteration of each loop that is being written out.
  SmallVector<int64_t> point;
  /// The body's values in this step, and those that are `running`.
  DenseMap<Value, Lanes> terms, running;
  /// The inputs that no stepped loop moves.
  DenseMap<OpOperand *, Lanes> stillInputs;
  SmallVector<Lanes> results;
  /// For names: the numbers of the points of the `stepped` and the `reduced`
  /// loops, or nothing if there is just one.
  std::string tap, turn;
};
} // namespace

SteppedCode::SteppedCode(Rewriter &rewriter, LinalgOp op, const LanePlan &plan)
    : LaneBuilder(rewriter, op, plan), op(op), plan(plan), flow(op, plan.lanes),
      point(op.getNumLoops(), 0) {
  for (const LaneIndex &index : indicesOf(*op.getDpsInitOperand(0)))
    if (index.loop)
      order.push_back(*index.loop);
  for (unsigned loop = 0; loop < op.getNumLoops(); ++loop)
    if (!llvm::is_contained(order, loop))
      (plan.lanes[loop] ? reduced : stepped).push_back(loop);
  llvm::append_range(order, reduced);
}

void SteppedCode::forEachPoint(ArrayRef<unsigned> loops, std::string &number,
                               function_ref<void()> visit) {
  auto sizes =
      llvm::map_to_vector(loops, [&](unsigned at) { return plan.sizes[at]; });
  int64_t count = llvm::product_of(sizes);
  for (int64_t step = 0; step < count; ++step) {
    for (auto [loop, at] :
         llvm::zip(loops, delinearize(step, computeStrides(sizes))))
      point[loop] = at;
    number = count > 1 ? std::to_string(step) : "";
    visit();
  }
}

SmallVector<LaneIndex> SteppedCode::indicesOf(OpOperand &operand) {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  SmallVector<int64_t> first = point;
  for (unsigned loop : plan.lanes.set_bits())
    first[loop] = 0;
  SmallVector<LaneIndex> indices;
  for (auto [expr, start] : llvm::zip(map.getResults(), map.compose(first))) {
    LaneIndex &index =
        indices.emplace_back(LaneIndex{rewriter.getIndexAttr(start)});
    for (unsigned loop : plan.lanes.set_bits()) {
      if (!expr.isFunctionOfDim(loop))
        continue;
      index.loop = loop;
      index.stride = *weightIn(expr, rewriter.getAffineDimExpr(loop));
    }
  }
  return indices;
}

Loops SteppedCode::loopsOfAny(ArrayRef<Lanes> values) const {
  Loops all = llvm::filter_to_vector<4>(order, [&](unsigned loop) {
    return llvm::any_of(values, [&](const Lanes &value) {
      return llvm::is_contained(value.loops, loop);
    });
  });
  // An order that one of them has already saves a transpose.
  for (const Lanes &value : values)
    if (value.loops.size() == all.size())
      return value.loops;
  return all;
}

/// Builds a value of the body when it is first needed.
Lanes SteppedCode::evaluate(Value value) {
  if (value.getParentBlock() != op.getBlock())
    return {value};
  auto &known = flow.running.contains(value) ? running : terms;
  if (auto found = known.find(value); found != known.end())
    return found->second;
  auto argument = dyn_cast<BlockArgument>(value);
  Lanes built = argument ? elementOf(*op.getMatchingOpOperand(argument))
                         : compute(value.getDefiningOp());
  return known[value] = built;
}

Lanes SteppedCode::elementOf(OpOperand &operand) {
  if (!isa<ShapedType>(operand.get().getType()))
    return {operand.get()};
  if (llvm::any_of(stepped, [&](unsigned loop) {
        return plan.sizes[loop] > 1 &&
               op.getMatchingIndexingMap(&operand).isFunctionOfDim(loop);
      }))
    return read(operand.get(), indicesOf(operand), /*fullRank=*/false,
                "tap" + tap);
  Lanes &still = stillInputs[&operand];
  if (!still.value)
    still = read(operand.get(), indicesOf(operand), /*fullRank=*/false);
  return still;
}

Lanes SteppedCode::compute(Operation *nested) {
  Value result = nested->getResult(0);
  if (auto index = dyn_cast<linalg::IndexOp>(nested)) {
    auto loop = static_cast<unsigned>(index.getDim());
    if (!plan.lanes[loop])
      return {indexValue(rewriter.getIndexAttr(point[loop]))};
    Value counts =
        vector::StepOp::create(rewriter, loc, typeOf(loop, result.getType()));
    if (ValueName name = nameOf(result))
      suggestName(counts, name);
    return {counts, {loop}};
  }
  if (auto extract = dyn_cast<tensor::ExtractOp>(nested))
    return lookUp(extract);
  bool isRunning = flow.running.contains(result);
  return applyToLanes(
      nested, llvm::map_to_vector(nested->getOperands(), [&](Value operand) {
        return isRunning ? atPoint(operand) : evaluate(operand);
      }));
}

Lanes SteppedCode::applyToLanes(Operation *nested, ArrayRef<Lanes> operands) {
  Loops loops = loopsOfAny(operands);
  auto arranged = llvm::map_to_vector(
      operands, [&](const Lanes &operand) { return arrange(operand, loops); });
  Value old = nested->getResult(0);
  Value result =
      mlir::clone(rewriter, nested, typeOf(loops, old.getType()), arranged)
          ->getResult(0);
  std::string number = flow.running.contains(old) ? tap + turn : tap;
  if (ValueName name = nameOf(old); name && !name.isNumbered())
    suggestName(result, name.base + number);
  return {result, loops};
}

/// For a value of which `loopCountedBy` knows, or that does not vary.
Value SteppedCode::inFirstLane(Value value) {
  if (!flow.varying.contains(value))
    return evaluate(value).value;
  Operation *nested = value.getDefiningOp();
  if (isa<linalg::IndexOp>(nested))
    return indexValue(rewriter.getIndexAttr(0));
  Value left = inFirstLane(nested->getOperand(0)),
        right = inFirstLane(nested->getOperand(1));
  if (isZeroInteger(left) || isZeroInteger(right))
    return isZeroInteger(left) ? right : left;
  Value first = arith::AddIOp::create(rewriter, loc, left, right);
  nameInRole(first, nameOf(value), "first");
  return first;
}

Lanes SteppedCode::lookUp(tensor::ExtractOp extract) {
  if (flow.varying.contains(extract) && flow.readsBox(extract))
    return read(extract.getTensor(),
                llvm::map_to_vector(extract.getIndices(),
                                    [&](Value index) {
                                      return LaneIndex{
                                          inFirstLane(index),
                                          flow.loopCountedBy(index)};
                                    }),
                /*fullRank=*/false);
  auto indices = llvm::map_to_vector(
      extract.getIndices(), [&](Value index) { return evaluate(index); });
  if (Loops loops = loopsOfAny(indices); !loops.empty()) {
    Lanes found = gather(extract.getTensor(), indices, loops);
    if (ValueName name = nameOf(extract); name && !name.isNumbered())
      suggestName(found.value, name.base + tap);
    return found;
  }
  indices.insert(indices.begin(), Lanes{extract.getTensor()});
  return applyToLanes(extract, indices);
}

/// The value in the iteration of the `reduced` loops that `point` is at.
Lanes SteppedCode::atPoint(Value value) {
  Lanes all = evaluate(value);
  Loops leading, rest;
  for (unsigned loop : all.loops)
    (llvm::is_contained(reduced, loop) ? leading : rest).push_back(loop);
  if (leading.empty())
    return all;
  if (auto found = running.find(value); found != running.end())
    return found->second;
  auto position =
      llvm::map_to_vector(leading, [&](unsigned at) { return point[at]; });
  llvm::append_range(leading, rest);
  terms[value] = {arrange(all, leading), leading};
  Value part =
      vector::ExtractOp::create(rewriter, loc, terms[value].value, position);
  return running[value] = {part, rest};
}

/// Null unless one vector op does it.
Value SteppedCode::multiplyAndAdd(const Lanes &sum, Lanes left, Lanes right) {
  Type element = getElementTypeOrSelf(sum.value);
  auto has = [](const Lanes &lanes, unsigned loop) {
    return llvm::is_contained(lanes.loops, loop);
  };
  // Outer products take their rows from the left.
  if (!sum.loops.empty() && !has(left, sum.loops.front()))
    std::swap(left, right);
  if (reduced.empty()) {
    if (!isa<FloatType>(element) || sum.loops.empty())
      return nullptr;
    if (sum.loops.size() == 2 && left.loops == Loops{sum.loops[0]} &&
        right.loops == Loops{sum.loops[1]})
      return vector::OuterProductOp::create(rewriter, loc, left.value,
                                            right.value, sum.value);
    Value first = arrange(left, sum.loops), second = arrange(right, sum.loops);
    return vector::FMAOp::create(rewriter, loc, first, second, sum.value);
  }
  if (element.isIndex() || isRagged(reduced) ||
      loopsOfAny({left, right}).size() != order.size() ||
      !llvm::all_of(reduced, [&](unsigned loop) {
        return has(left, loop) && has(right, loop);
      }))
    return nullptr;
  Loops loops = sum.loops;
  llvm::append_range(loops, reduced);
  auto mapOf = [&](const Lanes &lanes) {
    return llvm::map_to_vector(lanes.loops, [&](unsigned loop) {
      return rewriter.getAffineDimExpr(llvm::find(loops, loop) - loops.begin());
    });
  };
  SmallVector<vector::IteratorType> iterators(sum.loops.size(),
                                              vector::IteratorType::parallel);
  iterators.resize(loops.size(), vector::IteratorType::reduction);
  return vector::ContractionOp::create(
      rewriter, loc, left.value, right.value, sum.value,
      ArrayRef<ArrayRef<AffineExpr>>{mapOf(left), mapOf(right), mapOf(sum)},
      iterators);
}

/// Takes all the terms of this step into a plain reduction at once.
Lanes SteppedCode::combine(unsigned index) {
  OpOperand &term = *reducedTerm(op, index);
  Operation *combiner = term.getOwner();
  const Lanes &sum = results[index];
  if (auto factors = factorsOf(term)) {
    Lanes left = evaluate((*factors)[0]), right = evaluate((*factors)[1]);
    if (Value next = multiplyAndAdd(sum, left, right))
      return {next, sum.loops};
  }
  if (reduced.empty())
    return applyToLanes(combiner, {sum, evaluate(term.get())});
  Loops loops = sum.loops;
  llvm::append_range(loops, reduced);
  SmallVector<bool> reduces(sum.loops.size(), false);
  reduces.resize(loops.size(), true);
  Value all = arrange(evaluate(term.get()), loops);
  Value mask = isRagged(reduced) ? maskOf(loops) : Value();
  Operation *reduction = vector::MultiDimReductionOp::create(
      rewriter, loc, all, sum.value, reduces,
      *linalg::getCombinerOpKind(combiner));
  return {vector::maskOperation(rewriter, reduction, mask)->getResult(0),
          sum.loops};
}

/// Runs the ops that depend on the outputs, for one `point`.
void SteppedCode::advanceInOrder() {
  running.clear();
  for (auto [argument, result] :
       llvm::zip(op.getBlock()->getArguments().drop_front(op.getNumDpsInputs()),
                 results))
    running[argument] = result;
  Value active;
  for (unsigned loop : reduced) {
    if (!plan.ragged[loop])
      continue;
    Value at = indexValue(rewriter.getIndexAttr(point[loop]));
    Value within = arith::CmpIOp::create(
        rewriter, loc, arith::CmpIPredicate::slt, at, lengthOf(loop));
    active =
        active ? arith::AndIOp::create(rewriter, loc, active, within) : within;
    suggestName(active, "active" + turn);
  }
  for (auto [yielded, result] :
       llvm::zip(op.getBlock()->getTerminator()->getOperands(), results)) {
    Lanes next = atPoint(yielded);
    if (active) {
      Value updated = arrange(next, result.loops);
      next = {
          arith::SelectOp::create(rewriter, loc, active, updated, result.value),
          result.loops};
      nameInRole(next.value, nameOf(yielded), "kept" + turn);
    }
    result = next;
  }
}

SmallVector<Value> SteppedCode::build() {
  bool reduces = op.getNumReductionLoops() > 0;
  results.resize(op.getNumDpsInits());
  for (auto [init, old, result] :
       llvm::zip(op.getDpsInitsMutable(),
                 op.getBlock()->getArguments().drop_front(op.getNumDpsInputs()),
                 results))
    if (!old.use_empty() || isRagged(reduced))
      result = read(init.get(), indicesOf(init), /*fullRank=*/true);
  forEachPoint(stepped, tap, [&] {
    terms.clear();
    if (!reduces || plan.inOrder)
      return forEachPoint(reduced, turn, [&] { advanceInOrder(); });
    for (auto [index, result] : llvm::enumerate(results)) {
      result = combine(index);
      if (!tap.empty() && !nameOf(result.value))
        nameInRole(result.value, outputName(op, index), "sum" + tap);
    }
  });
  SmallVector<Value> tensors;
  for (auto [init, result] : llvm::zip(op.getDpsInitsMutable(), results))
    if (Value tensor = write(result, init.get(), indicesOf(init)))
      tensors.push_back(tensor);
  return tensors;
}

/// An affine.apply takes no vectors.
static void expandAffineApplies(Rewriter &rewriter, LinalgOp op) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (affine::AffineApplyOp apply :
       llvm::to_vector(op.getBlock()->getOps<affine::AffineApplyOp>())) {
    rewriter.setInsertionPoint(apply);
    rewriter.replaceKeepingNames(
        apply,
        *affine::expandAffineMap(rewriter, rewriter.getUnknownLoc(),
                                 apply.getMap(), apply.getMapOperands()));
  }
}

SmallVector<Value> buildSteppedCode(Rewriter &rewriter, LinalgOp op,
                                    const LanePlan &plan) {
  expandAffineApplies(rewriter, op);
  return SteppedCode(rewriter, op, plan).build();
}

} // namespace mlir::assist
