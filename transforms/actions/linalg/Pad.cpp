// Pad.
//
//   %r = linalg.matmul ins(%a, %b) outs(%c)           // 5x7, 7x3
// becomes
//   %a_padded = tensor.pad %a ...                     // 8x8, and so on
//   %r_padded = linalg.matmul ins(%a_padded, %b_padded) outs(%c_padded)
//   %r_part = tensor.extract_slice %r_padded[0, 0] [5, 3] [1, 1]
//   %r = linalg.copy ins(%r_part) outs(%c)
//
// Legal when the new iterations are harmless: see legality/Padding.h.

#include "transforms/actions/linalg/Padder.h"

namespace mlir::assist {

static std::string rewrite(Rewriter &rewriter, LinalgOp original,
                           const Padding &padding) {
  Padder padder(rewriter, original, padding);
  LinalgOp op = padder.op;
  SmallVector<std::string> sizes;
  for (int64_t size : padding.sizes)
    sizes.push_back(ShapedType::isStatic(size) ? std::to_string(size) : "?");
  std::string summary =
      describe(op) + " runs " + llvm::join(sizes, "x") + " iterations" +
      (padding.needsMasks() ? ", and its body masks the new terms" : "");
  auto padded = llvm::map_to_vector(
      op->getOpOperands(), [&](OpOperand &old) { return padder.pad(old); });
  auto inits =
      llvm::map_to_vector(op.getDpsInitsMutable(), [&](OpOperand &init) {
        return padder.destination(init);
      });
  rewriter.modifyOpInPlace(op, [&] { op->setOperands(padded); });
  for (auto [index, init] : llvm::enumerate(inits))
    if (padder.isPadded(*op.getDpsInitOperand(int64_t(index))))
      restoreResult(rewriter, op, index, "padded",
                    [&](Value result, RankedTensorType) {
                      return padder.copyBack(result, init);
                    });
  rewriter.addHandle("result", op);
  return summary;
}

/// The lanes of a common vector of 32-bit elements.
constexpr int64_t kDefaultMultiple = 8;

/// Pads the loops that run along the last dimension of an output.
static std::vector<int64_t> suggestMultiples(LinalgOp op) {
  std::vector<int64_t> multiples(op.getNumLoops(), 0);
  for (OpOperand &init : op.getDpsInitsMutable())
    for (AffineExpr last :
         op.getMatchingIndexingMap(&init).getResults().take_back())
      if (auto loop = dyn_cast<AffineDimExpr>(last))
        multiples[loop.getPosition()] = kDefaultMultiple;
  return multiples;
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &options) {
  auto op = cast<LinalgOp>(operation);
  auto multiples = options.has("multiples")
                       ? perLoop(op, options, "multiples")
                       : llvm::to_vector(suggestMultiples(op));
  if (!multiples)
    return multiples.takeError();
  if (llvm::Error error = checkEditable(op))
    return error;
  auto padding = Padding::prove(op, *multiples, EmptyLoops::Grow);
  if (!padding)
    return padding.takeError();
  if (padding->grown.none())
    return refuse("the loops of {0} are multiples of [{1}] already",
                  describe(op), llvm::iterator_range(*multiples));
  return Plan{llvm::formatv("Pad to multiples of [{0}] ({1})",
                            llvm::iterator_range(*multiples), describe(op)),
              [op, padding = *padding](Rewriter &rewriter) {
                return rewrite(rewriter, op, padding);
              }};
}

static Presets presets(Operation *operation) {
  auto op = cast<LinalgOp>(operation);
  std::vector<int64_t> multiples = suggestMultiples(op);
  // Without a reduction, the copies would cost more than the op.
  if (op.hasPureTensorSemantics() && op.getNumReductionLoops() > 0)
    for (auto [multiple, size] : llvm::zip(multiples, op.getStaticLoopRanges()))
      if (multiple > 0 &&
          (ShapedType::isDynamic(size) || (size > 1 && size % multiple != 0)))
        return {{{"multiples", multiples}}};
  return {};
}

Action padAction() {
  return {
      .id = "pad",
      .title = "Pad",
      .description =
          "Makes each loop a multiple of a size by padding the operands, and "
          "copies the results back. The padding of a reduction gives its "
          "neutral term, which for a sum of floats is -0.0. If no value does "
          "that, the body masks the new terms by their index. A ragged tile "
          "gets static types.",
      .cursor = "a linalg op on tensors",
      .refusals = "The body could trap. A padded loop is in an index with "
                  "`mod`, `floordiv` or a negative weight. A padded output "
                  "stands for a buffer. The elements are not signless "
                  "integers, floats or indices.",
      .options = {{.name = "multiples",
                   .type = OptionSpec::IntegerList,
                   .description = "Multiple for each loop; 0, or none, leaves "
                                  "it (default: 8 for the output's last)",
                   .minimum = 0,
                   .prompt = true}},
      .handles = {"result"},
      .worksOn = isLinalgOp,
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
