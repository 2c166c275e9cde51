// Vectorize.
//
//   %r = linalg.matmul ins(%a_tile, %b_tile) outs(%c)
// becomes
//   %a_vec = vector.transfer_read %a[%i, %k] ...
//   %r_vec = vector.contract %a_vec, %b_vec, %c_vec
//   %r = vector.transfer_write %r_vec, %c[...]
//
// Upstream takes it on trust that the vectors are as long as a dynamic loop,
// and that masked-off lanes cannot trap. Both are proven here.

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/LoopSizeBounds.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

static llvm::Error checkBody(LinalgOp op, bool masked) {
  for (Operation &nested : op.getBlock()->without_terminator()) {
    if (isa<tensor::ExtractOp>(nested))
      return refuse("{0} gathers from a tensor", describe(&nested));
    if (masked && !isa<linalg::IndexOp>(nested) && !isSafeToSpeculate(&nested))
      return refuse("{0} could trap in a lane that is masked off",
                    describe(&nested));
  }
  for (auto [index, init] : llvm::enumerate(op.getDpsInitsMutable())) {
    if (op.getNumReductionLoops() == 0 && writesEachElementOnce(op, index))
      continue;
    // Vector code combines all the terms at once, so there is no running value.
    Value partial = op.getMatchingBlockArgument(&init);
    Value yielded = op.getBlock()->getTerminator()->getOperand(index);
    if (!partial.hasOneUse() ||
        *partial.user_begin() != yielded.getDefiningOp() ||
        !yielded.hasOneUse() || op.getNumReductionLoops() == 0)
      return refuse("{0} is not a plain reduction", describe(init.get()));
    AffineMap map = op.getMatchingIndexingMap(&init);
    for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
      if (map.isFunctionOfDim(loop) !=
          (iterator == utils::IteratorType::parallel))
        return refuse("the iterator types of {0} do not match its output",
                      describe(op));
  }
  return proveIterationsReorderable(op);
}

static LogicalResult runUpstream(Rewriter &rewriter, Operation *op,
                                 ArrayRef<int64_t> maskedSizes) {
  op->getContext()->loadDialect<vector::VectorDialect, ub::UBDialect>();
  // A named contraction would extend mixed types as signed, whatever its body
  // says.
  bool asContraction =
      isa<linalg::ContractionOpInterface>(op) &&
      llvm::all_equal(llvm::map_range(op->getOperandTypes(), [](Type type) {
        return getElementTypeOrSelf(type);
      }));
  rewriter.setInsertionPoint(op);
  auto result = linalg::vectorize(rewriter, op, maskedSizes,
                                  SmallVector<bool>(maskedSizes.size(), false),
                                  false, false, false, asContraction);
  if (failed(result))
    return failure();
  rewriter.replaceKeepingNames(op, result->replacements);
  return success();
}

static void tidy(Rewriter &rewriter, ArrayRef<Operation *> ops) {
  MLIRContext *context = rewriter.getContext();
  RewritePatternSet patterns(context);
  vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  vector::populateVectorTransferPermutationMapLoweringPatterns(patterns);
  vector::populateVectorReductionToContractPatterns(patterns);
  tensor::populateFoldTensorSubsetIntoVectorTransferPatterns(patterns);
  vector::TransferReadOp::getCanonicalizationPatterns(patterns, context);
  vector::CreateMaskOp::getCanonicalizationPatterns(patterns, context);
  applyPatternsTo(rewriter, ops, std::move(patterns));
}

/// `%a_vec` for `%a` and `%a_tile` alike, but `%a_acc` for `%a_tile_acc`.
static void suggestVectorName(Value vector, ValueName tensor) {
  StringRef stem = tensor.base.split("_tile").first;
  suggestName(vector,
              stem.empty() || tensor.isNumbered()
                  ? std::string("vec")
                  : stem.str() +
                        (tensor.base.ends_with("_tile_acc") ? "_acc" : "_vec"));
}

static bool isTransferOrMask(Operation *op) {
  return isa<VectorTransferOpInterface, vector::CreateMaskOp,
             vector::ConstantMaskOp, vector::MaskOp>(op);
}

static llvm::Expected<std::string> rewrite(Rewriter &rewriter, LinalgOp op,
                                           ArrayRef<int64_t> maskedSizes) {
  std::string name = describe(op);
  ValueName resultName =
      op->getNumResults() ? nameOf(op->getResult(0)) : ValueName();
  bool reduces = op.getNumReductionLoops() > 0;
  SmallVector<Operation *> ops;
  for (Operation *user : op->getUsers())
    if (isa<tensor::InsertSliceOp, vector::TransferReadOp>(user) &&
        !llvm::is_contained(ops, user))
      ops.push_back(user);
  // A marker, since the op before may be a slice that is folded away.
  rewriter.setInsertionPoint(op);
  Operation *marker = UnrealizedConversionCastOp::create(
      rewriter, helperLocation(op), TypeRange(), ValueRange());
  rewriter.setInsertionPointAfter(op);
  Operation *endMarker = rewriter.clone(*marker);
  if (failed(runUpstream(rewriter, op, maskedSizes)))
    return internalError("MLIR could not vectorize {0}", name);
  auto made = [&] {
    SmallVector<Operation *> between;
    for (Operation *at = marker->getNextNode(); at != endMarker;
         at = at->getNextNode())
      at->walk([&](Operation *nested) { between.push_back(nested); });
    return between;
  };
  llvm::append_range(ops, made());
  tidy(rewriter, ops);

  Operation *computing = nullptr;
  for (Operation *at : made()) {
    if (auto read = dyn_cast<vector::TransferReadOp>(at); read && !nameOf(read))
      suggestVectorName(read, nameOf(read.getBase()));
    // Upstream locates a store at its value, but it is what stands for `op`.
    if (isa<vector::TransferWriteOp>(at) && at->getNumResults() == 0)
      at->setLoc(marker->getLoc());
    bool givesVector =
        at->getNumResults() == 1 && isa<VectorType>(at->getResultTypes()[0]);
    if (isa<vector::ContractionOp, vector::MultiDimReductionOp>(at) ||
        (givesVector && !isTransferOrMask(at) &&
         !matchPattern(at, m_Constant()) &&
         !isa_and_present<vector::ContractionOp>(computing)))
      computing = at;
  }
  if (computing && !nameOf(computing->getResult(0))) {
    Operation *around = computing->getParentOp();
    suggestVectorName(
        (isa<vector::MaskOp>(around) ? around : computing)->getResult(0),
        resultName);
  }
  if (computing && !computing->use_empty()) {
    absorb(computing, marker);
    rewriter.addHandle("result", computing);
  }
  rewriter.eraseOp(marker);
  rewriter.eraseOp(endMarker);
  return name + " works on vectors" +
         (maskedSizes.empty() ? "" : ", with masks") +
         (reduces ? kRoundingNote.str() : "");
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  auto op = cast<LinalgOp>(operation);
  SmallVector<int64_t> bounds = loopSizeBounds(op),
                       sizes = options.has("sizes") ? options.list("sizes")
                                                    : bounds;
  if (sizes.size() != bounds.size())
    return badRequest(
        "option \"sizes\" needs one entry for each of the {0} of {1}",
        counted(bounds.size(), "loop"), describe(op));
  uint64_t points = 1;
  for (auto [loop, bound, size] : llvm::enumerate(bounds, sizes)) {
    if (ShapedType::isDynamic(bound))
      return refuse("loop {0} of {1} has no known limit; tile it first", loop,
                    describe(op));
    if (bound > size || bound <= 0)
      return refuse("loop {0} of {1} may run {2} times, which a vector of {3} "
                    "cannot hold; tile it first",
                    loop, describe(op), bound, size);
    points = llvm::SaturatingMultiply(points, uint64_t(size));
  }
  if (points > kMaxVectorPoints)
    return refuse("vectors of {0:$[x]} are more than {1} elements, and would "
                  "be slow to compile; tile it first",
                  llvm::iterator_range(sizes), kMaxVectorPoints);
  bool masked = op.hasDynamicShape() || sizes != op.getStaticLoopRanges();
  if (llvm::Error error = checkEditable(op))
    return error;
  if (llvm::Error error = checkBody(op, masked))
    return error;
  SmallVector<int64_t> maskedSizes = masked ? sizes : SmallVector<int64_t>();
  if (!succeedsOnCopy(op, [&](Rewriter &rewriter, Operation *copy) {
        return runUpstream(rewriter, copy, maskedSizes);
      }))
    return refuse("MLIR has no vector form for the maps or the body of {0}",
                  describe(op));
  return Plan{
      llvm::formatv("Vectorize{0} ({1})", masked ? " with masks" : "",
                    describe(op)),
      [=](Rewriter &rewriter) { return rewrite(rewriter, op, maskedSizes); }};
}

Action vectorizeAction() {
  return {.id = "vectorize",
          .title = "Vectorize",
          .description = "Replaces the op by vector code, with a "
                         "vector.contract for a contraction. The slices "
                         "beside it fold into the transfers. A ragged tile "
                         "gets masks. The rounding of a "
                         "reduction may change.",
          .cursor = "a linalg op",
          .refusals = "A loop has no known limit within 64 steps of its size's "
                      "computation, or may be longer than its "
                      "entry in `sizes`. The loops have more "
                      "than 4096 points in all. The body gathers, or could "
                      "trap in a masked lane.",
          .options = {{.name = "sizes",
                       .type = OptionSpec::IntegerList,
                       .description = "Vector length for each loop (default: "
                                      "the most that it can run)",
                       .minimum = 1}},
          .handles = {"result"},
          .worksOn = isLinalgOp,
          .presets = [](Operation *) { return presetIf(true); },
          .plan = plan,
          .exactness = Exactness::Rounding};
}

} // namespace mlir::assist
