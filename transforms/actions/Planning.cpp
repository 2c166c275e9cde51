#include "transforms/actions/Planning.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// A linalg.map that reads its output is right only while it is bufferized in
/// place, and an edit elsewhere may give it a fresh buffer.
static llvm::Error proveMapsKeepTheirInits(Operation *function) {
  SmallVector<linalg::MapOp> exposed;
  function->walk([&](linalg::MapOp map) {
    auto argument = dyn_cast<BlockArgument>(map.getInit());
    bool ownsItsInit = argument && argument.hasOneUse() &&
                       argument.getOwner() == map->getBlock() &&
                       map->getParentOp() == function &&
                       map->getBlock()->isEntryBlock();
    if (!ownsItsInit)
      exposed.push_back(map);
  });
  for (linalg::MapOp map : exposed)
    if (llvm::Error error = proveInitIsCopied(map))
      return error;
  return llvm::Error::success();
}

llvm::Expected<Plan> makePlan(const Action &action, const Site &site,
                              const Options &options) {
  llvm::Expected<Plan> plan = action.plan(site, options);
  // Beside an alias's definition, the site's op is merely one of its chunk.
  if (plan && plan->subject.empty() && site.cursor &&
      site.unit->place().tree->nodeAt(*site.cursor).kind == SyntaxNode::Alias)
    return refuse("{0} needs the cursor on {1}", action.id, action.cursor);
  if (!plan || action.respells || !site.unit)
    return plan;
  Operation *function = site.op;
  while (!function->hasTrait<OpTrait::IsIsolatedFromAbove>())
    function = function->getParentOp();
  if (site.unit->tiesTensorsToBuffers())
    if (llvm::Error error = proveNoCopyInDoubt(function))
      return error;
  // An action on a map, and a pass, may be what replaces it.
  if (!isa<linalg::MapOp>(site.op) && !action.takesChunk && !action.tidies &&
      site.unit->hasMapThatReadsItsInit())
    if (llvm::Error error = proveMapsKeepTheirInits(function))
      return error;
  return plan;
}

} // namespace mlir::assist
