#include "transforms/actions/Planning.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

llvm::Expected<Plan> makePlan(const Action &action, const Site &site,
                              const Options &options) {
  llvm::Expected<Plan> plan = action.plan(site, options);
  if (!plan || !site.unit || !site.unit->tiesTensorsToBuffers())
    return plan;
  Operation *function = site.op;
  while (!function->hasTrait<OpTrait::IsIsolatedFromAbove>())
    function = function->getParentOp();
  if (llvm::Error error = proveNoCopyInDoubt(function))
    return error;
  return plan;
}

} // namespace mlir::assist
