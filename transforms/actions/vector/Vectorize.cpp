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
// The other ops get code of our own: see SteppedCode.h and Relayout.h.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/actions/vector/Neighbours.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/actions/vector/Relayout.h"
#include "transforms/actions/vector/SteppedCode.h"
#include "transforms/actions/vector/Transfers.h"
#include "transforms/actions/vector/UpstreamCode.h"
#include "transforms/actions/vector/VectorNames.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopSizeBounds.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

namespace {

struct Vectorization {
  /// Builds the code before the op or a copy of it, and gives the new results.
  std::function<FailureOr<SmallVector<Value>>(Rewriter &, Operation *)> build;
  bool masked = false, reduces = false;
  /// Whether a sum of products may yet become a vector.contract.
  bool formsContractions = false;
  /// The reduction loops that may not run, if the op writes a memref.
  SmallVector<unsigned> mayBeEmpty = {};
};

} // namespace

/// Turns each reduction by a compare and a select into one by a single op.
static void combineDirectly(Rewriter &rewriter, LinalgOp op) {
  if (op.getNumReductionLoops() == 0 || !hasPlainReductions(op))
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  for (unsigned index : llvm::seq(op.getNumDpsInits())) {
    std::optional<arith::AtomicRMWKind> kind = selectedExtremum(op, index);
    if (!kind)
      continue;
    Operation *select =
        op.getBlock()->getTerminator()->getOperand(index).getDefiningOp();
    Operation *test = select->getOperand(0).getDefiningOp();
    rewriter.setInsertionPoint(select);
    rewriter.replaceOp(select, arith::getReductionOp(*kind, rewriter,
                                                     helperLocation(select),
                                                     select->getOperand(1),
                                                     select->getOperand(2)));
    rewriter.eraseOp(test);
  }
}

static LogicalResult replaceByVectorCode(Rewriter &rewriter, Operation *op,
                                         const Vectorization &how) {
  op->getContext()
      ->loadDialect<vector::VectorDialect, ub::UBDialect,
                    memref::MemRefDialect>();
  rewriter.setInsertionPoint(op);
  if (auto linalgOp = dyn_cast<LinalgOp>(op))
    combineDirectly(rewriter, linalgOp);
  FailureOr<SmallVector<Value>> results = how.build(rewriter, op);
  if (failed(results))
    return failure();
  rewriter.replaceKeepingNames(op, *results);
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

/// The ops that stand for the linalg op: the contraction of each step if there
/// are any, and otherwise the last op that computes.
static SmallVector<Operation *> computingOps(ArrayRef<Operation *> code) {
  auto contractions =
      llvm::filter_to_vector(code, llvm::IsaPred<vector::ContractionOp>);
  if (!contractions.empty())
    return contractions;
  Operation *last = nullptr;
  for (Operation *at : code) {
    bool givesVector =
        at->getNumResults() == 1 && isa<VectorType>(at->getResultTypes()[0]);
    bool reshapes = isa<vector::ShapeCastOp>(at) ||
                    (givesVector &&
                     cast<VectorType>(at->getResultTypes()[0]).getRank() == 0 &&
                     isa<vector::BroadcastOp>(at));
    if (isa<vector::MultiDimReductionOp>(at) ||
        (givesVector && !isTransferOrMask(at) && !(last && reshapes) &&
         !matchPattern(at, m_Constant())))
      last = at;
  }
  if (!last)
    return {};
  return {last};
}

static llvm::Expected<std::string> rewrite(Rewriter &rewriter,
                                           DestinationStyleOpInterface op,
                                           const Vectorization &how) {
  std::string name = describe(op);
  ValueName resultName =
      op->getNumResults() ? nameOf(op->getResult(0)) : ValueName();
  SmallVector<Operation *> ops = foldableUsers(op);
  if (!how.mayBeEmpty.empty())
    skipIfEmpty(rewriter, cast<LinalgOp>(*op), how.mayBeEmpty);
  // A marker, since the op before may be a slice that is folded away.
  rewriter.setInsertionPoint(op);
  Operation *marker = UnrealizedConversionCastOp::create(
      rewriter, helperLocation(op), TypeRange(), ValueRange());
  rewriter.setInsertionPointAfter(op);
  Operation *endMarker = rewriter.clone(*marker);
  if (failed(replaceByVectorCode(rewriter, op, how)))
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

  // Upstream locates a store at its value, but it is what stands for `op`.
  for (Operation *at : made())
    if (isa<vector::TransferWriteOp>(at) && at->getNumResults() == 0)
      at->setLoc(marker->getLoc());
  SmallVector<Operation *> computing = computingOps(made());
  if (!computing.empty() && !nameOf(computing.back()->getResult(0)))
    nameAsVector(wrapperOf(computing.back())->getResult(0), resultName);
  nameVectorCode(made(), resultName);
  llvm::erase_if(computing, [](Operation *at) { return at->use_empty(); });
  if (!computing.empty())
    absorb(computing.back(), marker);
  for (Operation *at : computing)
    rewriter.addHandle("result", at);
  rewriter.eraseOp(marker);
  rewriter.eraseOp(endMarker);
  return name + " works on vectors" + (how.masked ? ", with masks" : "") +
         (how.reduces ? kRoundingNote.str() : "");
}

/// Whether the op's vector code folds to an input, or to a tensor that the body
/// reads, as that of a copy does.
static bool foldsToAnInput(Operation *op, const Vectorization &how) {
  return succeedsOnCopy(op, [&](Rewriter &rewriter, Operation *copy) {
    Block *block = copy->getBlock();
    SmallVector<Value> inits(
        cast<DestinationStyleOpInterface>(copy).getDpsInits());
    if (failed(replaceByVectorCode(rewriter, copy, how)))
      return failure();
    tidy(rewriter, llvm::to_vector(llvm::make_pointer_range(*block)), false);
    rewriter.finish();
    for (auto [init, result] : llvm::zip(inits, block->back().getOperands()))
      if (isa<BlockArgument>(result) && result != init)
        return success();
    return failure();
  });
}

/// A length for each loop. Each point of the loops takes `elements` lanes.
static llvm::Expected<SmallVector<int64_t>>
chooseSizes(Operation *op, ArrayRef<SizeRange> bounds, uint64_t elements,
            const Options &options) {
  SmallVector<int64_t> sizes =
      options.has("sizes")
          ? options.list("sizes")
          : llvm::map_to_vector(bounds, [](SizeRange r) { return r.most; });
  if (sizes.size() != bounds.size())
    return badRequest(
        "option \"sizes\" needs one entry for each of the {0} of {1}",
        counted(bounds.size(), "loop"), describe(op));
  uint64_t points = elements;
  for (auto [loop, bound, size] : llvm::enumerate(bounds, sizes)) {
    if (ShapedType::isDynamic(bound.most))
      return refuse("loop {0} of {1} has no known limit; `tile` it first", loop,
                    describe(op));
    if (bound.most <= 0)
      return refuse("loop {0} of {1} never runs, and a vector cannot be empty",
                    loop, describe(op));
    if (bound.most > size)
      return refuse("loop {0} of {1} may run {2} times, which a vector of {3} "
                    "cannot hold; `tile` it first",
                    loop, describe(op), bound.most, size);
    points = llvm::SaturatingMultiply(points, uint64_t(size));
  }
  if (points > kMaxVectorPoints)
    return refuse("the vectors of {0} would have {1} elements, more than {2}, "
                  "and be slow to compile; `tile` it first",
                  describe(op), points, kMaxVectorPoints);
  return sizes;
}

static llvm::Expected<Vectorization> planLoops(LinalgOp op,
                                               const Options &options) {
  SmallVector<SizeRange> bounds = loopSizeBounds(op);
  auto sizes = chooseSizes(op, bounds, 1, options);
  if (!sizes)
    return sizes.takeError();
  if (llvm::Error error = checkEditable(op))
    return error;
  llvm::Expected<VectorForm> form = proveVectorizable(op, *sizes);
  if (!form)
    return form.takeError();
  Vectorization how;
  how.reduces = op.getNumReductionLoops() > 0;
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
    if (op.hasPureBufferSemantics() && linalg::isReductionIterator(iterator) &&
        bounds[loop].least < 1)
      how.mayBeEmpty.push_back(loop);
  if (*form == VectorForm::Stepped) {
    llvm::Expected<LanePlan> lanes = planLanes(op, *sizes, bounds);
    if (!lanes)
      return lanes.takeError();
    how.masked = lanes->ragged.any();
    how.reduces &= !lanes->inOrder;
    how.build = [lanes = *lanes](Rewriter &rewriter, Operation *at) {
      return buildSteppedCode(rewriter, cast<LinalgOp>(at), lanes);
    };
    return how;
  }
  how.masked = needsMasks(op, *sizes);
  how.formsContractions = canFormContractions(op, *sizes);
  if (!how.masked)
    sizes->clear();
  how.build = [form = *form, sizes = *sizes](Rewriter &rewriter,
                                             Operation *at) {
    return buildUpstreamCode(rewriter, cast<LinalgOp>(at), form, sizes);
  };
  return how;
}

static llvm::Expected<Vectorization> planRelayout(Operation *op,
                                                  const Options &options) {
  llvm::Expected<Relayout> relayout = Relayout::of(op);
  if (!relayout)
    return relayout.takeError();
  auto sizes = chooseSizes(op, relayout->outerBounds(),
                           relayout->tileElements(), options);
  if (!sizes)
    return sizes.takeError();
  return Vectorization{[relayout = *relayout,
                        sizes = *sizes](Rewriter &rewriter, Operation *at) {
    return SmallVector<Value>{relayout.build(rewriter, at, sizes)};
  }};
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  if (isa<linalg::SoftmaxOp, tensor::PadOp>(operation))
    return refuse("{0} is several loop nests in one; `decompose` it first",
                  describe(operation));
  auto op = cast<DestinationStyleOpInterface>(operation);
  llvm::Expected<Vectorization> planned =
      isLinalgOp(op) ? planLoops(cast<LinalgOp>(operation), options)
                     : planRelayout(op, options);
  if (!planned)
    return planned.takeError();
  const Vectorization &how = *planned;
  if (!succeedsOnCopy(op, [&](Rewriter &rewriter, Operation *copy) {
        return replaceByVectorCode(rewriter, copy, how);
      }))
    return refuse("MLIR has no vector form for the maps or the body of {0}",
                  describe(op));
  if (llvm::Error error = proveForwardingHarmless(op))
    return error;
  if (llvm::Error error = proveNoNewWriteInPlace(op))
    return error;
  SmallVector<BufferUse> uses;
  op->walk([&](Operation *at) { llvm::append_range(uses, bufferUsesOf(at)); });
  if (!uses.empty() && foldsToAnInput(op, how))
    return refuse("{0} only copies, and MLIR would fold its vector code away "
                  "although it uses the buffer {1}",
                  describe(op), describe(uses.front().memref));
  return Plan{llvm::formatv("Vectorize{0} ({1})",
                            how.masked ? " with masks" : "", describe(op)),
              [=](Rewriter &rewriter) { return rewrite(rewriter, op, how); }};
}

Action vectorizeAction() {
  return {
      .id = "vectorize",
      .title = "Vectorize",
      .description =
          "Replaces the op by vector code, with a vector.contract for a "
          "contraction. The slices beside it fold into the transfers. A ragged "
          "tile gets masks. The window of a convolution or pooling is written "
          "out step by step, and so is a reduction that must keep its order, "
          "such as an argmax. A `tensor.extract` becomes a read or a gather. A "
          "tensor of i1, i4 or the like goes through a `linalg.copy` to whole "
          "bytes, since a vector packs it more tightly than memory does. The "
          "rounding of a reduction may change.",
      .cursor = "a linalg op, pack or unpack",
      .refusals =
          "A loop never runs, has no known limit within 64 steps of its size's "
          "computation, or may be longer than its entry in `sizes`. The loops "
          "have more than 4096 points in all, or more than 128 steps to write "
          "out. The body could trap in a masked lane. Memref operands overlap. "
          "Vector code would drop, move or add a read or write of a buffer "
          "that a tensor stands for. The op is not of these kinds:\n\n"
          "- Elements: `index`, integers and floats of 8, 16, 32, 64 or 128 "
          "bits, and in a tensor that is not packed or gathered from, any "
          "signless integer.\n"
          "- Maps: each index of an input ascends with at most one parallel "
          "loop of its own, by a constant stride. The reduction loops that it "
          "adds have a fixed length.\n"
          "- Bodies: elementwise ops with one result other than `math.fpowi`, "
          "constants, `linalg.index`, `affine.apply` and `tensor.extract`.\n"
          "- Packs and unpacks: of tensors, with constant inner tiles. Their "
          "loops are the outer dimensions of the packed tensor.",
      .options = {{.name = "sizes",
                   .type = OptionSpec::IntegerList,
                   .description = "Vector length for each loop (default: "
                                  "the most that it can run)",
                   .minimum = 1}},
      .handles = {"result"},
      .worksOn =
          [](Operation *op) {
            return isa<LinalgOp, linalg::PackOp, linalg::UnPackOp,
                       linalg::SoftmaxOp, tensor::PadOp>(op);
          },
      .presets =
          [](Operation *op) {
            return presetIf(!isa<linalg::SoftmaxOp, tensor::PadOp>(op));
          },
      .plan = plan,
      .exactness = Exactness::Rounding};
}

} // namespace mlir::assist
