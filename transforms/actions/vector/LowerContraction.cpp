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
#include "llvm/ADT/StringSwitch.h"

namespace mlir::assist {

using Strategy = vector::VectorContractLowering;

/// The contraction, or the vector.mask that it is in.
static Operation *withMask(Operation *op) {
  return isa<vector::MaskOp>(op->getParentOp()) ? op->getParentOp() : op;
}

static vector::ContractionOp contractionAt(Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op);
  return dyn_cast_if_present<vector::ContractionOp>(mask ? mask.getMaskableOp()
                                                         : op);
}

static void lower(Rewriter &rewriter, Operation *op, Strategy strategy) {
  rewriter.getContext()->loadDialect<ub::UBDialect>();
  RewritePatternSet patterns(rewriter.getContext());
  vector::populateVectorContractLoweringPatterns(
      patterns, strategy, 1, /*disableOuterProductLowering=*/true);
  applyPatternsTo(rewriter, contractionAt(op).getOperation(),
                  std::move(patterns));
}

static llvm::Expected<Plan> plan(Operation *at, const Options &options) {
  vector::ContractionOp contraction = contractionAt(at);
  Operation *op = withMask(contraction);
  std::string name = options.string("strategy");
  Strategy strategy = llvm::StringSwitch<Strategy>(name)
                          .Case("dot", Strategy::Dot)
                          .Case("parallelarith", Strategy::ParallelArith)
                          .Default(Strategy::OuterProduct);
  SmallVector<int64_t> sizes;
  contraction.getIterationBounds(sizes);
  uint64_t points = 1;
  for (int64_t size : sizes)
    points = llvm::SaturatingMultiply(points, uint64_t(size));
  if (points > kMaxVectorPoints)
    return refuse("{0} has more than {1} points, and would be slow to compile",
                  describe(op), kMaxVectorPoints);
  // Some of upstream's patterns add whatever the kind.
  if (contraction.getKind() != vector::CombiningKind::ADD)
    return refuse("{0} does not combine by adding", describe(op));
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
        lower(rewriter, op, strategy);
        return summary;
      }};
}

Action lowerContractionAction() {
  return {.id = "lower-contraction",
          .title = "Lower contraction",
          .description =
              "Replaces the op by simpler vector ops. Outer products suit a "
              "matmul tile; MLIR's own "
              "default, `dot`, can be many times slower. Rounding may change.",
          .cursor = "a vector.contract",
          .refusals = "It has more than 4096 points, or does not combine by "
                      "adding. MLIR has no such lowering for it.",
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
