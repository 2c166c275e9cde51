// Vectorize.
//
//   %r = linalg.matmul ins(%a_tile, %b_tile) outs(%c)
// becomes
//   %a_vec = vector.transfer_read %a[%i, %k] ...
//   %r_vec = vector.contract %a_vec, %b_vec, %c_vec
//   %r = vector.transfer_write %r_vec, %c[...]
//
// Upstream takes it on trust that the vectors are as long as a dynamic loop,
// which is proven here, and that it understands the op: see VectorForm.h.

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/actions/vector/Neighbours.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/actions/vector/Transfers.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopSizeBounds.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

namespace {

struct Vectorization {
  VectorForm form;
  /// One for each loop, or none if no mask is needed.
  SmallVector<int64_t> maskedSizes;
  /// Whether a sum of products may become a vector.contract.
  bool formsContractions;
  /// The reduction loops that may not run, if the op writes a memref.
  SmallVector<unsigned> mayBeEmpty;
};

} // namespace

/// Makes `use`, in the body of `op`, get its value as a vector with a lane
/// for every iteration. Upstream gives `linalg.index 0` that shape, and a
/// select passes it on. The select then folds to a broadcast, or to nothing.
static void spreadOverLanes(Rewriter &rewriter, LinalgOp op, OpOperand &use) {
  rewriter.setInsertionPoint(use.getOwner());
  Location loc = helperLocation(op);
  Value index = linalg::IndexOp::create(rewriter, loc, 0);
  Value always = arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::eq,
                                       index, index);
  use.set(arith::SelectOp::create(rewriter, loc, always, use.get(), use.get()));
}

/// Upstream tells a reduction by the shape of its term. It adds a scalar term
/// just once, and takes the index of the last loop, which has one dimension,
/// for a term to reduce even if all loops are parallel.
static void spreadTerms(Rewriter &rewriter, LinalgOp op) {
  if (op.getNumReductionLoops() > 0) {
    for (unsigned index : llvm::seq(op.getNumDpsInits()))
      spreadOverLanes(rewriter, op, *reducedTerm(op, index));
  } else if (llvm::any_of(op.getRegionOutputArgs(),
                          [](Value old) { return !old.use_empty(); })) {
    for (linalg::IndexOp index : indexOpsOf(op))
      for (OpOperand &use : llvm::make_early_inc_range(index->getUses()))
        spreadOverLanes(rewriter, op, use);
  }
}

static LogicalResult runUpstream(Rewriter &rewriter, LinalgOp op,
                                 const Vectorization &how) {
  op->getContext()->loadDialect<vector::VectorDialect, ub::UBDialect>();
  if (how.form == VectorForm::Lanewise)
    spreadTerms(rewriter, op);
  rewriter.setInsertionPoint(op);
  auto result =
      linalg::vectorize(rewriter, op, how.maskedSizes,
                        SmallVector<bool>(how.maskedSizes.size(), false), false,
                        false, false, how.form == VectorForm::Contraction);
  if (failed(result))
    return failure();
  rewriter.replaceKeepingNames(op, result->replacements);
  return success();
}

/// Vector code stores its sums even if they have no term, which could race.
static void skipIfEmpty(Rewriter &rewriter, LinalgOp op,
                        ArrayRef<unsigned> loops) {
  rewriter.setInsertionPoint(op);
  Location loc = helperLocation(op);
  Value runs;
  for (unsigned loop : loops) {
    SmallVector<std::pair<Value, unsigned>> dims;
    op.mapIterationSpaceDimToAllOperandDims(loop, dims);
    Value size =
        linalg::createOrFoldDimOp(rewriter, loc, dims[0].first, dims[0].second);
    Value zero = arith::ConstantIndexOp::create(rewriter, loc, 0);
    Value some = arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::sgt,
                                       size, zero);
    runs = runs ? arith::AndIOp::create(rewriter, loc, runs, some) : some;
  }
  if (!runs)
    return;
  suggestName(runs, "has_terms");
  auto guard = scf::IfOp::create(rewriter, loc, runs, /*withElseRegion=*/false);
  rewriter.moveOpBefore(op, guard.thenYield());
}

/// One of the stock lowerings pads a masked maximumf with the negative number
/// nearest to 0, and a minimumf with the largest finite one.
static LogicalResult padExtremum(vector::MaskOp mask,
                                 PatternRewriter &rewriter) {
  auto op =
      dyn_cast_if_present<vector::MultiDimReductionOp>(mask.getMaskableOp());
  if (!op || (op.getKind() != vector::CombiningKind::MAXIMUMF &&
              op.getKind() != vector::CombiningKind::MINIMUMF))
    return failure();
  VectorType type = op.getSourceVectorType();
  Location loc = helperLocation(op);
  Attribute neutral = arith::getIdentityValueAttr(
      op.getKind() == vector::CombiningKind::MAXIMUMF
          ? arith::AtomicRMWKind::maximumf
          : arith::AtomicRMWKind::minimumf,
      type.getElementType(), rewriter, loc);
  Value padded = arith::SelectOp::create(
      rewriter, loc, mask.getMask(), op.getSource(),
      arith::ConstantOp::create(rewriter, loc,
                                DenseElementsAttr::get(type, neutral)));
  suggestName(padded, op.getSource(), "padded");
  Operation *unmasked = rewriter.clone(*op);
  unmasked->setOperand(0, padded);
  rewriter.replaceOp(mask, unmasked);
  return success();
}

static void tidy(Rewriter &rewriter, ArrayRef<Operation *> ops,
                 bool formsContractions) {
  MLIRContext *context = rewriter.getContext();
  RewritePatternSet patterns(context);
  vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  vector::populateVectorTransferPermutationMapLoweringPatterns(patterns);
  if (formsContractions)
    vector::populateVectorReductionToContractPatterns(patterns);
  tensor::populateFoldTensorSubsetIntoVectorTransferPatterns(patterns);
  populateScalarTransferPatterns(patterns);
  patterns.add(padExtremum);
  vector::TransferReadOp::getCanonicalizationPatterns(patterns, context);
  vector::CreateMaskOp::getCanonicalizationPatterns(patterns, context);
  keepingWritesInPlace(rewriter, ops, [&] {
    applyPatternsTo(rewriter, ops, std::move(patterns));
  });
}

static bool isTransferOrMask(Operation *op) {
  return isa<VectorTransferOpInterface, vector::CreateMaskOp,
             vector::ConstantMaskOp, vector::MaskOp>(op);
}

static llvm::Expected<std::string> rewrite(Rewriter &rewriter, LinalgOp op,
                                           const Vectorization &how) {
  std::string name = describe(op);
  ValueName resultName =
      op->getNumResults() ? nameOf(op->getResult(0)) : ValueName();
  bool reduces = op.getNumReductionLoops() > 0;
  SmallVector<Operation *> ops = foldableUsers(op);
  skipIfEmpty(rewriter, op, how.mayBeEmpty);
  // A marker, since the op before may be a slice that is folded away.
  rewriter.setInsertionPoint(op);
  Operation *marker = UnrealizedConversionCastOp::create(
      rewriter, helperLocation(op), TypeRange(), ValueRange());
  rewriter.setInsertionPointAfter(op);
  Operation *endMarker = rewriter.clone(*marker);
  if (failed(runUpstream(rewriter, op, how)))
    return internalError("MLIR could not vectorize {0}", name);
  auto made = [&] {
    SmallVector<Operation *> between;
    for (Operation *at = marker->getNextNode(); at != endMarker;
         at = at->getNextNode())
      at->walk([&](Operation *nested) { between.push_back(nested); });
    return between;
  };
  for (Operation *at : made())
    transferWholeBytes(rewriter, at);
  llvm::append_range(ops, made());
  tidy(rewriter, ops, how.formsContractions);

  Operation *computing = nullptr;
  for (Operation *at : made()) {
    if (auto read = dyn_cast<vector::TransferReadOp>(at); read && !nameOf(read))
      nameAsVector(read, nameOf(read.getBase()));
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
  if (computing && !nameOf(computing->getResult(0)))
    nameAsVector(withMask(computing)->getResult(0), resultName);
  if (computing && !computing->use_empty()) {
    absorb(computing, marker);
    rewriter.addHandle("result", computing);
  }
  rewriter.eraseOp(marker);
  rewriter.eraseOp(endMarker);
  return name + " works on vectors" +
         (how.maskedSizes.empty() ? "" : ", with masks") +
         (reduces ? kRoundingNote.str() : "");
}

/// The stock passes cannot lower a contraction of indices. And of several
/// reduction loops, upstream takes one of length 1 out of a factor that is a
/// broadcast along it, which is invalid with a mask or a scalar result.
static bool canFormContractions(LinalgOp op, ArrayRef<int64_t> sizes) {
  if (llvm::any_of(op.getRegionOutputArgs(),
                   [](Value sum) { return sum.getType().isIndex(); }))
    return false;
  if (op.getNumReductionLoops() < 2 ||
      (op.getNumParallelLoops() > 0 && !needsMasks(op, sizes)))
    return true;
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  return llvm::all_of(loops, [&](unsigned loop) {
    auto varies = [&](OpOperand *input) {
      return op.getMatchingIndexingMap(input).isFunctionOfDim(loop) &&
             !input->get().getDefiningOp<vector::TransferWriteOp>();
    };
    return sizes[loop] > 1 || (!op.hasIndexSemantics() &&
                               llvm::all_of(op.getDpsInputOperands(), varies));
  });
}

/// Whether the op's vector code folds to an operand other than its init, as
/// that of a copy does.
static bool foldsToAnInput(LinalgOp op, const Vectorization &how) {
  return succeedsOnCopy(op, [&](Rewriter &rewriter, Operation *copy) {
    Block *block = copy->getBlock();
    SmallVector<Value> inits(cast<LinalgOp>(copy).getDpsInits());
    if (failed(runUpstream(rewriter, cast<LinalgOp>(copy), how)))
      return failure();
    tidy(rewriter, llvm::to_vector(llvm::make_pointer_range(*block)), false);
    rewriter.finish();
    for (auto [init, result] : llvm::zip(inits, block->back().getOperands()))
      if (isa<BlockArgument>(result) && result != init)
        return success();
    return failure();
  });
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  auto op = cast<LinalgOp>(operation);
  SmallVector<SizeRange> bounds = loopSizeBounds(op);
  SmallVector<int64_t> sizes =
      options.has("sizes")
          ? options.list("sizes")
          : llvm::map_to_vector(bounds, [](SizeRange r) { return r.most; });
  if (sizes.size() != bounds.size())
    return badRequest(
        "option \"sizes\" needs one entry for each of the {0} of {1}",
        counted(bounds.size(), "loop"), describe(op));
  uint64_t points = 1;
  for (auto [loop, bound, size] : llvm::enumerate(bounds, sizes)) {
    if (ShapedType::isDynamic(bound.most))
      return refuse("loop {0} of {1} has no known limit; tile it first", loop,
                    describe(op));
    if (bound.most <= 0)
      return refuse("loop {0} of {1} never runs, and a vector cannot be empty",
                    loop, describe(op));
    if (bound.most > size)
      return refuse("loop {0} of {1} may run {2} times, which a vector of {3} "
                    "cannot hold; tile it first",
                    loop, describe(op), bound.most, size);
    points = llvm::SaturatingMultiply(points, uint64_t(size));
  }
  if (points > kMaxVectorPoints)
    return refuse("vectors of {0:$[x]} are more than {1} elements, and would "
                  "be slow to compile; tile it first",
                  llvm::iterator_range(sizes), kMaxVectorPoints);
  if (llvm::Error error = checkEditable(op))
    return error;
  llvm::Expected<VectorForm> form = proveVectorizable(op, sizes);
  if (!form)
    return form.takeError();
  bool masked = needsMasks(op, sizes);
  Vectorization how{*form,
                    masked ? sizes : SmallVector<int64_t>(),
                    canFormContractions(op, sizes),
                    {}};
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
    if (op.hasPureBufferSemantics() && linalg::isReductionIterator(iterator) &&
        bounds[loop].least < 1)
      how.mayBeEmpty.push_back(loop);
  if (!succeedsOnCopy(op, [&](Rewriter &rewriter, Operation *copy) {
        return runUpstream(rewriter, cast<LinalgOp>(copy), how);
      }))
    return refuse("MLIR has no vector form for the maps or the body of {0}",
                  describe(op));
  if (llvm::Error error = proveForwardingHarmless(op))
    return error;
  if (llvm::Error error = proveNoNewWriteInPlace(op))
    return error;
  if (auto uses = bufferUsesOf(op); !uses.empty() && foldsToAnInput(op, how))
    return refuse("{0} only copies, and MLIR would fold its vector code away "
                  "although it uses the buffer {1}",
                  describe(op), describe(uses.front().memref));
  return Plan{llvm::formatv("Vectorize{0} ({1})", masked ? " with masks" : "",
                            describe(op)),
              [=](Rewriter &rewriter) { return rewrite(rewriter, op, how); }};
}

Action vectorizeAction() {
  return {
      .id = "vectorize",
      .title = "Vectorize",
      .description =
          "Replaces the op by vector code, with a vector.contract for a "
          "contraction. The slices beside it fold into the transfers. A ragged "
          "tile gets masks. A tensor of i1, i4 or the like goes through a "
          "`linalg.copy` to whole bytes, since a vector packs it more tightly "
          "than memory does. The rounding of a reduction may change.",
      .cursor = "a linalg op other than pack, unpack and softmax",
      .refusals =
          "A loop never runs, has no known limit within 64 steps of its size's "
          "computation, or may be longer than its entry in `sizes`. The loops "
          "have more than 4096 points in all. The body could trap in a masked "
          "lane. Memref operands overlap. Vector code would drop, move or add "
          "a read or write of a buffer that a tensor stands for. The op is not "
          "of these "
          "kinds:\n\n"
          "- Elements: `index`, integers and floats of 8, 16, 32, 64 or 128 "
          "bits, and in a tensor any signless integer.\n"
          "- Maps: each index is a different loop, or 0 in a static "
          "dimension, and there are no more indices than loops.\n"
          "- Bodies: elementwise ops with one result other than `math.fpowi`, "
          "constants, `linalg.index` and "
          "`affine.apply`.\n"
          "- Reductions: one add, multiply, minimum, maximum, and, or, or xor "
          "of the running value and any term.\n"
          "- Convolutions: the named 1-D poolings, and `conv_1d`, "
          "`conv_1d_nwc_wcf`, `conv_1d_ncw_fcw` and "
          "`depthwise_conv_1d_nwc_wc`, if they add products of inputs that are "
          "at most widened with their sign, and for `conv_1d` not at all. Only "
          "the channels of the last may "
          "be ragged.",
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
