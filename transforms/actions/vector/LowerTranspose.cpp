// Lower transpose.
//
//   %t = vector.transpose %m, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
// becomes, twice over,
//   %t_round1 = vector.interleave %t_upper1, %t_lower1
//
// Interleaving the two halves of the elements moves the highest bit of each
// position to the lowest, so one round for each bit of the row does it. The
// stock lowering moves single elements, and LLVM needs three times the
// shuffles.

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/Action.h"
#include "transforms/reading/WrittenAttributes.h"

namespace mlir::assist {

using vector::TransposeOp;

/// The source's rows and columns, if it swaps its only two longer dimensions.
static std::optional<std::pair<int64_t, int64_t>> matrixOf(TransposeOp op) {
  ArrayRef<int64_t> shape = op.getSourceVectorType().getShape();
  auto dims = llvm::filter_to_vector(
      op.getPermutation(), [&](int64_t dim) { return shape[dim] > 1; });
  if (dims.size() != 2 || dims[0] < dims[1] || op.getType().isScalable() ||
      !llvm::isPowerOf2_64(shape[dims[1]]))
    return std::nullopt;
  return std::pair(shape[dims[1]], shape[dims[0]]);
}

static std::string rewrite(Rewriter &rewriter, TransposeOp op, int64_t rows,
                           int64_t columns) {
  std::string summary = describe(op.getResult()) + " takes " +
                        counted(llvm::Log2_64(rows), "round") +
                        " of interleaving";
  rewriter.setInsertionPoint(op);
  Location loc = helperLocation(op);
  Value elements = op.getVector();
  for (unsigned round = 1; round <= llvm::Log2_64(rows); ++round) {
    auto named = [&](Value value, StringRef role) {
      suggestName(value, op.getResult(), (role + Twine(round)).str());
      return value;
    };
    Value halves = named(vector::ShapeCastOp::create(
                             rewriter, loc,
                             VectorType::get({2, rows / 2, columns},
                                             op.getType().getElementType()),
                             elements),
                         "halves");
    Value upper = named(vector::ExtractOp::create(rewriter, loc, halves, 0),
                        "upper"),
          lower = named(vector::ExtractOp::create(rewriter, loc, halves, 1),
                        "lower");
    elements = named(vector::InterleaveOp::create(rewriter, loc, upper, lower),
                     "round");
  }
  Operation *last =
      vector::ShapeCastOp::create(rewriter, loc, op.getType(), elements);
  last->setDiscardableAttrs(writtenAttributes(op));
  rewriter.replaceKeepingNames(op, last->getResults());
  return summary;
}

static llvm::Expected<Plan> plan(Operation *operation, const Options &) {
  auto op = cast<TransposeOp>(operation);
  auto matrix = matrixOf(op);
  if (!matrix)
    return refuse("{0} does not swap the two dimensions of a matrix of fixed "
                  "size whose rows are a power of two",
                  describe(operation));
  return Plan{"Lower transpose to interleaves (" + describe(operation) + ")",
              [op, matrix](Rewriter &rewriter) {
                return rewrite(rewriter, op, matrix->first, matrix->second);
              }};
}

Action lowerTransposeAction() {
  return {.id = "lower-transpose",
          .title = "Lower transpose",
          .description =
              "Replaces the op by rounds of vector.interleave, which "
              "take a third of the shuffles that the stock lowering "
              "does.",
          .cursor = "vector.transpose",
          .refusals = "Without its dimensions of size 1, the vector is no "
                      "matrix whose number of rows is a power of two, or it is "
                      "scalable.",
          .worksOn = [](Operation *op) { return isa<TransposeOp>(op); },
          .presets =
              [](Operation *op) {
                return presetIf(matrixOf(cast<TransposeOp>(op)).has_value());
              },
          .plan = plan};
}

} // namespace mlir::assist
