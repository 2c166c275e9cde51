// Generalize.
//
//   linalg.add ins(%a, %b) outs(%c)
// becomes
//   linalg.generic ins(%a, %b) outs(%c) { arith.addf }
//
// A named op is defined by its maps and body, so this is always legal.

#include "transforms/actions/linalg/GenericEditing.h"

namespace mlir::assist {

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  if (isa<GenericOp>(op))
    return refuse("{0} is a linalg.generic already", describe(op));
  return Plan{"Generalize (" + describe(op) + ")", [op](Rewriter &rewriter) {
                std::string summary = op->getName().getStringRef().str() +
                                      " becomes linalg.generic";
                rewriter.addHandle("result",
                                   generalize(rewriter, cast<LinalgOp>(op)));
                return summary;
              }};
}

Action generalizeAction() {
  return {
      .id = "generalize",
      .title = "Generalize",
      .description = "Writes a named op out as a linalg.generic.",
      .cursor = "a named linalg op",
      .handles = {"result"},
      .worksOn = isLinalgOp,
      .presets = [](Operation *op) { return presetIf(!isa<GenericOp>(op)); },
      .plan = plan};
}

} // namespace mlir::assist
