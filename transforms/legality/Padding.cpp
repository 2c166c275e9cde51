// A new iteration either writes only new elements, which are cut off again, or
// is part of a reduction. There it must change nothing: the padding makes its
// term neutral, which is shown by folding the body, or else it is masked.

#include "transforms/legality/Padding.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "transforms/legality/Combiners.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopSizeBounds.h"
#include "transforms/legality/Tileability.h"
#include "transforms/legality/VectorForm.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using linalg::LinalgOp;

/// Keeps the padded sizes far from overflow.
constexpr int64_t kMaxMultiple = 1 << 20;

/// Null for a type that arith.constant cannot give.
static TypedAttr zeroOf(Type type) {
  auto real = dyn_cast<FloatType>(type);
  if (real ? APFloat::semanticsHasZero(real.getFloatSemantics())
           : type.isSignlessIntOrIndex())
    return Builder(type.getContext()).getZeroAttr(type);
  return nullptr;
}

/// Upstream looks only at the first operand that a loop indexes.
static SmallVector<int64_t> staticExtents(LinalgOp op) {
  SmallVector<int64_t> extents(op.getNumLoops(), ShapedType::kDynamic);
  for (OpOperand &operand : op->getOpOperands())
    for (auto [expr, size] :
         llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                   op.getShape(&operand)))
      if (auto loop = dyn_cast<AffineDimExpr>(expr);
          loop && ShapedType::isStatic(size))
        extents[loop.getPosition()] = size;
  return extents;
}

static Operation *findUnsafeOp(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (!isa<scf::IfOp>(op) && !isSafeToSpeculate(&op))
      return &op;
    for (Region &region : op.getRegions())
      if (Operation *unsafe =
              region.empty() ? nullptr : findUnsafeOp(region.front()))
        return unsafe;
  }
  return nullptr;
}

static bool mayGivePoison(Operation *op) {
  StringRef name = op->getName().stripDialect();
  bool shifts = name.starts_with("shl") || name.starts_with("shr");
  return hasPoisonFlags(op) ||
         isa<arith::FPToSIOp, arith::FPToUIOp, ub::PoisonOp>(op) ||
         (shifts && !matchPattern(op->getOperand(1), m_Constant()));
}

/// A branch on poison is undefined, even if its result is cut off again.
static llvm::Error proveNoBranchOnPoison(LinalgOp op) {
  llvm::SetVector<Value> deciding;
  op->walk([&](scf::IfOp branch) { deciding.insert(branch.getCondition()); });
  for (size_t i = 0; i < deciding.size(); ++i) {
    Operation *source = deciding[i].getDefiningOp();
    if (!source || !op->isProperAncestor(source))
      continue;
    if (mayGivePoison(source))
      return refuse("{0} could be poison in the padding of {1}, and an scf.if "
                    "depends on it",
                    describe(source), describe(op));
    source->walk(
        [&](Operation *part) { deciding.insert_range(part->getOperands()); });
  }
  return llvm::Error::success();
}

static llvm::Error proveOperandGrows(LinalgOp op, OpOperand &operand,
                                     const llvm::SmallBitVector &grown) {
  std::string name = describe(operand.get());
  if (!zeroOf(getElementTypeOrSelf(operand.get())))
    return refuse("{0} has elements for which arith.constant has no zero",
                  name);
  for (AffineExpr expr : op.getMatchingIndexingMap(&operand).getResults())
    if (involvesAny(expr, grown) &&
        !(op.isDpsInit(&operand) ? isa<AffineDimExpr>(expr)
                                 : isAscendingSum(expr)))
      return refuse("{0} indexes {1} with `{2}`, which a longer loop would not "
                    "take into padding at its end",
                    describe(op), name, expr);
  return op.isDpsInit(&operand) ? proveInitCanGo(operand)
                                : llvm::Error::success();
}

/// What `value` surely is if the block arguments in `known` are constants.
static Attribute foldedValue(Value value, DenseMap<Value, Attribute> &known) {
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Attribute constant;
  Operation *op = value.getDefiningOp();
  if (matchPattern(value, m_Constant(&constant)) || !op ||
      op->getNumResults() != 1 || op->getNumOperands() == 0 ||
      !isa<LinalgOp>(op->getParentOp()))
    return constant;
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands())
    operands.push_back(foldedValue(operand, known));
  // The folders ignore flags, but no op of zeros is poison unless it is NaN.
  auto isZero = [](Attribute attr) {
    return matchPattern(attr, m_Zero()) || matchPattern(attr, m_AnyZeroFloat());
  };
  if (!llvm::all_of(operands, llvm::IsaAndPresentPred<IntegerAttr, FloatAttr>))
    return known[value] = nullptr;
  // A fold may change its op.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> results;
  if (succeeded(copy.get()->fold(operands, results)) && !results.empty())
    constant = isa<Value>(results[0]) ? known.lookup(cast<Value>(results[0]))
                                      : cast<Attribute>(results[0]);
  if (constant && hasPoisonFlags(op) &&
      !(llvm::all_of(operands, isZero) && isZero(constant)))
    constant = nullptr;
  return known[value] = constant;
}

/// Whether the padding of the inputs along `loop` makes `term` `neutral`.
static bool paddingGives(LinalgOp op, ArrayRef<TypedAttr> values, unsigned loop,
                         Value term, Attribute neutral) {
  DenseMap<Value, Attribute> known;
  for (OpOperand *input : op.getDpsInputOperands())
    if (llvm::is_contained(op.getMatchingIndexingMap(input).getResults(),
                           getAffineDimExpr(loop, op.getContext())))
      known[op.getMatchingBlockArgument(input)] =
          values[input->getOperandNumber()];
  return foldedValue(term, known) == neutral;
}

/// Null unless the result has a combiner that this term surely leaves alone.
static TypedAttr usableNeutral(LinalgOp op, unsigned index, bool mayBeEmpty) {
  OpOperand *term = reducedTerm(op, index);
  TypedAttr neutral = term ? neutralTermOf(term->getOwner()) : nullptr;
  if (!neutral || !hasPoisonFlags(term->getOwner()))
    return neutral;
  // The flags hold for the running value only once it has met a real term.
  auto real = dyn_cast<FloatAttr>(neutral);
  return (real ? real.getValue().isFinite() && !mayBeEmpty
               : !neutral.getType().isInteger(1))
             ? neutral
             : nullptr;
}

/// Values worth trying for the inputs: zeros, and then each neutral term in
/// the first input or in all. For a sum of products, -0.0 times 0.0 does it.
static SmallVector<SmallVector<TypedAttr>> candidates(LinalgOp op,
                                                      const Padding &padding) {
  SmallVector<SmallVector<TypedAttr>> all = {padding.values};
  for (const Padding::Mask &mask : padding.masks) {
    if (mask.loops.empty() || !mask.neutral)
      continue;
    auto real = dyn_cast<FloatAttr>(mask.neutral);
    SmallVector<TypedAttr> values = padding.values;
    for (TypedAttr &value :
         MutableArrayRef(values).take_front(op.getNumDpsInputs())) {
      if (value && value.getType() == mask.neutral.getType())
        value = mask.neutral;
      else if (value && real && isa<FloatType>(value.getType()))
        value = FloatAttr::get(value.getType(), real.getValueAsDouble());
      else
        continue;
      all.push_back(values);
    }
  }
  return all;
}

/// Picks the values that leave the fewest loops to mask.
static void choosePadValues(LinalgOp op, Padding &padding) {
  const SmallVector<Padding::Mask> unhelped = padding.masks;
  size_t fewest = SIZE_MAX;
  for (ArrayRef<TypedAttr> values : candidates(op, padding)) {
    SmallVector<Padding::Mask> masks = unhelped;
    size_t left = 0;
    for (auto [index, mask] : llvm::enumerate(masks)) {
      llvm::erase_if(mask.loops, [&](unsigned loop) {
        return mask.neutral &&
               paddingGives(op, values, loop, reducedTerm(op, index)->get(),
                            mask.neutral);
      });
      left += mask.loops.size();
    }
    if (left < fewest) {
      fewest = left;
      padding.masks = masks;
      padding.values.assign(values);
    }
  }
}

llvm::Expected<Padding> Padding::prove(LinalgOp op, ArrayRef<int64_t> multiples,
                                       EmptyLoops empty) {
  for (OpOperand &operand : op->getOpOperands())
    if (llvm::is_contained(op.getShape(&operand), 0))
      return refuse("{0} has no elements", describe(operand.get()));
  Padding padding{.multiples = SmallVector<int64_t>(multiples)};
  padding.grown.resize(multiples.size());
  bool mayBeEmpty = false;
  SmallVector<int64_t> extents = staticExtents(op);
  SmallVector<SizeRange> bounds = loopSizeBounds(op);
  // An op without iterations asks nothing of the sizes behind other indices.
  bool growsFromNothing =
      empty == EmptyLoops::Grow &&
      llvm::all_of(op.getIndexingMapsArray(),
                   [](AffineMap map) { return map.isProjectedPermutation(); });
  for (auto [loop, multiple, extent, bound] :
       llvm::enumerate(multiples, extents, bounds)) {
    if (multiple > kMaxMultiple)
      return refuse("{0} is more than the limit of {1}", multiple,
                    kMaxMultiple);
    if (bound.least == bound.most && bound.least > 0)
      extent = bound.least;
    int64_t size = extent;
    if (multiple > 1 && ShapedType::isStatic(extent))
      size = int64_t(llvm::alignTo(extent, multiple));
    else if (multiple > 1 && ShapedType::isStatic(bound.most) &&
             bound.most <= multiple && (bound.least > 0 || growsFromNothing))
      size = multiple;
    padding.sizes.push_back(size);
    padding.grown[loop] =
        multiple > 1 && (ShapedType::isDynamic(extent) || size != extent);
    mayBeEmpty |= size != extent && bound.least < 1;
  }
  padding.values.resize(op->getNumOperands());
  padding.masks.resize(op.getNumDpsInits());
  if (padding.grown.none())
    return padding;

  if (!op.hasPureTensorSemantics())
    return refuse("{0} works on memrefs, which cannot be padded; `tile` and "
                  "`peel` give tiles that need no padding",
                  describe(op));
  if (Operation *unsafe = findUnsafeOp(*op.getBlock()))
    return refuse("{0} could trap or have an effect in the padding of {1}",
                  describe(unsafe), describe(op));
  if (llvm::Error error = proveNoBranchOnPoison(op))
    return error;
  if (llvm::Error error = proveUpdateStaysInPlace(op, /*keepsItPlain=*/false))
    return error;
  for (OpOperand &operand : op->getOpOperands()) {
    if (llvm::none_of(
            op.getMatchingIndexingMap(&operand).getResults(),
            [&](AffineExpr expr) { return involvesAny(expr, padding.grown); }))
      continue;
    if (llvm::Error error = proveOperandGrows(op, operand, padding.grown))
      return error;
    padding.values[operand.getOperandNumber()] =
        zeroOf(getElementTypeOrSelf(operand.get()));
  }
  for (auto [index, mask] : llvm::enumerate(padding.masks)) {
    llvm::SmallBitVector reducing =
        tiledLoopsReducing(op, index, padding.grown);
    llvm::append_range(mask.loops, reducing.set_bits());
    if (reducing.any())
      mask.neutral = usableNeutral(op, index, mayBeEmpty);
  }
  choosePadValues(op, padding);
  return padding;
}

bool Padding::needsMasks() const {
  return llvm::any_of(masks,
                      [](const Mask &mask) { return !mask.loops.empty(); });
}

} // namespace mlir::assist
