// Unroll by N with epilogue.
//
//   scf.for %i = %c0 to %c10 step %c1 { B(%i) }
// becomes
//   scf.for %i = %c0 to %c8 step %c4 { B(%i) B(%i + 1) B(%i + 2) B(%i + 3) }
//   scf.for %i = %c8 to %c10 step %c1 { B(%i) }
//
// The iterations keep their order, so only the bounds need care.

#include "transforms/actions/loops/LoopSplitting.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static Presets presets(Operation *op) {
  return {{{"factor", 4}}, {{"factor", 2}}};
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto loop = cast<Loop>(op);
  uint64_t factor = options.integer("factor");
  if (llvm::Error error = checkCanCopy(loop, factor))
    return error;
  std::optional<uint64_t> trips = staticTripCount(op);
  if (trips == 0u)
    return refuse("{0} never runs", describe(op));
  if (trips == 1u && hasUserAttributes(op))
    return refuse("{0} runs only once, and its attributes would go with it",
                  describe(op));
  factor = std::min(factor, trips.value_or(factor));
  bool divides = trips && *trips % factor == 0;
  if (!divides)
    if (llvm::Error error = checkStep(loop))
      return error;

  return Plan{llvm::formatv("Unroll by {0}{1} ({2})", factor,
                            divides ? ", no epilogue needed" : " with epilogue",
                            describe(op)),
              [=](Rewriter &rewriter) {
                return unrollWithEpilogue(rewriter, loop, factor, [&] {
                  replicateBody(rewriter, loop, factor);
                });
              }};
}

Action unrollAction() {
  return {
      .id = "unroll",
      .title = "Unroll with epilogue",
      .description = "Makes the loop do `factor` iterations at a time, and "
                     "adds an epilogue "
                     "for those that are left over. A loop of one iteration is "
                     "written out, "
                     "unless it is the main loop and has attributes. A factor "
                     "above the trip "
                     "count is lowered to it. A narrow counter that cannot "
                     "hold the new step "
                     "gets 64 bits.",
      .cursor = "an scf.for or affine.for",
      .refusals =
          "The loop never runs, or the copies would be more than 100,000 "
          "ops.",
      .options = {{.name = "factor",
                   .type = OptionSpec::Integer,
                   .description = "Iterations in each pass of the main loop",
                   .fallback = 4,
                   .minimum = 2,
                   .prompt = true}},
      .handles = {"main", "epilogue"},
      .worksOn = isCountedLoop,
      .presets = presets,
      .plan = plan,
      .offeredFromWithin = true};
}

} // namespace mlir::assist
