#include "transforms/tuning/Scheduler.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::assist {

/// Below this many iterations, new text would cost more than it saves.
constexpr double kLeastWork = 1024;
/// Waking a thread takes about as long as this many iterations.
constexpr double kLeastWorkForThreads = 1 << 18;

void Scheduler::scheduleFunction() {
  std::vector<Operation *> ops = computingOpsIn(script.function());
  // One item of a batch at a time keeps what the products pass on in the cache.
  if (std::optional<Group> chain = findChainOfProducts(script, ops)) {
    Cuts cuts;
    for (unsigned loop : commonLoops(*chain, /*unshared=*/true))
      cuts[loop] = 1;
    wantsThreads = options.threads > 1;
    if (!cuts.empty() && prefer("fuse the batch", true))
      ops = tile(*chain, chain->root(), {cuts}).value_or(ops);
  }
  scheduleOps(ops);
}

void Scheduler::scheduleOps(ArrayRef<Operation *> ops) {
  std::vector<Group> groups = findGroups(script, ops);
  for (const Group &group : groups) {
    Operation *root = group.root();
    if (group.work() < kLeastWork &&
        !root->getParentOfType<LoopLikeOpInterface>())
      continue;
    key = group.key();
    wantsThreads = options.threads > 1 &&
                   group.work() >= kLeastWorkForThreads &&
                   !root->getParentOfType<scf::ForallOp>() &&
                   !root->getParentOfType<scf::ParallelOp>();
    for (Ref op : group.computing())
      approximate(op);
    schedule(group);
  }
}

void Scheduler::approximate(Ref op) {
  if (!options.approximate || Structure(op).isProduct())
    return;
  auto has = [&]<typename... Ops>() {
    return llvm::any_of(*cast<linalg::LinalgOp>(*op.operator->()).getBlock(),
                        llvm::IsaPred<Ops...>);
  };
  // A call for each element costs far more than a root or a division.
  bool callsLibrary =
      has.operator()<math::ExpOp, math::LogOp, math::TanhOp, math::ErfOp>();
  if (callsLibrary ||
      (script.wouldApply("approximate-math", op, nullptr) &&
       prefer("approximate", has.operator()<arith::DivFOp>() &&
                                 !has.operator()<math::RsqrtOp>())))
    script.apply("approximate-math", op);
}

void Scheduler::schedule(const Group &group) {
  SmallVector<Ref> ops = group.computing();
  Structure first(ops.front());
  if (ops.size() > 1 && !first.isProduct())
    scheduleChain(group);
  else if (!first.reductions.empty())
    scheduleReduction(group, ops.front());
  else if (std::optional<unsigned> rows = first.transposedLoop())
    scheduleTranspose(group, *rows);
  else
    scheduleElementwise(group);
}

/// A few rows at a time pass through all the ops, and stay in the cache.
void Scheduler::scheduleChain(const Group &group) {
  Structure root(group.root());
  SmallVector<unsigned> loops = commonLoops(group, /*unshared=*/false);
  Cuts cuts;
  for (unsigned loop : loops)
    cuts[loop] = 1;
  if (!loops.empty()) {
    bool runsAlongAll = llvm::all_of(group.computing(), [](Operation *op) {
      Structure structure(op);
      return structure.columns &&
             structure.crossedBy(*structure.columns).empty();
    });
    cuts[loops.back()] = loops.back() == root.columns && runsAlongAll
                             ? lanesOf(root) * choose("vectors", {4, 8, 2, 16})
                             : choose("rows", {4, 8, 2, 1, 16});
  }
  std::optional<std::vector<Operation *>> pieces =
      tile(group, group.root(), {cuts});
  SmallVector<Ref> ops =
      pieces ? llvm::map_to_vector(
                   *pieces, [&](Operation *op) { return script.follow(op); })
             : group.computing();
  for (Ref op : ops)
    schedule(alone(op));
}

void Scheduler::scheduleReduction(const Group &group, Ref op) {
  Structure structure(op);
  unsigned terms = structure.reductions.back();
  int64_t lanes = lanesOf(structure);
  bool hasDots = structure.crossedBy(terms).empty() && !structure.hasWindow() &&
                 structure.size(terms) >= lanes;
  if (!structure.columns) {
    if (hasDots)
      scheduleDots(group, op);
    return;
  }
  if (structure.crossedBy(*structure.columns).empty())
    return scheduleOuterProducts(group, op);
  if (!structure.isProduct()) {
    if (hasDots)
      scheduleDots(group, op);
    return;
  }
  // Outer products need a transposed copy of an input, and dots need each sum
  // gathered from its lanes. The one pays with many rows, the other with many
  // terms.
  int64_t rows =
      structure.sizeOf(structure.parallel) / structure.size(*structure.columns);
  if (hasDots &&
      prefer("dots", structure.size(terms) > 2 * rows ||
                         structure.size(*structure.columns) < lanes / 2))
    scheduleDots(group, op);
  else
    scheduleOuterProducts(group, op);
}

/// LLVM vectorizes such loops well, and the text stays short.
void Scheduler::scheduleElementwise(const Group &group) {
  Structure structure(group.root());
  if (!structure.columns)
    return;
  unsigned columns = *structure.columns;
  int64_t width = lanesOf(structure) * choose("elementwise vectors", {0, 4});
  Cuts cuts;
  if (width > 0) {
    for (unsigned loop : structure.parallel)
      cuts[loop] = 1;
    cuts[columns] = width;
  } else if (wantsThreads) {
    unsigned outer = structure.parallel.front();
    cuts[outer] = outer == columns ? int64_t(kLeastWorkForThreads) / 4 : 1;
  }
  forEachTile(group, group.root(), {cuts}, [&](const Group &piece) {
    Structure tiled(piece.root());
    if (tiled.isStatic(columns) && tiled.sizeOf(tiled.parallel) == width)
      script.apply("vectorize", piece.root());
  });
}

/// A square of cache lines is read and written whole.
void Scheduler::scheduleTranspose(const Group &group, unsigned rows) {
  constexpr int64_t kCacheLine = 64, kMostSide = 16;
  Structure structure(group.root());
  unsigned columns = *structure.columns;
  int64_t line = std::min(kCacheLine / structure.elementBytes, kMostSide);
  int64_t height = choose("height", {line, line / 2, 2 * line}),
          width = choose("width", {line, line / 2, 2 * line});
  Tiling tiling;
  for (unsigned loop : structure.parallel) {
    tiling.cuts[loop] = 1;
    if (loop != rows && loop != columns)
      tiling.order.push_back(loop);
  }
  bool followsOutput = prefer("follow the output", true);
  tiling.order.push_back(followsOutput ? rows : columns);
  tiling.order.push_back(followsOutput ? columns : rows);
  Tiling blocks = tiling;
  blocks.cuts.clear();
  if (int64_t side = choose("block", {0, 4, 8, 16}) * line)
    blocks.cuts = {{rows, side}, {columns, side}};
  tiling.cuts[rows] = height;
  tiling.cuts[columns] = width;
  forEachTile(group, group.root(), blocks, [&](const Group &block) {
    forEachTile(block, block.root(), tiling, [&](const Group &piece) {
      Structure tiled(piece.root());
      if (tiled.isStatic(rows) && tiled.isStatic(columns) &&
          tiled.sizeOf(tiled.parallel) == height * width)
        script.apply("vectorize", piece.root());
    });
  });
}

} // namespace mlir::assist
