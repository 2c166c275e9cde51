// Lower reduction.
//
//   %sums = vector.multi_reduction <add>, %lanes, %acc [1] : vector<4x4xf32>
// becomes, twice over,
//   %sums_even1, %sums_odd1 = vector.deinterleave ...
//   %sums_round1 = arith.addf %sums_even1, %sums_odd1
//
// Each round combines neighbours, and all lanes of all rows are at work. The
// stock lowering transposes the vector, and then combines its rows in turn.

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/vector/Patterns.h"
#include "transforms/reading/WrittenAttributes.h"

namespace mlir::assist {

using vector::MultiDimReductionOp;

/// The number of terms of each result, if they are neighbours and a power of
/// two.
static std::optional<int64_t> termsOf(MultiDimReductionOp op) {
  VectorType type = op.getSourceVectorType();
  int64_t terms = 1;
  for (auto [size, isReduced] :
       llvm::zip(type.getShape(), op.getReductionMask())) {
    if (isReduced)
      terms *= size;
    else if (size > 1 && terms > 1)
      return std::nullopt;
  }
  if (terms < 2 || !llvm::isPowerOf2_64(terms) || type.isScalable() ||
      op.isMasked())
    return std::nullopt;
  return terms;
}

static std::string rewrite(Rewriter &rewriter, MultiDimReductionOp op,
                           int64_t terms) {
  std::string summary = describe(op.getResult()) + " takes " +
                        counted(llvm::Log2_64(terms), "round") + " of pairs" +
                        kRoundingNote.str();
  rewriter.setInsertionPoint(op);
  Location loc = helperLocation(op);
  VectorType type = op.getSourceVectorType();
  Value values = op.getSource();
  int64_t rows = type.getNumElements() / terms, width = terms;
  for (unsigned round = 1; round <= llvm::Log2_64(terms); ++round) {
    auto named = [&](Value value, StringRef role) {
      suggestName(value, op.getResult(), (role + Twine(round)).str());
      return value;
    };
    // Two rows at a time fill a whole vector with their pairs.
    (rows % 2 == 0 ? rows : width) /= 2;
    if (VectorType paired =
            VectorType::get({rows, 2 * width}, type.getElementType());
        paired != values.getType())
      values = named(vector::ShapeCastOp::create(rewriter, loc, paired, values),
                     "pairs");
    auto halves = vector::DeinterleaveOp::create(rewriter, loc, values);
    values = named(vector::makeArithReduction(rewriter, loc, op.getKind(),
                                              named(halves.getRes1(), "even"),
                                              named(halves.getRes2(), "odd")),
                   "round");
  }
  if (isa<VectorType>(op.getType()))
    values = vector::ShapeCastOp::create(rewriter, loc, op.getType(), values);
  else
    values = vector::ExtractOp::create(rewriter, loc, values,
                                       ArrayRef<int64_t>{0, 0});
  suggestName(values, op.getResult(), "terms");
  Value result = vector::makeArithReduction(rewriter, loc, op.getKind(), values,
                                            op.getAcc());
  result.getDefiningOp()->setDiscardableAttrs(writtenAttributes(op));
  rewriter.replaceKeepingNames(op, result);
  return summary;
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &) {
  auto op = cast<MultiDimReductionOp>(operation);
  std::optional<int64_t> terms = termsOf(op);
  if (!terms)
    return refuse("{0} does not reduce its last dimensions, without a mask, "
                  "over a fixed power of two of terms",
                  describe(operation));
  return Plan{"Lower reduction to pairs (" + describe(operation) + ")",
              [op, terms](Rewriter &rewriter) {
                return rewrite(rewriter, op, *terms);
              }};
}

Action lowerReductionAction() {
  return {
      .id = "lower-reduction",
      .title = "Lower reduction",
      .description = "Combines neighbouring lanes in rounds, for all rows "
                     "at once. The stock lowering transposes the vector and "
                     "takes the terms in turn. Rounding may change.",
      .cursor = "vector.multi_reduction",
      .refusals = "The reduced dimensions are not the last ones, or their "
                  "terms are no power of two. It is masked or scalable.",
      .worksOn = [](Operation *op) { return isa<MultiDimReductionOp>(op); },
      .presets =
          [](Operation *op) {
            return presetIf(termsOf(cast<MultiDimReductionOp>(op)).has_value());
          },
      .plan = plan,
      .exactness = Exactness::Rounding};
}

} // namespace mlir::assist
