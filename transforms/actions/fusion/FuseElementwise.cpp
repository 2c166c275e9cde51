// Fuse elementwise producer.
//
//   %sq = linalg.generic ins(%a) { mulf }
//   %r = linalg.generic ins(%sq) { addf }
// becomes
//   %r = linalg.generic ins(%a) { mulf; addf }
//
// Legal when the producer computes each element once, from that iteration
// alone. Upstream keeps an init that the producer reads as an output, which is
// wrong if the consumer broadcasts or reduces; here it becomes an input.

#include "transforms/actions/AppendResult.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/IntegerSets.h"
#include "transforms/legality/Tileability.h"
#include "transforms/reading/WrittenAttributes.h"

namespace mlir::assist {
namespace {

class ElementwiseFusion {
public:
  explicit ElementwiseFusion(OpOperand &use)
      : consumer(cast<LinalgOp>(use.getOwner())),
        producer(use.get().getDefiningOp<LinalgOp>()),
        result(cast<OpResult>(use.get())), position(use.getOperandNumber()) {}

  llvm::Error plan();
  llvm::Error proveComputedOnce();
  std::string apply(Rewriter &rewriter);

private:
  void mapLoops();
  void chooseResults();
  SmallVector<OpOperand *> updatedOperands();
  AffineMap fusedMap(OpOperand &operand) {
    return simplifyAffineMap(
        producer.getMatchingIndexingMap(&operand).compose(producerLoops));
  }
  /// Whether the consumer's `use` reads what one iteration of the producer
  /// gives.
  bool isServed(OpOperand &use) {
    auto read = dyn_cast<OpResult>(use.get());
    return use.getOwner() == consumer && consumer.isDpsInput(&use) && read &&
           read.getOwner() == producer &&
           (use.getOperandNumber() == position ||
            (writesEachElementOnce(producer, read.getResultNumber()) &&
             consumer.getMatchingIndexingMap(&use) ==
                 fusedMap(
                     *producer.getDpsInitOperand(read.getResultNumber()))));
  }
  SmallVector<Value> inlineProducer(Rewriter &rewriter, GenericOp fused);

  LinalgOp consumer, producer;
  OpResult result;
  unsigned position;
  /// The producer's loops in terms of the consumer's.
  AffineMap producerLoops;
  /// The consumer's inputs that go, and the producer's operands that come.
  SmallVector<unsigned> served;
  SmallVector<OpOperand *> incoming;
  /// The producer's results that the fused op gives too.
  SmallVector<unsigned> carried;
  bool producerGoes = false;
};

void ElementwiseFusion::mapLoops() {
  MLIRContext *context = consumer.getContext();
  // A loop that does not pick the element has one iteration.
  SmallVector<AffineExpr> loops(producer.getNumLoops(),
                                getAffineConstantExpr(0, context));
  for (auto [written, read] : llvm::zip(
           producer.getIndexingMapMatchingResult(result).getResults(),
           consumer.getMatchingIndexingMap(&consumer->getOpOperand(position))
               .getResults()))
    if (auto loop = dyn_cast<AffineDimExpr>(written))
      loops[loop.getPosition()] = read;
  producerLoops = AffineMap::get(consumer.getNumLoops(), 0, loops, context);
}

/// The producer's inputs of which the fused op will be a plain update.
SmallVector<OpOperand *> ElementwiseFusion::updatedOperands() {
  if (consumer.getNumDpsInits() != 1 || !consumer.isAllParallelLoops())
    return {};
  OpOperand *init = consumer.getDpsInitOperand(0);
  // A producer that stays comes before the write, and needs no copy either.
  return llvm::filter_to_vector(
      producer.getDpsInputOperands(), [&](OpOperand *input) {
        return input->get() == init->get() && fusedMap(*input).isIdentity() &&
               consumer.getMatchingIndexingMap(init).isIdentity();
      });
}

/// The producer goes if the fused op can give every other use its result whole.
void ElementwiseFusion::chooseResults() {
  bool visitsAllOnce = producerLoops.isPermutation() &&
                       consumer.hasPureTensorSemantics() &&
                       consumer.getNumReductionLoops() == 0;
  producerGoes = true;
  for (OpResult value : producer->getResults()) {
    bool needed = bool(bufferWrittenThrough(
        *producer.getDpsInitOperand(value.getResultNumber())));
    producerGoes &= !needed || (visitsAllOnce &&
                                producer->getBlock() == consumer->getBlock());
    for (OpOperand &use : value.getUses()) {
      if (isServed(use) || isSizeQuery(use))
        continue;
      needed = true;
      Operation *user =
          consumer->getBlock()->findAncestorOpInBlock(*use.getOwner());
      producerGoes &= visitsAllOnce && user &&
                      consumer->isBeforeInBlock(user) &&
                      producer->getBlock() == consumer->getBlock();
    }
    if (needed) {
      carried.push_back(value.getResultNumber());
      producerGoes &= writesEachElementOnce(producer, carried.back());
    }
  }
  if (!producerGoes)
    carried.clear();
}

llvm::Error ElementwiseFusion::plan() {
  for (LinalgOp op : {producer, consumer})
    if (llvm::Error error = checkEditable(op))
      return error;
  if (!producer.hasPureTensorSemantics())
    return refuse("{0} also works on memrefs", describe(producer));
  for (OpOperand &init : producer.getDpsInitsMutable()) {
    unsigned index = producer.getTiedOpResult(&init).getResultNumber();
    bool matters =
        index == result.getResultNumber() || bodyReads(producer, init);
    if (matters && !writesEachElementOnce(producer, index))
      return refuse(
          producer.getNumReductionLoops() > 0
              ? "{0} is a reduction, not elementwise; `tile-and-fuse` can "
                "fuse it"
              : "{0} does not write each of its elements exactly once",
          describe(producer->getResult(index)));
  }
  mapLoops();
  if (llvm::Error error = proveCanRunAt(producer, consumer, updatedOperands()))
    return error;
  if (llvm::Error error =
          proveUpdateStaysInPlace(producer, producerLoops.isIdentity()))
    return error;
  if (llvm::Error error =
          proveUpdateStaysInPlace(consumer, /*keepsItPlain=*/true))
    return error;
  chooseResults();
  if (!producerGoes)
    if (llvm::Error error = proveInitIsCopied(producer))
      return error;
  for (OpOperand &init : producer.getDpsInitsMutable())
    if (Value buffer = bufferWrittenThrough(init); buffer && !producerGoes)
      return refuse("{0} is computed in place in the writable buffer {1}, "
                    "which the fused op could not write in its stead",
                    describe(producer), describe(buffer));

  SmallVector<OperandView> views;
  for (auto [operand, view] :
       llvm::zip(consumer->getOpOperands(), viewsOf(consumer))) {
    if (isServed(operand))
      served.push_back(operand.getOperandNumber());
    else
      views.push_back(view);
  }
  auto bringIn = [&](OpOperand &operand) {
    incoming.push_back(&operand);
    OperandView &view = views.emplace_back(OperandView{
        fusedMap(operand), SmallVector<int64_t>(producer.getShape(&operand))});
    for (auto [dim, expr] : llvm::enumerate(
             producer.getMatchingIndexingMap(&operand).getResults()))
      if (!isa<AffineDimExpr>(expr) ||
          !isa<AffineDimExpr>(expr.compose(producerLoops)))
        view.simplified.push_back(dim);
  };
  for (OpOperand &operand : producer->getOpOperands())
    if (producer.isDpsInput(&operand) ||
        (bodyReads(producer, operand) &&
         !llvm::is_contained(
             carried, producer.getTiedOpResult(&operand).getResultNumber())))
      bringIn(operand);
  // The init has the result's shape, so it can keep a loop's size known.
  if (carried.empty() && !boundsEveryLoop(views, consumer.getNumLoops()))
    bringIn(*producer.getDpsInitOperand(result.getResultNumber()));
  return proveLoopSizesKept(consumer, views);
}

/// Whether `map` may give the same for two points that differ in `loop`.
static bool mayRepeat(AffineMap map, ArrayRef<int64_t> extents, unsigned loop) {
  unsigned count = extents.size();
  auto dim = [&](unsigned at) {
    return getAffineDimExpr(at, map.getContext());
  };
  Conjunction same{dim(count + loop) - dim(loop) - 1};
  for (AffineExpr expr : map.getResults()) {
    AffineExpr difference = expr.shiftDims(count, count) - expr;
    llvm::append_values(same, difference, -difference);
  }
  for (unsigned at : llvm::seq(2 * count)) {
    same.push_back(dim(at));
    if (int64_t extent = extents[at % count]; ShapedType::isStatic(extent))
      same.push_back(extent - 1 - dim(at));
  }
  return !isLinear({same}) || isSatisfiable({same});
}

/// To be called after `plan`.
llvm::Error ElementwiseFusion::proveComputedOnce() {
  // A fill, copy, broadcast or transpose has nothing to repeat.
  if (llvm::all_of(
          producer.getBlock()->without_terminator(),
          [](Operation &op) { return op.hasTrait<OpTrait::ConstantLike>(); }))
    return llvm::Error::success();
  if (!producerGoes)
    return refuse("{0} would stay for its other uses and be computed twice, "
                  "which `recompute` forbids",
                  describe(producer));
  SmallVector<int64_t> extents = consumer.getStaticLoopRanges();
  for (unsigned loop : llvm::seq(extents.size()))
    if (mayRepeat(producerLoops, extents, loop))
      return refuse("{0} would be computed again in {1} of loop {2} of "
                    "{3}, which `recompute` forbids",
                    describe(producer),
                    producerLoops.isFunctionOfDim(loop)
                        ? "the overlapping windows"
                        : "each step",
                    loop, describe(consumer));
  return llvm::Error::success();
}

/// Copies the producer's body to the start of the fused one. Returns what it
/// yields.
SmallVector<Value> ElementwiseFusion::inlineProducer(Rewriter &rewriter,
                                                     GenericOp fused) {
  Block *body = producer.getBlock();
  auto argumentOf = [&](OpOperand *operand) {
    unsigned number = operand->getOperandNumber();
    return number < body->getNumArguments() ? body->getArgument(number)
                                            : BlockArgument();
  };
  IRMapping mapping;
  unsigned next = served.back() + 1;
  for (OpOperand *operand : incoming) {
    BlockArgument old = argumentOf(operand);
    AffineMap map = fusedMap(*operand);
    auto inputs = fused.getDpsInputOperands();
    auto *same = llvm::find_if(inputs, [&](OpOperand *input) {
      return input->get() == operand->get() &&
             fused.getMatchingIndexingMap(input) == map;
    });
    Value argument =
        same != inputs.end()
            ? fused.getMatchingBlockArgument(*same)
            : insertInput(fused, next++, operand->get(), map,
                          old ? old.getLoc() : rewriter.getUnknownLoc());
    if (old)
      mapping.map(old, argument);
    suggestElementName(argument, operand->get());
  }
  for (auto [index, argument] : llvm::zip(
           carried, fused.getBody()->getArguments().take_back(carried.size())))
    if (BlockArgument old = argumentOf(producer.getDpsInitOperand(index))) {
      mapping.map(old, argument);
      argument.setLoc(old.getLoc());
    }

  rewriter.setInsertionPointToStart(fused.getBody());
  for (Operation &op : body->without_terminator())
    rewriter.clone(op, mapping);
  // The values pass through a placeholder, since an index may be replaced.
  auto yield =
      cast<linalg::YieldOp>(rewriter.clone(*body->getTerminator(), mapping));
  remapIndices(rewriter,
               llvm::map_to_vector(indexOpsOf(producer),
                                   [&](Operation *index) {
                                     return cast<linalg::IndexOp>(
                                         mapping.lookup(index));
                                   }),
               producerLoops);
  SmallVector<Value> values(yield.getValues());
  rewriter.eraseOp(yield);
  return values;
}

std::string ElementwiseFusion::apply(Rewriter &rewriter) {
  std::string summary =
      !producerGoes ? describe(producer) + " is recomputed in " +
                          describe(consumer) + ", and stays for its other uses"
      : llvm::is_contained(carried, result.getResultNumber())
          ? "2 ops become 1, which also gives " + describe(result)
          : "2 ops become 1; " + describeIntermediate(result) + " goes away";
  GenericOp fused = generalize(rewriter, consumer);
  for (Value own : fused.getResults())
    suggestName(own, own, "");
  for (unsigned index : carried) {
    OpOperand *init = producer.getDpsInitOperand(index);
    SmallVector<AffineMap> maps = fused.getIndexingMapsArray();
    maps.push_back(fusedMap(*init));
    fused =
        cast<GenericOp>(appendResult(rewriter, fused, init->get().getType()));
    fused.getOutputsMutable().append(init->get());
    fused.getBody()->addArgument(getElementTypeOrSelf(init->get()),
                                 rewriter.getUnknownLoc());
    setLoops(fused, maps, fused.getIteratorTypesArray());
  }
  absorb(fused, producer);

  SmallVector<Value> values = inlineProducer(rewriter, fused);
  for (unsigned input : llvm::reverse(served)) {
    rewriter.replaceAllUsesWith(
        fused.getBody()->getArgument(input),
        values[cast<OpResult>(fused.getOperand(input)).getResultNumber()]);
    eraseInput(rewriter, fused, input);
  }
  rewriter.addHandle("fused", fused);
  if (!producerGoes)
    return summary;

  for (Value old : producer->getResults())
    redirectSizeQueries(rewriter, old);
  auto yield = cast<linalg::YieldOp>(fused.getBody()->getTerminator());
  for (auto [index, whole] :
       llvm::zip(carried, fused.getResults().take_back(carried.size()))) {
    yield.getValuesMutable().append(values[index]);
    suggestName(whole, producer->getResult(index), "");
    rewriter.replaceAllUsesWith(producer->getResult(index), whole);
  }
  for (NamedAttribute attribute : writtenAttributes(producer))
    if (!fused->hasAttr(attribute.getName()))
      fused->setDiscardableAttr(attribute.getName(), attribute.getValue());
  rewriter.nameSuccessor(producer, fused);
  rewriter.eraseOp(producer);
  return summary;
}

} // namespace

static SmallVector<OpOperand *> producedInputs(LinalgOp op) {
  return llvm::filter_to_vector(op.getDpsInputOperands(), [](OpOperand *input) {
    return bool(input->get().getDefiningOp<LinalgOp>());
  });
}

/// The inputs of linalg ops that `op` feeds, in source order.
static SmallVector<OpOperand *> consumingInputs(Operation *op) {
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : op->getUses())
    if (auto user = dyn_cast<LinalgOp>(use.getOwner());
        user && user.isDpsInput(&use))
      uses.push_back(&use);
  sortInSourceOrder(uses);
  return uses;
}

static llvm::Expected<Plan> planUse(OpOperand *use, bool recompute) {
  auto consumer = cast<LinalgOp>(use->getOwner());
  if (!consumer.isDpsInput(use) || !use->get().getDefiningOp<LinalgOp>())
    return refuse("{0} is not an input that a linalg op produces",
                  describe(use->get()));
  ElementwiseFusion fusion(*use);
  if (llvm::Error error = fusion.plan())
    return error;
  if (!recompute)
    if (llvm::Error error = fusion.proveComputedOnce())
      return error;
  // Two operands of one value differ only in their position.
  bool ambiguous =
      llvm::any_of(consumer.getDpsInputOperands(), [&](OpOperand *other) {
        return other->get() == use->get() &&
               consumer.getMatchingIndexingMap(other) !=
                   consumer.getMatchingIndexingMap(use);
      });
  return Plan{
      llvm::formatv(
          "Fuse {0} into {1}{2}", describe(use->get()), describe(consumer),
          ambiguous
              ? " (operand " + std::to_string(use->getOperandNumber()) + ")"
              : ""),
      [fusion](Rewriter &rewriter) mutable { return fusion.apply(rewriter); }};
}

/// Names the action that would give the op a linalg op as its producer.
static std::string whyNoProducer(LinalgOp op) {
  std::string reason =
      "no linalg op feeds " + describe(op) + " or is fed by it";
  for (Value input : op.getDpsInputs()) {
    Operation *producer = input.getDefiningOp();
    if (isa_and_present<linalg::SoftmaxOp>(producer))
      return reason + "; `decompose` " + describe(input) + " first";
    if (isa_and_present<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
            producer) &&
        producer->getOperand(0).getDefiningOp<LinalgOp>())
      return reason + "; `fuse-reshape-by-expansion` can move " +
             describe(input) + " out of the way";
  }
  return reason;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto planOne = [&](OpOperand *use) {
    return planUse(use, options.boolean("recompute"));
  };
  SmallVector<OpOperand *> uses = producedInputs(cast<LinalgOp>(op));
  if (uses.empty() && !consumingInputs(op).empty()) {
    uses = consumingInputs(op);
    if (options.has("operand"))
      llvm::erase_if(uses, [&](OpOperand *use) {
        return use->getOperandNumber() != options.integer("operand");
      });
    return firstLegal(uses, planOne,
                      "no linalg op has " + describe(op) + " as that operand");
  }
  auto chosen = chooseOperands(op, uses, options);
  if (!chosen)
    return chosen.takeError();
  return firstLegal(*chosen, planOne, whyNoProducer(cast<LinalgOp>(op)));
}

static Presets presets(Operation *op) {
  SmallVector<OpOperand *> inputs = producedInputs(cast<LinalgOp>(op));
  return inputs.empty() ? presetIf(!consumingInputs(op).empty())
                        : operandPresets(inputs);
}

Action fuseElementwiseAction() {
  return {
      .id = "fuse-elementwise",
      .title = "Fuse elementwise producer",
      .description =
          "Moves the producer's body into the consumer's; named ops become "
          "linalg.generic. If the producer has other uses, the fused op gives "
          "them "
          "their result where it can, and otherwise the producer stays. An op "
          "that "
          "is fed by a linalg op is taken as the consumer.",
      .cursor = "a linalg op: the consumer, or the producer",
      .refusals =
          "The producer is a reduction or writes only part of its result. Its "
          "body has side effects, or reads memory that may change. An operand "
          "has an encoding. Without `recompute`, the producer would be "
          "computed twice.",
      .options = {operandOption(),
                  {.name = "recompute",
                   .type = OptionSpec::Boolean,
                   .description =
                       "Whether to fuse a producer that also stays for other "
                       "uses, or that the consumer broadcasts or reads through "
                       "overlapping windows",
                   .fallback = true}},
      .handles = {"fused"},
      .worksOn = isLinalgOp,
      .presets = presets,
      .plan = plan,
      .rank = Action::Rank::Featured};
}

} // namespace mlir::assist
