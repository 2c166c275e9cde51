#include "transforms/actions/Planning.h"
#include "transforms/legality/InPlace.h"

namespace mlir::assist {

llvm::Expected<Plan> makePlan(const Action &action, const Site &site,
                              const Options &options) {
  llvm::Expected<Plan> plan = action.plan(site, options);
  if (!plan)
    return plan;
  for (Operation *op : site.selection())
    if (llvm::Error error = proveNoCopyInDoubt(op))
      return error;
  return plan;
}

} // namespace mlir::assist
