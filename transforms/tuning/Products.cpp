// A reduction as a sum of outer products, as in BLIS: a tile of the output
// stays in vector registers, and each term adds a column of scalars times a row
// of vectors. The input that gives the row is the panel. A strip of it, perhaps
// copied to make it contiguous, stays in the cache for all rows.

#include "transforms/tuning/Scheduler.h"

namespace mlir::assist {

using Access = Structure::Access;

namespace {

/// What the parallel loops other than the columns are for.
struct Roles {
  explicit Roles(const Structure &structure);

  /// Null if no input that follows the columns serves several rows.
  OpOperand *panel = nullptr;
  /// Those that the panel follows too, and the others.
  SmallVector<unsigned> batch, rows;
};

struct RegisterTile {
  int64_t rows, vectors;
};

} // namespace

struct Scheduler::ProductPlan {
  RegisterTile tile;
  bool packs, rowsOutside;
  /// Terms to a strip, or 0 for all.
  int64_t depth;
};

Roles::Roles(const Structure &structure) {
  auto others = llvm::filter_to_vector(structure.parallel, [&](unsigned loop) {
    return loop != structure.columns;
  });
  for (OpOperand *input : structure.op.getDpsInputOperands())
    if (structure.columns &&
        structure.access(*input, *structure.columns) != Access::Absent &&
        llvm::any_of(others, [&](unsigned loop) {
          return structure.access(*input, loop) == Access::Absent;
        }))
      panel = input;
  for (unsigned loop : others)
    (panel && structure.access(*panel, loop) != Access::Absent ? batch : rows)
        .push_back(loop);
}

/// Cycles for one term of all tiles, on a core that does two multiply-adds and
/// two loads in each, and takes two to get a vector from the second cache.
static double cyclesOf(RegisterTile tile, int64_t rows, int64_t vectors) {
  constexpr double kLatency = 4, kLoopOverhead = 0.5, kPerEdge = 1.02;
  // More rows than a cache has ways may evict each other.
  constexpr int64_t kWays = 8;
  auto ofOne = [&](int64_t height, int64_t width) {
    if (height == 0 || width == 0)
      return 0.0;
    return std::max({double(height * width) / 2, double(height + width) / 2,
                     2 * double(width), kLatency}) +
           kLoopOverhead + (height > kWays ? kLoopOverhead : 0);
  };
  auto ofStrip = [&](int64_t width) {
    int64_t whole = rows / tile.rows;
    return double(whole) * ofOne(tile.rows, width) +
           ofOne(rows % tile.rows, width);
  };
  int64_t strips = vectors / tile.vectors;
  return (double(strips) * ofStrip(tile.vectors) +
          ofStrip(vectors % tile.vectors)) *
         (rows % tile.rows ? kPerEdge : 1) *
         (vectors % tile.vectors ? kPerEdge : 1);
}

/// The best first. LLVM takes a vector apart whose length is no power of two.
static SmallVector<RegisterTile> registerTiles(int64_t rows, int64_t vectors,
                                               int64_t registers,
                                               ArrayRef<int64_t> widths) {
  constexpr int64_t kMostRows = 14;
  std::multimap<double, RegisterTile> byCycles;
  for (int64_t width : widths)
    for (int64_t height = 1;
         height <= std::min({rows, kMostRows, (registers - 2 - width) / width});
         ++height)
      if (width <= vectors)
        byCycles.emplace(cyclesOf({height, width}, rows, vectors),
                         RegisterTile{height, width});
  return llvm::to_vector(llvm::make_second_range(byCycles));
}

void Scheduler::scheduleOuterProducts(const Group &group, Ref op) {
  constexpr size_t kTilesToTry = 10;
  constexpr int64_t kRowsThatPayForACopy = 48;
  Structure structure(op);
  Roles roles(structure);
  unsigned columns = *structure.columns;
  int64_t lanes = lanesOf(structure), cache = options.host.cacheBytes / 2;
  bool reusesBoth =
      roles.panel &&
      llvm::any_of(structure.op.getDpsInputOperands(), [&](OpOperand *input) {
        return structure.access(*input, columns) == Access::Absent;
      });
  // Where each multiply-add needs a load of its own, more sums gain nothing.
  SmallVector<RegisterTile> tiles =
      registerTiles(roles.rows.empty() ? 1 : structure.size(roles.rows.back()),
                    llvm::divideCeil(structure.size(columns), lanes),
                    reusesBoth ? options.host.vectorRegisters : 12, {4, 2, 1});
  std::vector<int64_t> ranks(std::min(tiles.size(), kTilesToTry));
  std::iota(ranks.begin(), ranks.end(), 0);
  ProductPlan plan{tiles[choose("register tile", ranks)]};

  int64_t width = plan.tile.vectors * lanes;
  bool isCrossed = !structure.crossedBy(columns).empty();
  bool hasStrips = structure.size(columns) > width;
  plan.rowsOutside =
      !isCrossed && hasStrips && !roles.rows.empty() &&
      prefer("rows outside",
             !reusesBoth || structure.bytesOf(*roles.panel) <= cache);
  plan.packs =
      reusesBoth && !plan.rowsOutside &&
      (isCrossed || (hasStrips && prefer("pack", structure.sizeOf(roles.rows) >=
                                                     kRowsThatPayForACopy)));
  if (reusesBoth && !plan.rowsOutside && structure.reductions.size() == 1) {
    int64_t terms = structure.size(structure.reductions.front()),
            fitting = cache / (width * structure.elementBytes);
    std::vector<int64_t> depths = {terms > fitting ? fitting / 2 : 0};
    for (int64_t depth : {fitting / 4, fitting / 16, fitting, int64_t(0)})
      if (depth < terms && depth != depths.front())
        depths.push_back(depth);
    plan.depth = choose("depth", depths);
  }
  if (plan.rowsOutside)
    splitRows(group, plan,
              [&](const Group &strip) { splitColumns(strip, plan); });
  else
    splitColumns(group, plan);
}

void Scheduler::splitColumns(const Group &group, const ProductPlan &plan) {
  Ref op = group.computing().front();
  Structure structure(op);
  if (structure.reductions.empty() || !structure.columns)
    return schedulePanel(group, plan);
  unsigned columns = *structure.columns;
  int64_t lanes = lanesOf(structure), size = structure.size(columns),
          width = plan.tile.vectors * lanes;
  Tiling tiling;
  for (unsigned loop : Roles(structure).batch)
    tiling.cuts[loop] = 1;
  // An edge is cut into powers of two, or if its size is unknown, masked.
  bool isEdge = structure.isBounded(columns) && size <= width;
  tiling.peels = structure.isStatic(columns) || !isEdge;
  tiling.cuts[columns] =
      !isEdge        ? width
      : tiling.peels ? std::max<int64_t>(lanes, llvm::bit_floor(uint64_t(size)))
                     : lanes;
  int64_t cut = tiling.cuts[columns];
  std::optional<std::vector<Operation *>> pieces = tile(group, op, tiling);
  if (!pieces)
    return schedulePanel(group, plan);
  for (const Group &piece : findGroups(script, *pieces)) {
    Structure tiled(piece.computing().front());
    bool isNarrower =
        tiled.columns == columns && tiled.isBounded(columns) &&
        (tiled.size(columns) < cut || (!isEdge && !tiled.isStatic(columns)));
    isNarrower ? splitColumns(piece, plan) : schedulePanel(piece, plan);
  }
}

void Scheduler::schedulePanel(const Group &group, const ProductPlan &plan) {
  Ref op = group.computing().front();
  Structure whole(op);
  if (whole.reductions.empty())
    return;
  // One column is left of the strip, and another loop runs along the output.
  if (!whole.columns ||
      (!plan.packs && !whole.crossedBy(*whole.columns).empty()))
    return reduceInLanes(op);
  auto multiplyAll = [&](const Group &tiles) {
    splitRows(tiles, plan,
              [&](const Group &one) { multiply(one.computing().front()); });
  };
  if (!plan.packs && plan.depth == 0)
    return multiplyAll(group);
  forEachTile(alone(op), op, {{{whole.reductions.back(), plan.depth}}},
              [&](const Group &strip) {
                if (plan.packs)
                  packPanel(strip.root());
                multiplyAll(alone(strip.root()));
              });
}

void Scheduler::packPanel(Ref op) {
  Structure structure(op);
  OpOperand *panel = Roles(structure).panel;
  if (!panel || !structure.isStatic(*structure.columns))
    return;
  bool transposes =
      structure.access(*panel, *structure.columns) == Access::Across;
  std::vector<int64_t> sizes(*structure.columns + 1, 0);
  sizes.back() = structure.size(*structure.columns);
  Ref copy = script.apply(
      "pack", op,
      {{"sizes", sizes}, {"operands", {panel->getOperandNumber()}}})["packs"];
  if (!copy || !transposes || !prefer("vectorize the copy", true))
    return;
  script.apply("decompose", copy);
  if (isa<linalg::TransposeOp>(*copy))
    schedule(alone(copy));
}

void Scheduler::splitRows(const Group &group, const ProductPlan &plan,
                          function_ref<void(const Group &)> next) {
  Ref op = group.computing().front();
  Structure structure(op);
  Roles roles(structure);
  if (roles.rows.empty() || !structure.columns)
    return next(group);
  Cuts cuts;
  for (unsigned loop : llvm::concat<unsigned>(roles.batch, roles.rows))
    cuts[loop] = 1;
  unsigned rows = roles.rows.back();
  int64_t vectors =
      llvm::divideCeil(structure.size(*structure.columns), lanesOf(structure));
  // A narrow edge has registers for more rows.
  cuts[rows] = vectors >= plan.tile.vectors || plan.rowsOutside
                   ? plan.tile.rows
                   : registerTiles(structure.size(rows), vectors,
                                   options.host.vectorRegisters, vectors)
                         .front()
                         .rows;
  forEachTile(group, op, {cuts}, [&](const Group &piece) {
    Ref tiled = piece.computing().front();
    if (Structure(tiled).reductions.empty())
      return;
    forEachTile(piece, tiled,
                {{{rows, Structure(tiled).isStatic(rows) ? 0 : 1}}}, next);
  });
}

/// Whether nothing but the user's word could tell the op's memrefs apart.
static bool mayAlias(linalg::LinalgOp op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return !op.hasPureTensorSemantics() &&
         llvm::any_of(function.getArguments(), [&](BlockArgument argument) {
           return isa<BaseMemRefType>(argument.getType()) &&
                  !function.getArgAttr(argument.getArgNumber(), "llvm.noalias");
         });
}

void Scheduler::multiply(Ref op) {
  constexpr int64_t kMostStepsWrittenOut = 27, kMostPoints = 4096;
  Structure structure(op);
  if (structure.reductions.empty())
    return;
  bool isSmallWindow =
      structure.hasWindow() &&
      structure.sizeOf(structure.reductions) <= kMostStepsWrittenOut &&
      !llvm::any_of(structure.op.getDpsInputOperands(), [&](OpOperand *input) {
        return structure.op.payloadUsesValueFromOperand(input) &&
               structure.access(*input, *structure.columns) == Access::Absent;
      });
  if (isSmallWindow &&
      script.wouldApply("vectorize", op, nlohmann::json::object())) {
    vectorizeFillOf(op);
    script.apply("vectorize", op);
    return;
  }
  // If the sums cannot leave the loop, many terms at a time spare most loads.
  int64_t most = std::clamp<int64_t>(
      kMostPoints / structure.sizeOf(structure.parallel), 1, 16);
  int64_t terms = mayAlias(structure.op) && !options.assumeNoAlias
                      ? most
                      : std::min(most, choose("terms", {1, 4, 2}));
  vectorizeFillOf(op);
  // Vector code with unit dimensions reads badly.
  script.apply("drop-unit-dims", op, {{"via", "slice"}});
  accumulateInRegisters(op, terms, "outerproduct");
}

} // namespace mlir::assist
