#include "transforms/tuning/Preparation.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/tuning/Groups.h"
#include "transforms/tuning/Structure.h"

using nlohmann::json;

namespace mlir::assist {

using linalg::LinalgOp;

static void raiseLoops(Script &script, Operation *scope,
                       std::vector<std::string> &refusals) {
  std::vector<Script::Ref> loops;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == scope || !isa<LoopLikeOpInterface>(op))
      return WalkResult::advance();
    loops.push_back(script.follow(op));
    return WalkResult::skip();
  });
  for (Script::Ref loop : loops) {
    if (Script::Outcome counted = script.apply("while-to-for", loop))
      loop = counted["loop"];
    std::string name = describe(loop);
    Script::Outcome raised = script.apply("raise-to-linalg", loop);
    if (raised)
      continue;
    if (scope == script.function() && computingOpsIn(loop).empty())
      refusals.push_back(name + " stays a loop: " + raised.refusal);
    raiseLoops(script, loop, refusals);
  }
}

/// Applies the action until no op that `wants` it is left. Where the other ops
/// of those kinds would refuse it anyway, one step takes them all.
static void applyWherever(Script &script, StringRef action, const json &options,
                          function_ref<bool(LinalgOp)> wants) {
  constexpr int kMostRounds = 16;
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<Script::Ref> targets;
    llvm::SetVector<StringRef> kinds, unwanted;
    for (Operation *op : computingOpsIn(script.function())) {
      if (!script.wouldApply(action, op, options))
        continue;
      bool isWanted = wants(cast<LinalgOp>(op));
      (isWanted ? kinds : unwanted).insert(writtenName(op));
      if (isWanted)
        targets.push_back(script.follow(op));
    }
    if (targets.empty())
      return;
    if (targets.size() > 1 && llvm::none_of(kinds, [&](StringRef kind) {
          return unwanted.contains(kind);
        })) {
      script.applyToAll(action, llvm::to_vector_of<std::string>(kinds),
                        options);
      continue;
    }
    for (Script::Ref target : targets)
      if (target && wants(cast<LinalgOp>(*target)))
        script.apply(action, target, options);
  }
}

/// A product must stay one, and a reduction that also gave its terms as a
/// result could not be split.
static bool gainsFromFusion(LinalgOp op) {
  return !Structure(op).isProduct() &&
         (op.isAllParallelLoops() ||
          llvm::all_of(op.getDpsInputs(), [&](Value input) {
            return !input.getDefiningOp<LinalgOp>() ||
                   llvm::all_of(input.getUsers(),
                                [&](Operation *user) { return user == op; });
          }));
}

std::vector<std::string> prepare(Script &script) {
  std::vector<std::string> refusals;
  raiseLoops(script, script.function(), refusals);
  std::vector<Script::Ref> softmaxes;
  script.function()->walk(
      [&](linalg::SoftmaxOp op) { softmaxes.push_back(script.follow(op)); });
  for (Script::Ref softmax : softmaxes)
    script.apply("decompose", softmax);
  applyWherever(script, "fold-splat-constant", json::object(),
                [](LinalgOp op) { return !Structure(op).isProduct(); });
  applyWherever(script, "fuse-elementwise", {{"recompute", false}},
                gainsFromFusion);
  return refusals;
}

} // namespace mlir::assist
