#include "transforms/tuning/Scheduler.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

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
  scheduleOps(ops, /*joinsGroups=*/true);
}

void Scheduler::startGroup(const Group &group) {
  Operation *root = group.root();
  key = group.key();
  wantsThreads = options.threads > 1 && group.work() >= kLeastWorkForThreads &&
                 !root->getParentOfType<scf::ForallOp>() &&
                 !root->getParentOfType<scf::ParallelOp>();
}

void Scheduler::scheduleOps(ArrayRef<Operation *> ops, bool joinsGroups) {
  std::vector<Group> groups = findGroups(script, ops);
  for (size_t index = 0; index < groups.size(); ++index) {
    const Group &group = groups[index];
    if (group.work() < kLeastWork &&
        !group.root()->getParentOfType<LoopLikeOpInterface>())
      continue;
    if (joinsGroups && index + 1 < groups.size() &&
        scheduleTogether(group, groups[index + 1])) {
      ++index;
      continue;
    }
    startGroup(group);
    for (Ref op : group.computing())
      approximate(op);
    schedule(group);
  }
}

/// The rows that a chain of reductions gives go straight into the product that
/// takes them, if its other input needs no copy and stays in the cache.
bool Scheduler::scheduleTogether(const Group &chain, const Group &product) {
  Structure structure(product.computing().front());
  Operation *last = chain.root();
  if (chain.computing().size() < 2 ||
      Structure(chain.computing().front()).isProduct() ||
      !structure.isProduct() || structure.hasWindow() || !structure.columns ||
      !structure.crossedBy(*structure.columns).empty() || !last->hasOneUse() ||
      *last->user_begin() != structure.op ||
      last->getBlock() != structure.op->getBlock())
    return false;
  for (OpOperand *input : structure.op.getDpsInputOperands())
    if (input->get().getDefiningOp() != last &&
        structure.bytesOf(*input) > options.host.cacheBytes / 2)
      return false;
  Group both = chain;
  llvm::append_range(both.members, product.members);
  SmallVector<unsigned> loops = commonLoops(both, /*unshared=*/false);
  if (loops.empty())
    return false;
  startGroup(both);
  Cuts cuts;
  for (unsigned loop : loops)
    cuts[loop] = 1;
  cuts[loops.back()] = choose("joined rows", {4, 8, 16, 0, 6});
  if (cuts[loops.back()] == 0)
    return false;
  std::optional<std::vector<Operation *>> pieces =
      tile(both, both.root(), {cuts});
  if (pieces)
    scheduleOps(*pieces, /*joinsGroups=*/false);
  return pieces.has_value();
}

void Scheduler::approximate(Ref op) {
  if (!options.approximate || Structure(op).isProduct())
    return;
  auto has = [&]<typename... Ops>() {
    return llvm::any_of(*cast<linalg::LinalgOp>(*op).getBlock(),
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
  int64_t line =
      std::clamp<int64_t>(kCacheLine / structure.elementBytes, 4, kMostSide);
  // A vector that straddles two lines costs as much as two.
  bool isAligned =
      structure.size(rows) % line == 0 && structure.size(columns) % line == 0;
  int64_t side = isAligned ? line : line / 2,
          other = isAligned ? line / 2 : line;
  side = choose("side", {side, other, line / 4});
  int64_t height = side * choose("height", {1, 2}),
          width = side * choose("width", {1, 2});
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
  if (int64_t block = choose("block", {0, 4, 8, 16}) * line)
    blocks.cuts = {{rows, block}, {columns, block}};
  tiling.cuts[rows] = height;
  tiling.cuts[columns] = width;
  forEachTile(group, group.root(), blocks, [&](const Group &block) {
    forEachTile(block, block.root(), tiling, [&](const Group &piece) {
      Structure tiled(piece.root());
      if (!tiled.isStatic(rows) || !tiled.isStatic(columns))
        return;
      Ref scope = script.follow(piece.root()->getParentOp());
      if (!script.apply("vectorize", piece.root()))
        return;
      SmallVector<Ref> transposes;
      scope->walk([&](vector::TransposeOp transpose) {
        if (!originOf(transpose))
          transposes.push_back(script.follow(transpose));
      });
      for (Ref transpose : transposes)
        script.apply("lower-transpose", transpose);
    });
  });
}

} // namespace mlir::assist
