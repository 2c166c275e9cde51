#include "transforms/actions/Planning.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

llvm::Expected<Plan> makePlan(const Action &action, const Site &site,
                              const Options &options) {
  llvm::Expected<Plan> plan = action.plan(site, options);
  // Beside an alias's definition, the site's op is merely one of its chunk.
  if (plan && plan->subject.empty() && site.cursor &&
      site.unit->place().tree->nodeAt(*site.cursor).kind == SyntaxNode::Alias)
    return refuse("{0} needs the cursor on {1}", action.id, action.cursor);
  if (!plan || action.respells || !site.unit ||
      !site.unit->tiesTensorsToBuffers())
    return plan;
  Operation *function = site.op;
  while (!function->hasTrait<OpTrait::IsIsolatedFromAbove>())
    function = function->getParentOp();
  if (llvm::Error error = proveNoCopyInDoubt(function))
    return error;
  return plan;
}

} // namespace mlir::assist
