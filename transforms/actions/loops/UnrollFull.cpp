// Unroll fully.
//
//   scf.for %i = %c0 to %c3 step %c1 { B(%i) }
// becomes
//   B(%c0) B(%c1) B(%c2)
//
// It needs a known trip count.

#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  auto loop = cast<Loop>(op);
  std::optional<uint64_t> trips = staticTripCount(op);
  if (!trips)
    return refuse("the trip count of {0} is not known", describe(op));
  if (*trips == 0 && holdsUnknownOp(op))
    return refuse("{0} never runs, but an opaque op in it may not be erased",
                  describe(op));
  if (llvm::Error error = checkCanCopy(loop, *trips))
    return error;
  return Plan{llvm::formatv("Unroll fully, {0} ({1})",
                            counted(*trips, "iteration"), describe(op)),
              [=](Rewriter &rewriter) {
                std::string summary =
                    "The loop becomes " + counted(*trips, "iteration") +
                    " written out" +
                    (hasUserAttributes(op) ? "; its attributes go with it"
                                           : "");
                if (*trips == 0) {
                  rewriter.replaceOp(op, Loop(loop).getInits());
                } else {
                  replicateBody(rewriter, loop, *trips);
                  inlineOnlyIteration(rewriter, loop);
                }
                return summary;
              }};
}

Action unrollFullAction() {
  return {.id = "unroll-full",
          .title = "Unroll fully",
          .description = "Writes every iteration out, and removes the loop. "
                         "The menu offers it up to 16 iterations.",
          .cursor = "an scf.for or affine.for",
          .refusals = "The trip count is not known, or the copies would be "
                      "more than 100,000 ops.",
          .worksOn = isCountedLoop,
          .presets =
              [](Operation *op) {
                return presetIf(staticTripCount(op).value_or(UINT64_MAX) <= 16);
              },
          .plan = plan};
}

} // namespace mlir::assist
