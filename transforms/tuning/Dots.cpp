// A reduction that runs along its inputs: each of a few results is summed in
// the lanes of a vector, and these are combined once.

#include "transforms/tuning/Scheduler.h"

namespace mlir::assist {

/// Enough independent sums to hide the latency of an addition.
constexpr int64_t kSumsInFlight = 8;

void Scheduler::scheduleDots(const Group &group, Ref op) {
  Structure structure(op);
  Tiling tiling;
  for (unsigned loop : structure.parallel)
    tiling.cuts[loop] = 1;
  ArrayRef<unsigned> loops = ArrayRef(structure.parallel).take_back(2);
  if (structure.isProduct() && loops.size() == 2) {
    bool isRoomy = options.host.vectorRegisters >= 32;
    tiling.cuts[loops[0]] =
        choose("dot rows", {isRoomy ? 4 : 2, 3, 1, 8, isRoomy ? 2 : 4});
    tiling.cuts[loops[1]] = choose("dot columns", {4, 6, 8, 2});
    // The larger input passes through the cache once.
    if (prefer("columns outside",
               structure.size(loops[1]) > structure.size(loops[0]))) {
      llvm::append_range(tiling.order, structure.parallel);
      std::swap(tiling.order.end()[-2], tiling.order.end()[-1]);
    }
  } else if (!loops.empty() &&
             structure.size(loops.back()) > 2 * kSumsInFlight) {
    tiling.cuts[loops.back()] = choose("rows", {8, 4, 2, 1});
  } else if (!loops.empty() && structure.isStatic(loops.back())) {
    tiling.cuts[loops.back()] = 0;
  }
  forEachTile(group, op, tiling, [&](const Group &piece) {
    Ref tiled = piece.computing().front();
    Structure sizes(tiled);
    Cuts edges;
    for (unsigned loop : sizes.parallel)
      edges[loop] = sizes.isStatic(loop) ? 0 : 1;
    forEachTile(piece, tiled, {edges}, [&](const Group &one) {
      SmallVector<Ref> ops = one.computing();
      reduceInLanes(ops.front());
      if (ops.size() > 1)
        script.apply("vectorize", ops.back());
    });
  });
}

void Scheduler::reduceInLanes(Ref op) {
  Structure structure(op);
  if (structure.reductions.empty() ||
      !structure.crossedBy(structure.reductions.back()).empty() ||
      structure.sizeOf(structure.parallel) > options.host.vectorRegisters)
    return;
  unsigned terms = structure.reductions.back();
  int64_t size = structure.size(terms), lanes = lanesOf(structure);
  // More lanes take longer to combine, so they need a long row.
  int64_t vectors = 1;
  while (2 * vectors * structure.sizeOf(structure.parallel) <= kSumsInFlight &&
         2 * vectors * lanes * lanes * kSumsInFlight <= size)
    vectors *= 2;
  int64_t factor = choose("lanes", {lanes * vectors, lanes * vectors * 2,
                                    std::max<int64_t>(lanes * vectors / 2, 2)});
  if (size < factor)
    return;
  // Padding would copy the input, so the terms that are left over stay scalar.
  int64_t whole = structure.isStatic(terms) ? size / factor * factor
                                            : factor * kSumsInFlight;
  Cuts cuts = {{terms, whole}};
  // A tile of the last reduction alone would change the order of the terms.
  if (!structure.isStatic(terms) || whole < size)
    for (unsigned loop : llvm::drop_end(structure.reductions))
      cuts[loop] = 1;
  forEachTile(alone(op), op, {cuts}, [&](const Group &part) {
    Structure sizes(part.root());
    if (!sizes.isStatic(terms) || sizes.size(terms) % factor != 0)
      return;
    Script::Outcome split =
        script.apply("split-reduction", part.root(),
                     {{"factor", factor}, {"dimension", terms}});
    if (!split)
      return;
    accumulateInRegisters(split["partial"], 1, "parallelarith");
    for (Ref combine : split.handles["combine"]) {
      vectorizeFillOf(combine);
      script.apply("lower-reduction",
                   script.apply("vectorize", combine)["result"]);
    }
  });
}

} // namespace mlir::assist
