// Split reduction.
//
//   %sum = linalg.generic ins(%x : 64) outs(%init : scalar) { addf }
// becomes
//   %sum_partial = linalg.generic ins(%x_blocks : 8x8) outs(%zeros : 8) { addf
//   } %sum = linalg.reduce ins(%sum_partial) outs(%init) { addf }
//
// Legal when one associative and commutative op folds each term in, and nothing
// else sees the running value. The init counts once, in the second op.

#include "transforms/actions/ScratchBuffer.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/actions/linalg/Blocking.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/legality/Combiners.h"
#include "transforms/legality/LoopSizeBounds.h"
#include "transforms/legality/VectorForm.h"

namespace mlir::assist {

namespace {
struct Split {
  unsigned loop;
  /// The factor at `loop`, and 0 elsewhere.
  SmallVector<int64_t> sizes;
  Padding padding;
};
} // namespace

/// A tensor or buffer like `init` with one more dimension, full of `neutral`.
static Value buildLanes(Rewriter &rewriter, LinalgOp op, Value init,
                        Value result, int64_t lanes, TypedAttr neutral) {
  Location loc = rewriter.getUnknownLoc();
  SmallVector<OpFoldResult> sizes = sizesOf(rewriter, loc, init);
  sizes.push_back(rewriter.getIndexAttr(lanes));
  Value storage =
      isa<TensorType>(init.getType())
          ? tensor::EmptyOp::create(rewriter, loc, sizes, neutral.getType())
          : buildScratchBuffer(rewriter, sizes, neutral.getType(), op);
  suggestName(storage, result, "lanes");
  Value start = arith::ConstantOp::create(rewriter, loc, neutral);
  auto fill = linalg::FillOp::create(rewriter, loc, start, storage);
  if (fill->getNumResults() == 0)
    return storage;
  suggestName(fill.getResult(0), result, "start");
  return fill.getResult(0);
}

/// Folds the last dimension of `partial` into `init` as `combiner` does.
static linalg::ReduceOp buildCombine(Rewriter &rewriter, Value partial,
                                     Value init, Operation *combiner) {
  Location loc = rewriter.getUnknownLoc();
  auto body = [&](OpBuilder &builder, Location, ValueRange arguments) {
    OperationState state(loc, combiner->getName(), {arguments[1], arguments[0]},
                         combiner->getResultTypes(),
                         combiner->getAttrDictionary().getValue());
    Value combined = builder.create(state)->getResult(0);
    suggestName(combined, "combined");
    linalg::YieldOp::create(builder, loc, combined);
  };
  auto reduce = linalg::ReduceOp::create(
      rewriter, loc, partial, init,
      {cast<ShapedType>(init.getType()).getRank()}, body);
  suggestName(reduce.getBody()->getArgument(0), "lane");
  suggestName(reduce.getBody()->getArgument(1), "so_far");
  return reduce;
}

static std::string rewrite(Rewriter &rewriter, LinalgOp original,
                           const Split &split) {
  std::string name = describe(original);
  GenericOp op = generalize(rewriter, original);
  SmallVector<Value> inits(op.getOutputs());
  auto combiners = llvm::map_to_vector(
      llvm::seq<unsigned>(inits.size()),
      [&](unsigned index) { return reducedTerm(op, index)->getOwner(); });
  llvm::for_each(combiners, dropPoisonFlags);
  Padder padder(rewriter, op, split.padding);
  Blocking blocking(rewriter, padder, split.sizes);
  unsigned lane = blocking.innerLoopOf(split.loop);
  int64_t lanes = split.sizes[split.loop];
  blocking.iterators[lane] = utils::IteratorType::parallel;

  SmallVector<Value> operands;
  SmallVector<SmallVector<AffineExpr>> indices;
  for (OpOperand &operand : op->getOpOperands()) {
    Blocking::Layout layout = blocking.layoutOf(operand);
    indices.push_back(layout.indices);
    if (op.isDpsInput(&operand)) {
      operands.push_back(blocking.expand(operand, layout));
      continue;
    }
    unsigned index = operand.getOperandNumber() - op.getNumDpsInputs();
    indices.back().push_back(rewriter.getAffineDimExpr(lane));
    operands.push_back(
        buildLanes(rewriter, op, operand.get(),
                   op->getNumResults() ? op->getResult(index) : operand.get(),
                   lanes, neutralTermOf(combiners[index])));
  }
  blocking.commit(operands, indices);

  Operation *last = op;
  for (auto [index, init, combiner] : llvm::enumerate(inits, combiners)) {
    rewriter.setInsertionPointAfter(last);
    Value partial = op.getOutputs()[index];
    if (op.hasPureBufferSemantics()) {
      last = buildCombine(rewriter, partial, init, combiner);
    } else {
      Value result = op->getResult(index);
      result.setType(partial.getType());
      last = buildCombine(rewriter, result, init, combiner);
      rewriter.replaceAllUsesExcept(result, last->getResult(0), last);
      suggestName(last->getResult(0), result, "");
      if (nameOf(result).groupSize == 1)
        suggestName(result, result, "partial");
    }
    rewriter.addHandle("combine", last);
  }
  rewriter.addHandle("partial", op);
  bool rounds =
      llvm::any_of(combiners, llvm::IsaPred<arith::AddFOp, arith::MulFOp>);
  return llvm::formatv(
      "{0} is reduced in {1} lanes, which are then combined{2}", name, lanes,
      rounds ? kRoundingNote.str() : "");
}

static std::optional<unsigned> innermostReduction(LinalgOp op) {
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  return loops.empty() ? std::nullopt : std::optional(loops.back());
}

static llvm::Error proveReassociable(LinalgOp op, unsigned loop) {
  if (!linalg::isReductionIterator(op.getIteratorTypesArray()[loop]))
    return refuse("loop {0} of {1} is not a reduction", loop, describe(op));
  for (auto [index, init] : llvm::enumerate(op.getDpsInitsMutable())) {
    std::string name = describe(
        op->getNumResults() > index ? Value(op->getResult(index)) : init.get());
    if (op.getMatchingIndexingMap(&init).isFunctionOfDim(loop))
      return refuse("{0} is indexed by loop {1}, and so not reduced over it",
                    name, loop);
    OpOperand *term = reducedTerm(op, index);
    if (!term || !neutralTermOf(term->getOwner()))
      return refuse("{0} is not one sum, product, minimum, maximum, and, or, "
                    "or xor of its terms, so their order could matter",
                    name);
    // The second op stores every element, which could race.
    if (op.hasPureBufferSemantics() &&
        (!op.getMatchingIndexingMap(&init).isProjectedPermutation() ||
         llvm::any_of(llvm::enumerate(loopSizeBounds(op)), [&](auto bound) {
           return bound.value().least < 1 &&
                  !op.getMatchingIndexingMap(&init).isFunctionOfDim(
                      bound.index());
         })))
      return refuse("{0} may leave elements of the memref {1} alone, which "
                    "combining the lanes would write",
                    describe(op), name);
  }
  return llvm::Error::success();
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  auto op = cast<LinalgOp>(operation);
  std::optional<int64_t> loop = innermostReduction(op);
  if (options.has("dimension"))
    loop = options.integer("dimension");
  if (!loop)
    return refuse("{0} has no reduction", describe(op));
  if (*loop >= op.getNumLoops())
    return badRequest("option \"dimension\" is {0}, but {1} has {2}", *loop,
                      describe(op), counted(op.getNumLoops(), "loop"));
  SmallVector<int64_t> sizes(op.getNumLoops(), 0);
  sizes[*loop] = options.integer("factor");
  if (llvm::Error error = proveReassociable(op, *loop))
    return error;
  if (llvm::Error error = proveCanBlock(op, sizes))
    return error;
  auto padding = Padding::prove(op, sizes, EmptyLoops::Grow);
  if (!padding)
    return padding.takeError();
  return Plan{llvm::formatv("Split reduction into {0} lanes ({1})",
                            sizes[*loop], describe(op)),
              [op, split = Split{unsigned(*loop), sizes, *padding}](
                  Rewriter &rewriter) { return rewrite(rewriter, op, split); }};
}

constexpr int64_t kDefaultFactor = 16;

/// It pays where every input that the loop indexes runs along it in memory.
static Presets presets(Operation *operation) {
  auto op = cast<LinalgOp>(operation);
  std::optional<unsigned> loop = innermostReduction(op);
  if (!loop)
    return {};
  int64_t size = op.getStaticLoopRanges()[*loop];
  return presetIf((ShapedType::isDynamic(size) || size >= 2 * kDefaultFactor) &&
                  llvm::all_of(op.getDpsInputOperands(), [&](OpOperand *input) {
                    AffineMap map = op.getMatchingIndexingMap(input);
                    return !map.isFunctionOfDim(*loop) ||
                           map.getResults().back().isFunctionOfDim(*loop);
                  }));
}

Action splitReductionAction() {
  return {
      .id = "split-reduction",
      .title = "Split reduction",
      .description =
          "Deals the terms of a reduction out to `factor` lanes in turn, and "
          "combines the lanes with the init in a linalg.reduce. The loop over "
          "the lanes is parallel, and follows the split loop. A factor that "
          "does not divide the loop is padded as by `pad`. The rounding of a "
          "sum or product may change. The combining op loses `nsw`, `nuw`, "
          "`nnan` and `ninf`, which held for the old order.",
      .cursor = "a linalg op with a reduction",
      .refusals = "A result is not one sum, product, minimum, maximum, and, "
                  "or, or xor of its terms, or is a float of under 16 bits. "
                  "Wherever `pad` does, if the factor may not divide the loop. "
                  "Memref operands overlap.",
      .options = {{.name = "factor",
                   .type = OptionSpec::Integer,
                   .description = "The number of lanes",
                   .fallback = kDefaultFactor,
                   .minimum = 2,
                   .prompt = true},
                  {.name = "dimension",
                   .type = OptionSpec::Integer,
                   .description = "Index of the loop to split (default: the "
                                  "innermost reduction)",
                   .minimum = 0}},
      .handles = {"partial", "combine"},
      .worksOn = isLinalgOp,
      .presets = presets,
      .plan = plan,
      .exactness = Exactness::Rounding};
}

} // namespace mlir::assist
