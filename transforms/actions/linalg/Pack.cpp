// Pack.
//
//   %r = linalg.matmul ins(%a, %b) outs(%c)           // %b is 256x64
// becomes, for 16 columns and %b alone,
//   %b_packed = linalg.pack %b ...                    // 4x256x16
//   %c_blocks = tensor.expand_shape %c ...
//   %r_blocks = linalg.generic ins(%a, %b_packed) outs(%c_blocks)
//   %r = tensor.collapse_shape %r_blocks ...
//
// The iterations keep their order, so this is legal where the padding is.
// Upstream pads with zeros whatever the body, and packs every operand.

#include "transforms/actions/ScratchBuffer.h"
#include "transforms/actions/fusion/Shapes.h"
#include "transforms/actions/linalg/Blocking.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

namespace {

struct Packing {
  SmallVector<int64_t> sizes;
  Padding padding;
  /// For each operand, whether it is copied into blocks.
  llvm::SmallBitVector copied;
};

/// The order of a packed operand's dimensions, as linalg.pack states it.
struct BlockOrder {
  /// A block follows the one before it along the reduction, and within a block
  /// the lanes of a vector are adjacent.
  BlockOrder(LinalgOp op, OpOperand &operand, const Blocking::Layout &layout);

  SmallVector<int64_t> outer, inner;
  SmallVector<OpFoldResult> tiles;
  /// For each packed dimension, that of the layout.
  SmallVector<int64_t> permutation;
};

} // namespace

BlockOrder::BlockOrder(LinalgOp op, OpOperand &operand,
                       const Blocking::Layout &layout) {
  llvm::SmallBitVector reductions(op.getNumLoops());
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
    reductions[loop] = linalg::isReductionIterator(iterator);
  auto isReduced = [&](int64_t dim) {
    return involvesAny(op.getMatchingIndexingMap(&operand).getResult(dim),
                       reductions);
  };
  for (bool isFirstHalf : {true, false}) {
    for (int64_t dim : llvm::seq(int64_t(layout.groups.size()))) {
      if (isReduced(dim) != isFirstHalf)
        outer.push_back(dim);
      else if (layout.groups[dim].size() > 1)
        inner.push_back(dim);
    }
  }
  for (int64_t dim : outer)
    permutation.push_back(layout.groups[dim].front());
  for (int64_t dim : inner) {
    permutation.push_back(layout.groups[dim].back());
    tiles.push_back(layout.sizes[permutation.back()]);
  }
  if (llvm::is_sorted(outer))
    outer.clear();
}

static Value packTensor(Rewriter &rewriter, Padder &padder, OpOperand &operand,
                        const BlockOrder &order, ArrayRef<OpFoldResult> sizes) {
  Location loc = rewriter.getUnknownLoc();
  Value empty = tensor::EmptyOp::create(rewriter, loc, sizes,
                                        getElementTypeOrSelf(operand.get()));
  if (padder.op.isDpsInit(&operand) && padder.canRemake(operand))
    return padder.remake(operand, empty, "packed");
  suggestName(empty, operand.get(), "buffer");
  std::optional<Value> padValue;
  if (padder.isPadded(operand))
    padValue = padder.padValue(operand);
  auto pack =
      linalg::PackOp::create(rewriter, loc, padder.padWindows(operand), empty,
                             order.inner, order.tiles, padValue, order.outer);
  suggestName(pack.getResult(), operand.get(), "packed");
  rewriter.addHandle("packs", pack);
  return pack.getResult();
}

/// linalg.pack takes no memrefs.
static Value packMemref(Rewriter &rewriter, Value expanded, OpOperand &operand,
                        const BlockOrder &order, ArrayRef<OpFoldResult> sizes) {
  Value buffer = buildScratchBuffer(
      rewriter, sizes, getElementTypeOrSelf(expanded), operand.getOwner());
  suggestName(buffer, operand.get(), "packed");
  rewriter.addHandle("packs", linalg::TransposeOp::create(
                                  rewriter, rewriter.getUnknownLoc(), expanded,
                                  buffer, order.permutation));
  return buffer;
}

static std::string rewrite(Rewriter &rewriter, LinalgOp original,
                           const Packing &packing) {
  std::string name = describe(original);
  Padder padder(rewriter, generalize(rewriter, original), packing.padding);
  LinalgOp op = padder.op;
  Blocking blocking(rewriter, padder, packing.sizes);
  SmallVector<Value> operands;
  SmallVector<SmallVector<AffineExpr>> indices;
  SmallVector<Blocking::Layout> layouts;
  SmallVector<BlockOrder> orders;
  SmallVector<std::string> copied;
  for (OpOperand &operand : op->getOpOperands()) {
    const Blocking::Layout &layout =
        layouts.emplace_back(blocking.layoutOf(operand));
    const BlockOrder &order = orders.emplace_back(op, operand, layout);
    if (!packing.copied[operand.getOperandNumber()]) {
      operands.push_back(blocking.expand(operand, layout));
      indices.push_back(layout.indices);
      continue;
    }
    copied.push_back(describe(operand.get()));
    SmallVector<OpFoldResult> sizes =
        applyPermutation(layout.sizes, order.permutation);
    operands.push_back(op.hasPureTensorSemantics()
                           ? packTensor(rewriter, padder, operand, order, sizes)
                           : packMemref(rewriter,
                                        blocking.expand(operand, layout),
                                        operand, order, sizes));
    indices.push_back(applyPermutation(layout.indices, order.permutation));
  }
  blocking.commit(operands, indices);

  for (unsigned index : llvm::seq(op->getNumResults())) {
    unsigned number = op.getNumDpsInputs() + index;
    if (!packing.copied[number]) {
      blocking.collapseResult(index, layouts[number]);
      continue;
    }
    const BlockOrder &order = orders[number];
    restoreResult(rewriter, op, index, "packed",
                  [&](Value result, RankedTensorType) -> Value {
                    return linalg::UnPackOp::create(
                               rewriter, rewriter.getUnknownLoc(), result,
                               blocking.oldDestination(index), order.inner,
                               order.tiles, order.outer)
                        .getResult();
                  });
  }
  rewriter.addHandle("result", op);
  return llvm::formatv("{0} works on blocks of {1}{2}", name,
                       llvm::join(copied, ", "),
                       packing.padding.grown.any() ? ", with padding" : "");
}

/// The loop along the last dimension of the first output.
static std::optional<unsigned> columnLoopOf(LinalgOp op) {
  if (op.getNumDpsInits() > 0)
    for (AffineExpr last : op.getMatchingIndexingMap(op.getDpsInitOperand(0))
                               .getResults()
                               .take_back())
      if (auto loop = dyn_cast<AffineDimExpr>(last))
        return loop.getPosition();
  return std::nullopt;
}

/// Two vectors of eight lanes, or one of sixteen.
constexpr int64_t kDefaultBlock = 16;

static std::vector<int64_t> suggestSizes(LinalgOp op) {
  std::vector<int64_t> sizes(op.getNumLoops(), 0);
  if (std::optional<unsigned> columns = columnLoopOf(op))
    sizes[*columns] = kDefaultBlock;
  return sizes;
}

static llvm::Expected<llvm::SmallBitVector>
chooseCopied(LinalgOp op, ArrayRef<int64_t> sizes, const Options &options) {
  llvm::SmallBitVector copied(op->getNumOperands(), !options.has("operands"));
  for (int64_t index : options.list("operands")) {
    if (index >= op->getNumOperands())
      return badRequest("option \"operands\" has {0}, but {1} has {2}", index,
                        describe(op), counted(op->getNumOperands(), "operand"));
    copied.set(index);
  }
  for (OpOperand &operand : op->getOpOperands())
    if (!hasSplitDimension(op, operand, sizes) ||
        (op.isDpsInit(&operand) && !op.hasPureTensorSemantics()))
      copied.reset(operand.getOperandNumber());
  if (copied.none())
    return refuse("none of these operands of {0} is an input, or an output "
                  "tensor, with a dimension along a packed loop",
                  describe(op));
  return copied;
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  auto op = cast<LinalgOp>(operation);
  auto sizes = options.has("sizes") ? perLoop(op, options, "sizes")
                                    : llvm::to_vector(suggestSizes(op));
  if (!sizes)
    return sizes.takeError();
  auto copied = chooseCopied(op, *sizes, options);
  if (!copied)
    return copied.takeError();
  if (llvm::Error error = proveCanBlock(op, *sizes))
    return error;
  // linalg.pack may not add a block that is all padding.
  auto padding = Padding::prove(op, *sizes, EmptyLoops::StayEmpty);
  if (!padding)
    return padding.takeError();
  std::string subject =
      copied->count() == 1
          ? describe(op->getOperand(copied->find_first())) + " "
          : "";
  return Plan{
      llvm::formatv("Pack {0}by [{1}] ({2})", subject,
                    llvm::iterator_range(*sizes), describe(op)),
      [op, packing = Packing{*sizes, *padding, *copied}](Rewriter &rewriter) {
        return rewrite(rewriter, op, packing);
      }};
}

/// Offers to pack an input that is read many times over: the right-hand side
/// of a product, or a filter.
static Presets presets(Operation *operation) {
  auto op = cast<LinalgOp>(operation);
  std::optional<unsigned> columns = columnLoopOf(op);
  if (!columns || op.getNumReductionLoops() == 0)
    return {};
  int64_t width = op.getStaticLoopRanges()[*columns];
  std::vector<int64_t> sizes = suggestSizes(op);
  for (OpOperand *input : op.getDpsInputOperands())
    if ((ShapedType::isDynamic(width) || width > kDefaultBlock) &&
        hasSplitDimension(op, *input, sizes) && op.getRank(input) > 1 &&
        op.getRank(input) < op.getNumLoops())
      return {{{"sizes", sizes}, {"operands", {input->getOperandNumber()}}}};
  return {};
}

Action packAction() {
  return {
      .id = "pack",
      .title = "Pack",
      .description =
          "Splits each loop that has a size in two, the loop within a block "
          "directly after the loop over blocks, and copies operands into "
          "blocks that are contiguous. The blocks of an operand follow one "
          "another along the reduction, and a parallel loop runs along its "
          "last dimension. The operands that are not listed are only "
          "reshaped. Sizes that do not divide are padded as by `pad`. An input "
          "memref is copied to a new buffer, and an output memref is only "
          "reshaped.",
      .cursor = "a linalg op",
      .refusals = "Wherever `pad` does, if a size may not divide its loop. "
                  "Memref operands overlap. An output stands for a buffer.",
      .options = {{.name = "sizes",
                   .type = OptionSpec::IntegerList,
                   .description =
                       "Block size for each loop; 0, or none, leaves "
                       "it (default: 16 for the output's last)",
                   .minimum = 0,
                   .prompt = true},
                  {.name = "operands",
                   .type = OptionSpec::IntegerList,
                   .description = "Indices of the operands to copy into blocks "
                                  "(default: all)",
                   .minimum = 0}},
      .handles = {"result", "packs"},
      .worksOn = isLinalgOp,
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
