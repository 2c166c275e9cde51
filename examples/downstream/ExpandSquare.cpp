// Expand a square.
//
//   %y = toy.square %x : i32
// becomes
//   %y = arith.muli %x, %x : i32
//
// Both wrap on overflow. The action changes only IR: mlir-assist writes the
// text, and keeps the names and comments.

#include "ExpandSquare.h"
#include "Toy.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::assist;

namespace toy {

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  if (!op->getDiscardableAttrDictionary().empty())
    return refuse("the attributes of {0} would be lost", describe(op));

  auto rewrite = [op](Rewriter &rewriter) {
    // Only the dialects that the function uses are sure to be loaded.
    op->getContext()->loadDialect<arith::ArithDialect>();
    std::string summary = describe(op) + " is now a product";
    Value side = op->getOperand(0);
    rewriter.setInsertionPoint(op);
    auto product = arith::MulIOp::create(rewriter, op->getLoc(), side, side);
    rewriter.addHandle("result", product);
    rewriter.replaceKeepingNames(op, product->getResults());
    return summary;
  };
  return Plan{"Expand square (" + describe(op) + ")", rewrite};
}

Action expandSquareAction() {
  return {.id = "expand-square",
          .title = "Expand a square",
          .description = "Writes a square as a product.",
          .cursor = "a toy.square",
          .refusals = "The op has attributes.",
          .handles = {"result"},
          .worksOn = [](Operation *op) { return isa<SquareOp>(op); },
          .presets = [](Operation *) { return presetIf(true); },
          .plan = plan};
}

} // namespace toy
