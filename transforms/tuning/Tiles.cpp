// The steps that all schedules share.

#include "mlir/Interfaces/TilingInterface.h"
#include "transforms/tuning/Scheduler.h"

using nlohmann::json;

namespace mlir::assist {

using linalg::LinalgOp;

Group Scheduler::alone(Ref op) {
  return findGroups(script, {static_cast<Operation *>(op)}).front();
}

/// The loop of the root that `loop` of `by`, its producer, comes out as.
static int64_t loopOfRoot(const Group &group, Operation *by, unsigned loop) {
  if (by == group.root())
    return loop;
  return *cast<LinalgOp>(by).getIndexingMapsArray().back().getResultPosition(
      getAffineDimExpr(loop, by->getContext()));
}

/// `tile-and-fuse` takes every producer that it can.
static bool hasOtherProducers(const Group &group, Operation *root) {
  return llvm::any_of(group.members, [&](Operation *member) {
    return member && llvm::any_of(member->getOperands(), [&](Value operand) {
             Operation *producer = operand.getDefiningOp();
             return isa_and_present<TilingInterface>(producer) &&
                    producer->getBlock() == root->getBlock() &&
                    !llvm::is_contained(group.members, producer);
           });
  });
}

std::optional<std::vector<Operation *>> Scheduler::tile(const Group &group,
                                                        Ref by, Tiling tiling) {
  Ref root = group.root();
  Structure structure(by);
  std::vector<int64_t> sizes, order;
  bool cutsReduction = false;
  for (auto [loop, size] : tiling.cuts) {
    if (size == 0 ||
        (structure.isBounded(loop) && structure.size(loop) <= size))
      continue;
    int64_t theirs = loopOfRoot(group, by, loop);
    sizes.resize(std::max<size_t>(sizes.size(), theirs + 1));
    sizes[theirs] = size;
    cutsReduction |= llvm::is_contained(structure.reductions, loop);
  }
  if (sizes.empty())
    return std::nullopt;
  json given = {{"sizes", sizes}};
  for (int64_t loop : tiling.order)
    order.push_back(loopOfRoot(group, by, loop));
  if (!llvm::is_sorted(order))
    given["order"] = order;

  SmallVector<Ref> others;
  for (Operation *op : computingOpsIn(root->getParentOp()))
    if (!llvm::is_contained(group.members, op))
      others.push_back(script.follow(op));
  Ref scope = script.follow(root->getParentOp());
  bool fuses = group.members.size() > 1 && !cutsReduction,
       fusesAll = fuses && !hasOtherProducers(group, root);
  Script::Outcome tiled =
      script.apply(fusesAll ? "tile-and-fuse" : "tile", root, given);
  if (!tiled)
    return std::nullopt;
  if (fuses && !fusesAll)
    for (Ref member : llvm::reverse(ArrayRef(group.members).drop_back()))
      script.apply("fuse-producer", member);

  Ref outermost;
  for (size_t depth = sizes.size() - llvm::count(sizes, 0); depth-- > 0;) {
    outermost = tiled["loop" + std::to_string(depth)];
    if (tiling.peels)
      script.apply("peel", outermost);
  }
  if (wantsThreads && !cutsReduction && script.apply("parallelize", outermost))
    wantsThreads = false;

  DenseSet<Operation *> unrelated(others.begin(), others.end());
  std::vector<Operation *> pieces = computingOpsIn(scope);
  llvm::erase_if(pieces, [&](Operation *op) { return unrelated.contains(op); });
  return pieces;
}

void Scheduler::forEachTile(const Group &group, Ref by, Tiling tiling,
                            function_ref<void(const Group &)> next) {
  std::optional<std::vector<Operation *>> pieces =
      tile(group, by, std::move(tiling));
  if (!pieces)
    return next(group);
  for (const Group &piece : findGroups(script, *pieces))
    next(piece);
}

void Scheduler::vectorizeFillOf(Ref op) {
  for (Ref member : alone(op).members)
    if (isa<linalg::FillOp>(*member))
      script.apply("vectorize", member);
}

void Scheduler::accumulateInRegisters(Ref op, int64_t terms,
                                      StringRef strategy) {
  vectorizeFillOf(op);
  Structure structure(op);
  std::vector<int64_t> sizes(structure.op.getNumLoops(), 0);
  for (unsigned loop : structure.reductions)
    sizes[loop] = 1;
  if (!structure.reductions.empty()) {
    unsigned last = structure.reductions.back();
    while (!structure.isStatic(last) ? terms > 1
                                     : structure.size(last) % terms != 0)
      --terms;
    sizes[last] =
        structure.isStatic(last) && structure.size(last) == terms ? 0 : terms;
  }
  Script::Outcome tiled = script.apply("tile", op, {{"sizes", sizes}});
  Script::Outcome vectorized = script.apply("vectorize", op);
  if (!vectorized)
    return;
  for (size_t depth = sizes.size() - llvm::count(sizes, 0); depth-- > 0;)
    script.apply("hoist-accumulator", tiled["loop" + std::to_string(depth)]);
  script.apply("lower-contraction", vectorized["result"],
               {{"strategy", strategy}});
}

} // namespace mlir::assist
