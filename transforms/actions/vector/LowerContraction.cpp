// Lower contraction.
//
//   %r = vector.contract %a, %b, %c
// becomes
//   %r = vector.outerproduct %a_column, %b_row, %c
//
// The terms may be added in another order, or with fused multiply-adds.

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/actions/vector/VectorNames.h"
#include "transforms/legality/Accesses.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::assist {

using Strategy = vector::VectorContractLowering;

static vector::ContractionOp contractionAt(Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op);
  return dyn_cast_if_present<vector::ContractionOp>(mask ? mask.getMaskableOp()
                                                         : op);
}

/// Upstream's outer products take the mask's dimensions to be in the order of
/// the result's. This renumbers the parallel loops so that they are.
static void orderLoopsAsResult(Rewriter &rewriter, vector::ContractionOp op,
                               vector::MaskOp mask) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  SmallVector<int64_t> order;
  unsigned resultDim = 0;
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
    order.push_back(iterator == vector::IteratorType::parallel
                        ? maps[2].getDimPosition(resultDim++)
                        : loop);
  if (llvm::is_sorted(order))
    return;
  AffineMap oldLoops = inversePermutation(
      AffineMap::getPermutationMap(order, rewriter.getContext()));
  for (AffineMap &map : maps)
    map = map.compose(oldLoops);
  // Upstream's outer products need the rows to come from the left operand.
  if (!maps[0].isFunctionOfDim(maps[2].getDimPosition(resultDim - 2))) {
    std::swap(maps[0], maps[1]);
    op->setOperands({op.getRhs(), op.getLhs(), op.getAcc()});
  }
  op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  rewriter.setInsertionPoint(mask);
  mask.getMaskMutable().assign(vector::TransposeOp::create(
      rewriter, helperLocation(op), mask.getMask(), order));
}

static void lower(Rewriter &rewriter, Operation *op, Strategy strategy) {
  rewriter.getContext()->loadDialect<ub::UBDialect>();
  if (auto mask = dyn_cast<vector::MaskOp>(op))
    orderLoopsAsResult(rewriter, contractionAt(op), mask);
  RewritePatternSet patterns(rewriter.getContext());
  vector::populateVectorContractLoweringPatterns(
      patterns, strategy, 1, /*disableOuterProductLowering=*/true);
  // The mask is listed so that the new ops beside it are within reach.
  llvm::SmallSetVector<Operation *, 2> ops;
  ops.insert(contractionAt(op));
  ops.insert(op);
  applyPatternsTo(rewriter, ops.getArrayRef(), std::move(patterns));
}

/// The new ops of `block` that will stay, in order.
static SmallVector<Operation *> liveNewOps(Rewriter &rewriter, Block *block) {
  auto ops = llvm::filter_to_vector(rewriter.newOps(), [&](Operation *op) {
    return op->getBlock() == block;
  });
  llvm::sort(ops,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  DenseSet<Operation *> dead;
  auto isDead = [&](Operation *op) { return dead.contains(op); };
  for (Operation *op : llvm::reverse(ops))
    if (llvm::all_of(op->getUsers(), isDead))
      dead.insert(op);
  llvm::erase_if(ops, isDead);
  return ops;
}

/// Upstream's `getIterationBounds` looks for a reduction loop on the left only.
static SmallVector<int64_t> loopSizes(vector::ContractionOp op) {
  SmallVector<int64_t> sizes(op.getIteratorTypes().size(), 1);
  for (auto [map, type] :
       llvm::zip(op.getIndexingMapsArray(),
                 std::array{op.getLhsType(), op.getRhsType()}))
    for (auto [dim, size] : llvm::enumerate(type.getShape()))
      sizes[map.getDimPosition(dim)] = size;
  return sizes;
}

/// Whether it takes one outer product for each step of a fixed last loop. Any
/// other lowering unrolls a scalable dimension as if it were fixed.
static bool isSumOfOuterProducts(vector::ContractionOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  unsigned last = maps[0].getNumDims() - 1;
  std::optional<unsigned> summed =
      maps[0].getResultPosition(getAffineDimExpr(last, op.getContext()));
  if (last > 2 || maps[2].getNumResults() != last ||
      maps[2].isFunctionOfDim(last) || !summed ||
      !maps[1].isFunctionOfDim(last) ||
      op.getLhsType().getScalableDims()[*summed])
    return false;
  return maps[0].getNumResults() + maps[1].getNumResults() == last + 2 &&
         (last < 2 ||
          (maps[0].isFunctionOfDim(0) && maps[1].isFunctionOfDim(1)));
}

/// Proves that upstream's patterns read the op as it is defined.
static llvm::Error proveLowerable(vector::ContractionOp op,
                                  ArrayRef<int64_t> sizes, Strategy strategy) {
  std::string name = describe(wrapperOf(op));
  // Some of upstream's patterns add whatever the kind.
  if (op.getKind() != vector::CombiningKind::ADD)
    return refuse("{0} does not combine by adding", name);
  Type factor = op.getLhsType().getElementType(),
       sum = getElementTypeOrSelf(op.getAccType());
  if (factor != sum &&
      !(factor.isIntOrFloat() && sum.isIntOrFloat() &&
        factor.isInteger() == sum.isInteger() &&
        factor.getIntOrFloatBitWidth() < sum.getIntOrFloatBitWidth()))
    return refuse("{0} sums {1} in {2}, which is no wider type of that kind",
                  name, factor, sum);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray())) {
    bool parallel = iterator == vector::IteratorType::parallel;
    if (maps[2].isFunctionOfDim(loop) != parallel)
      return refuse("the iterator types of {0} do not match its result", name);
    if (!parallel && sizes[loop] != 1 &&
        maps[0].isFunctionOfDim(loop) != maps[1].isFunctionOfDim(loop))
      return refuse("only one operand of {0} uses its reduction loop {1}", name,
                    loop);
  }
  bool scalable = op.getLhsType().isScalable() || op.getRhsType().isScalable();
  bool isDotProduct = sizes.size() == 1 && strategy != Strategy::ParallelArith;
  if (scalable && !isDotProduct &&
      !(strategy == Strategy::OuterProduct && isSumOfOuterProducts(op)))
    return refuse("{0} has a scalable dimension, which this would unroll",
                  name);
  return llvm::Error::success();
}

static llvm::Expected<Plan> plan(Operation *at, const Options &options) {
  vector::ContractionOp contraction = contractionAt(at);
  Operation *op = wrapperOf(contraction);
  std::string name = options.string("strategy");
  Strategy strategy = llvm::StringSwitch<Strategy>(name)
                          .Case("dot", Strategy::Dot)
                          .Case("parallelarith", Strategy::ParallelArith)
                          .Default(Strategy::OuterProduct);
  SmallVector<int64_t> sizes = loopSizes(contraction);
  uint64_t points = 1;
  for (int64_t size : sizes)
    points = llvm::SaturatingMultiply(points, uint64_t(size));
  if (points > kMaxVectorPoints)
    return refuse("{0} has more than {1} points, and would be slow to compile",
                  describe(op), kMaxVectorPoints);
  if (llvm::Error error = proveLowerable(contraction, sizes, strategy))
    return error;
  if (op->use_empty())
    return refuse("nothing uses {0}", describe(op));
  if (!succeedsOnCopy(op, [&](Rewriter &rewriter, Operation *copy) {
        Operation *function = copy->getParentOp();
        lower(rewriter, copy, strategy);
        return failure(function
                           ->walk([](vector::ContractionOp) {
                             return WalkResult::interrupt();
                           })
                           .wasInterrupted());
      }))
    return refuse("MLIR cannot lower {0} with the strategy {1}", describe(op),
                  name);
  return Plan{
      llvm::formatv("Lower contraction with {0} ({1})", name, describe(op)),
      [=](Rewriter &rewriter) {
        std::string summary =
            describe(op) + " is lowered with " + name + kRoundingNote.str();
        Block *block = op->getBlock();
        ValueName result = nameOf(op->getResult(0));
        lower(rewriter, op, strategy);
        nameVectorCode(liveNewOps(rewriter, block), result);
        return summary;
      }};
}

Action lowerContractionAction() {
  return {.id = "lower-contraction",
          .title = "Lower contraction",
          .description =
              "Replaces the op by simpler vector ops. Outer products suit a "
              "matmul tile; MLIR's own default, `dot`, can be many times "
              "slower. Rounding may change.",
          .cursor = "a vector.contract",
          .refusals =
              "It has more than 4096 points, or is not of these kinds:\n\n"
              "- It adds products, with or without a mask.\n"
              "- Each loop is parallel and indexes the result, or is a "
              "reduction that indexes both operands or has length 1.\n"
              "- The result has the elements of the operands or, for the outer "
              "products of a matmul or matvec, wider ones of their kind.\n"
              "- A dimension is scalable only in a dot product, or as a "
              "parallel loop of such outer products.",
          .options = {{.name = "strategy",
                       .type = OptionSpec::Choice,
                       .description = "What it becomes",
                       .fallback = "outerproduct",
                       .choices = {"outerproduct", "dot", "parallelarith"}}},
          .worksOn = [](Operation *op) { return bool(contractionAt(op)); },
          .presets = [](Operation *) { return presetIf(true); },
          .plan = plan,
          .exactness = Exactness::Rounding};
}

} // namespace mlir::assist
