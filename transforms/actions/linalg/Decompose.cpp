// Decompose.
//
//   %w = linalg.softmax dimension(1) ins(%x) outs(%out)
// becomes
//   %w_max = linalg.generic ...     %w_exp = linalg.generic ...
//   %w_sum = linalg.generic ...     %w = linalg.generic ... outs(%out)
//
// A pack is a pad, a reshape and a transpose, an unpack the reverse, and a pad
// a fill and a copy. These are the ops' definitions. Upstream's versions
// write a softmax's output twice, and lose the write of an unpack.

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/fusion/ReshapeSite.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/WrittenAttributes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

using linalg::PackOp;
using linalg::SoftmaxOp;
using linalg::UnPackOp;

/// Names the op's result, and adds it to the handle.
static Value asPart(Rewriter &rewriter, Operation *part, Operation *whole,
                    StringRef role) {
  suggestName(part->getResult(0), whole->getResult(0), role);
  rewriter.addHandle("parts", part);
  return part->getResult(0);
}

static Value decomposeSoftmax(Rewriter &rewriter, SoftmaxOp op) {
  Location loc = rewriter.getUnknownLoc();
  op->getContext()->loadDialect<math::MathDialect>();
  auto element = cast<FloatType>(getElementTypeOrSelf(op.getInput()));
  SmallVector<OpFoldResult> sizes = sizesOf(rewriter, loc, op.getInput());
  int64_t along = int64_t(op.getDimension());
  AffineMap all = rewriter.getMultiDimIdentityMap(sizes.size()),
            row = all.dropResult(along);
  Value whole = tensor::EmptyOp::create(rewriter, loc, sizes, element);
  sizes.erase(sizes.begin() + along);
  Value rows = tensor::EmptyOp::create(rewriter, loc, sizes, element);
  suggestName(whole, op->getResult(0), "scratch");
  suggestName(rows, op->getResult(0), "rows");

  using Body = function_ref<Value(ValueRange)>;
  auto generic = [&](ValueRange inputs, Value init, ArrayRef<AffineMap> maps,
                     ArrayRef<StringRef> names, StringRef role, Body body) {
    SmallVector<utils::IteratorType> iterators(all.getNumDims(),
                                               utils::IteratorType::parallel);
    if (maps.back() == row)
      iterators[along] = utils::IteratorType::reduction;
    auto build = [&](OpBuilder &, Location, ValueRange arguments) {
      Value result = body(arguments);
      suggestName(result, names.back());
      linalg::YieldOp::create(rewriter, loc, result);
    };
    auto part = GenericOp::create(rewriter, loc, init.getType(), inputs, init,
                                  maps, iterators, build);
    for (auto [argument, name] :
         llvm::zip(part.getBody()->getArguments(), names))
      suggestName(argument, name);
    return asPart(rewriter, part, op, role);
  };
  auto filled = [&](const APFloat &value, StringRef role) {
    Value start = arith::ConstantFloatOp::create(rewriter, loc, element, value);
    return asPart(rewriter, linalg::FillOp::create(rewriter, loc, start, rows),
                  op, role);
  };
  // Upstream starts from the lowest finite value, and passes over NaNs.
  const llvm::fltSemantics &semantics = element.getFloatSemantics();
  Value maxima = generic(
      op.getInput(), filled(APFloat::getLargest(semantics, true), "max_init"),
      {all, row}, {"value", "top", "higher"}, "max", [&](ValueRange in) {
        return arith::MaxNumFOp::create(rewriter, loc, in[0], in[1]);
      });
  Value powers =
      generic({op.getInput(), maxima}, whole, {all, row, all},
              {"value", "top", "unused", "power"}, "exp", [&](ValueRange in) {
                Value shifted =
                    arith::SubFOp::create(rewriter, loc, in[0], in[1]);
                suggestName(shifted, "shifted");
                return math::ExpOp::create(rewriter, loc, shifted);
              });
  Value sums = generic(
      powers, filled(APFloat::getZero(semantics), "sum_init"), {all, row},
      {"power", "total", "added"}, "sum", [&](ValueRange in) {
        return arith::AddFOp::create(rewriter, loc, in[0], in[1]);
      });
  return generic({powers, sums}, op.getOutput(), {all, row, all},
                 {"power", "total", "unused", "share"}, "", [&](ValueRange in) {
                   return arith::DivFOp::create(rewriter, loc, in[0], in[1]);
                 });
}

static Value decomposePad(Rewriter &rewriter, tensor::PadOp op) {
  Location loc = rewriter.getUnknownLoc();
  Value value = op.getConstantPaddingValue();
  if (value && op->isAncestor(value.getParentBlock()->getParentOp()))
    rewriter.moveOpBefore(value.getDefiningOp(), op);
  SmallVector<OpFoldResult> sizes = sizesOf(rewriter, loc, op.getResult());
  Value filled;
  if (value) {
    Value empty = tensor::EmptyOp::create(rewriter, loc, sizes,
                                          op.getType().getElementType());
    suggestName(empty, op.getResult(), "init");
    filled =
        asPart(rewriter, linalg::FillOp::create(rewriter, loc, value, empty),
               op, "border");
  } else {
    SmallVector<Value> dynamicSizes = decomposeMixedValues(sizes).second;
    auto generate =
        tensor::GenerateOp::create(rewriter, loc, op.getType(), dynamicSizes);
    generate.getBody().takeBody(op.getRegion());
    filled = asPart(rewriter, generate, op, "border");
  }
  Tile place{op.getMixedLowPad(), sizesOf(rewriter, loc, op.getSource())};
  // Unlike a bare insert, a copy can be tiled, and lowers to plain loops.
  Value inner = buildSlice(rewriter, loc, filled, place);
  suggestName(inner, op.getResult(), "inner");
  Value copied = asPart(
      rewriter, linalg::CopyOp::create(rewriter, loc, op.getSource(), inner),
      op, "copied");
  return asPart(rewriter,
                tensor::InsertSliceOp::create(rewriter, loc, copied, filled,
                                              place.offsets, place.sizes,
                                              place.strides(rewriter)),
                op, "");
}

namespace {
/// The plain tensor with each tiled dimension split in two.
struct Blocks {
  template <typename Op> Blocks(Rewriter &rewriter, Op op, Value packed);

  Regrouping regrouping;
  /// For each packed dimension, that of the blocks.
  SmallVector<int64_t> permutation;
};
} // namespace

template <typename Op> Blocks::Blocks(Rewriter &rewriter, Op op, Value packed) {
  ArrayRef<int64_t> tiled = op.getInnerDimsPos();
  SmallVector<OpFoldResult> sizes =
      sizesOf(rewriter, rewriter.getUnknownLoc(), packed);
  int64_t rank = int64_t(sizes.size() - tiled.size()), next = 0;
  for (int64_t dim = 0; dim < rank; ++dim) {
    regrouping.groups.push_back({next++});
    if (llvm::is_contained(tiled, dim))
      regrouping.groups.back().push_back(next++);
  }
  for (int64_t dim = 0; dim < rank; ++dim)
    permutation.push_back(
        regrouping
            .groups[op.getOuterDimsPerm().empty() ? dim
                                                  : op.getOuterDimsPerm()[dim]]
            .front());
  for (int64_t dim : tiled)
    permutation.push_back(regrouping.groups[dim].back());
  regrouping.expandedSizes =
      applyPermutation(sizes, invertPermutationVector(permutation));
}

/// Upstream crashes on a transpose of rank 0.
static Operation *buildPermuted(Rewriter &rewriter, Value source, Value init,
                                ArrayRef<int64_t> permutation) {
  Location loc = rewriter.getUnknownLoc();
  if (llvm::is_sorted(permutation))
    return linalg::CopyOp::create(rewriter, loc, source, init);
  auto type = cast<RankedTensorType>(init.getType());
  source =
      castIfNeeded(rewriter, loc, source,
                   type.clone(applyPermutation(
                       type.getShape(), invertPermutationVector(permutation))));
  return linalg::TransposeOp::create(rewriter, loc, source, init, permutation);
}

static Value padToBlocks(Rewriter &rewriter, PackOp op, const Blocks &blocks) {
  Location loc = rewriter.getUnknownLoc();
  Value source = op.getSource();
  SmallVector<OpFoldResult> low(op.getSourceRank(), rewriter.getIndexAttr(0)),
      high = low;
  for (int64_t dim : op.getInnerDimsPos()) {
    ArrayRef<int64_t> group = blocks.regrouping.groups[dim];
    AffineExpr count, size, used;
    bindSymbols(op.getContext(), count, size, used);
    high[dim] = buildAffine<affine::AffineApplyOp>(
        rewriter, loc, AffineMap::get(0, 3, count * size - used),
        {blocks.regrouping.expandedSizes[group[0]],
         blocks.regrouping.expandedSizes[group[1]],
         sizeOf(rewriter, loc, source, dim)});
    if (auto value = dyn_cast<Value>(high[dim]))
      nameIfNew(value, source, "extra" + std::to_string(dim));
  }
  if (llvm::all_of(high, isZeroInteger))
    return source;
  auto pad = tensor::PadOp::create(rewriter, loc, Type(), source, low, high,
                                   op.getPaddingValue());
  for (BlockArgument index : pad.getBody()->getArguments())
    suggestName(index, "d" + Twine(index.getArgNumber()));
  suggestName(pad, source, "padded");
  rewriter.addHandle("parts", pad);
  return pad;
}

static Value decomposePack(Rewriter &rewriter, PackOp op) {
  Blocks blocks(rewriter, op, op.getDest());
  Value source = op.getPaddingValue() ? padToBlocks(rewriter, op, blocks)
                                      : Value(op.getSource());
  if (!blocks.regrouping.changesNothing()) {
    source =
        buildReshape(rewriter, source, blocks.regrouping, Towards::Expanded);
    suggestName(source, op.getSource(), "blocks");
    rewriter.addHandle("parts", source.getDefiningOp());
  }
  return asPart(
      rewriter,
      buildPermuted(rewriter, source, op.getDest(), blocks.permutation), op,
      "");
}

static Value decomposeUnpack(Rewriter &rewriter, UnPackOp op) {
  Location loc = rewriter.getUnknownLoc();
  Blocks blocks(rewriter, op, op.getSource());
  Value empty =
      tensor::EmptyOp::create(rewriter, loc, blocks.regrouping.expandedSizes,
                              getElementTypeOrSelf(op.getSource()));
  suggestName(empty, op.getResult(), "init");
  Value plain =
      asPart(rewriter,
             buildPermuted(rewriter, op.getSource(), empty,
                           invertPermutationVector(blocks.permutation)),
             op, "blocks");
  if (!blocks.regrouping.changesNothing())
    plain = asPart(rewriter,
                   tensor::CollapseShapeOp::create(rewriter, loc, plain,
                                                   blocks.regrouping.groups),
                   op, "padded");
  if (plain.getType() != op.getDestType() ||
      !op.getDestType().hasStaticShape()) {
    Tile part{
        SmallVector<OpFoldResult>(op.getDestRank(), rewriter.getIndexAttr(0)),
        sizesOf(rewriter, loc, op.getDest())};
    plain = asPart(rewriter,
                   tensor::ExtractSliceOp::create(
                       rewriter, loc, op.getDestType(), plain, part.offsets,
                       part.sizes, part.strides(rewriter)),
                   op, "part");
  }
  return asPart(rewriter,
                linalg::CopyOp::create(rewriter, loc, plain, op.getDest()), op,
                "");
}

static std::string rewrite(Rewriter &rewriter, Operation *op) {
  std::string name = describe(op);
  op->getContext()->loadDialect<linalg::LinalgDialect>();
  rewriter.setInsertionPoint(op);
  using Parts = std::pair<Value, const char *>;
  Parts parts =
      llvm::TypeSwitch<Operation *, Parts>(op)
          .Case([&](SoftmaxOp softmax) {
            return std::pair(decomposeSoftmax(rewriter, softmax),
                             "a maximum, an exponential, a sum and a division");
          })
          .Case([&](PackOp pack) {
            return std::pair(decomposePack(rewriter, pack),
                             "a reshape and a transpose");
          })
          .Case([&](UnPackOp unpack) {
            return std::pair(decomposeUnpack(rewriter, unpack),
                             "a transpose, a reshape and a copy");
          })
          .Case([&](tensor::PadOp pad) {
            return std::pair(decomposePad(rewriter, pad),
                             "a border and a copy");
          });
  Value result = parts.first;
  Operation *last = result.getDefiningOp();
  absorb(last, op);
  last->setDiscardableAttrs(writtenAttributes(op));
  rewriter.nameSuccessor(op, last);
  rewriter.replaceKeepingNames(op,
                               castIfNeeded(rewriter, helperLocation(op),
                                            result, op->getResultTypes()[0]));
  return name + " is written out as " + parts.second;
}

static llvm::Error provePadPlain(tensor::PadOp pad) {
  if (pad.getNofold())
    return refuse("{0} is `nofold`, which the parts could not say",
                  describe(pad.getResult()));
  for (int64_t amount :
       llvm::concat<const int64_t>(pad.getStaticLow(), pad.getStaticHigh()))
    if (ShapedType::isStatic(amount) && amount < 0)
      return refuse("{0} pads by {1}, which MLIR does not define",
                    describe(pad.getResult()), amount);
  // tensor.generate runs the body for the inner elements too.
  for (Operation &op : pad.getBody()->without_terminator())
    if (!isSafeToSpeculate(&op))
      return refuse("{0} could trap or have an effect where {1} does not pad",
                    describe(&op), describe(pad.getResult()));
  return llvm::Error::success();
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults())) {
    if (isa<BaseMemRefType>(value.getType()))
      return refuse("{0} works on memrefs, for which MLIR does not define it",
                    describe(op));
    auto type = dyn_cast<RankedTensorType>(value.getType());
    if (type && type.getEncoding())
      return refuse("{0} has an encoding, which the parts may not support",
                    describe(value));
    if (type && llvm::is_contained(type.getShape(), 0))
      return refuse("{0} has no elements, so it has no slices",
                    describe(value));
  }
  if (op->getNumResults() != 1)
    return refuse("{0} does not have one result", describe(op));
  if (auto softmax = dyn_cast<SoftmaxOp>(op)) {
    Type element = getElementTypeOrSelf(softmax.getInput());
    if (!isa<FloatType>(element) || element.getIntOrFloatBitWidth() < 16 ||
        element != getElementTypeOrSelf(softmax.getOutput()) ||
        softmax.getOutput().getType() != op->getResultTypes()[0])
      return refuse("{0} does not work on one type of float of 16 bits or more",
                    describe(op));
  }
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    if (llvm::Error error = provePadPlain(pad))
      return error;
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(op);
      dps && bufferWrittenThrough(*dps.getDpsInitOperand(0)) &&
      isBackedByBuffer(op->getOperand(0)))
    return refuse("{0} reads and writes tensors that stand for buffers, and "
                  "this could change whether it works on a copy",
                  describe(op));
  return Plan{"Decompose (" + describe(op) + ")",
              [op](Rewriter &rewriter) { return rewrite(rewriter, op); }};
}

Action decomposeAction() {
  return {.id = "decompose",
          .title = "Decompose",
          .description =
              "Writes the op out as simpler ones, which the other actions "
              "take. A softmax becomes a maximum, an exponential, a sum and a "
              "division; a pack a pad, a reshape and a transpose; an unpack "
              "the reverse; and a pad a fill and a copy. The last part "
              "keeps the name and the attributes.",
          .cursor = "linalg.softmax, linalg.pack, linalg.unpack or tensor.pad",
          .refusals = "The op works on memrefs. A pad is `nofold`, or its body "
                      "could trap. The op both reads and writes tensors that "
                      "stand for buffers.",
          .handles = {"parts"},
          .worksOn =
              [](Operation *op) {
                return isa<SoftmaxOp, PackOp, UnPackOp, tensor::PadOp>(op);
              },
          .presets = [](Operation *) { return presetIf(true); },
          .plan = plan};
}

} // namespace mlir::assist
