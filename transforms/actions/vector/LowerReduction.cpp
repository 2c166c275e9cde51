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

/// The verifier lets any kind go with any type.
static bool hasArithOp(vector::CombiningKind kind, Type element) {
  using enum vector::CombiningKind;
  if (llvm::is_contained({MINNUMF, MAXNUMF, MINIMUMF, MAXIMUMF}, kind))
    return isa<FloatType>(element);
  // MLIR cannot lower a deinterleave of indices.
  return element.isSignlessInteger() ||
         (isa<FloatType>(element) && llvm::is_contained({ADD, MUL}, kind));
}

/// The number of terms of each result.
static llvm::Expected<int64_t> termsOf(MultiDimReductionOp op) {
  VectorType type = op.getSourceVectorType();
  if (type.isScalable() || op.isMasked())
    return refuse("{0} is {1}", describe(op.getResult()),
                  op.isMasked() ? "masked" : "scalable");
  if (!hasArithOp(op.getKind(), type.getElementType()))
    return refuse("{0} cannot be taken of pairs of {1}",
                  vector::stringifyCombiningKind(op.getKind()),
                  type.getElementType());
  int64_t terms = 1;
  for (auto [d, size] : llvm::enumerate(type.getShape())) {
    if (llvm::is_contained(op.getReductionDims(), int64_t(d)))
      terms *= size;
    else if (size > 1 && terms > 1)
      return refuse("{0} does not reduce its last dimensions",
                    describe(op.getResult()));
  }
  if (terms < 2 || !llvm::isPowerOf2_64(terms))
    return refuse("{0} has {1} for each result, and pairs need 2, 4, 8 or so",
                  describe(op.getResult()), counted(terms, "term"));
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
  // It folds if the accumulator is a neutral or an absorbing constant.
  if (result != op.getAcc())
    result.getDefiningOp()->setDiscardableAttrs(writtenAttributes(op));
  rewriter.replaceKeepingNames(op, result);
  return summary;
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &) {
  auto op = cast<MultiDimReductionOp>(operation);
  llvm::Expected<int64_t> terms = termsOf(op);
  if (!terms)
    return terms.takeError();
  return Plan{"Lower reduction to pairs (" + describe(operation) + ")",
              [op, terms = *terms](Rewriter &rewriter) {
                return rewrite(rewriter, op, terms);
              }};
}

Action lowerReductionAction() {
  return {.id = "lower-reduction",
          .title = "Lower reduction",
          .description =
              "Combines neighbouring lanes in rounds, for all rows "
              "at once. The stock lowering transposes the vector and "
              "takes the terms in turn. Rounding may change.",
          .cursor = "vector.multi_reduction",
          .refusals = "The reduced dimensions are not the last ones, or their "
                      "terms are no power of two. It is masked or scalable, or "
                      "its elements are neither floats nor signless integers.",
          .worksOn = [](Operation *op) { return isa<MultiDimReductionOp>(op); },
          .presets =
              [](Operation *op) {
                return presetIf(!llvm::errorToBool(
                    termsOf(cast<MultiDimReductionOp>(op)).takeError()));
              },
          .plan = plan,
          .exactness = Exactness::Rounding};
}

} // namespace mlir::assist
