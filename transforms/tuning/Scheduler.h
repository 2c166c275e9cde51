// Turns groups of linalg ops into fast code, by actions alone. It sees only the
// structure of the ops and the host, and asks `Choices` where it is unsure.
//
// Each level of tiling leaves pieces, a main one and its edges, which are
// grouped and scheduled in turn. A refused step only leaves slower code.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_SCHEDULER_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_SCHEDULER_H

#include "transforms/tuning/Choices.h"
#include "transforms/tuning/Groups.h"
#include "transforms/tuning/ScheduleOptions.h"
#include "transforms/tuning/Structure.h"

namespace mlir::assist {

class Scheduler {
public:
  Scheduler(Script &script, Choices &choices, const ScheduleOptions &options)
      : script(script), choices(choices), options(options) {}

  void scheduleFunction();

private:
  using Ref = Script::Ref;
  /// The tile size of some loops.
  using Cuts = std::map<unsigned, int64_t>;

  // Scheduler.cpp
  void scheduleOps(ArrayRef<Operation *> ops, bool joinsGroups);
  void startGroup(const Group &group);
  bool scheduleTogether(const Group &chain, const Group &product);
  void schedule(const Group &group);
  void approximate(Ref op);
  void scheduleChain(const Group &group);
  void scheduleReduction(const Group &group, Ref op);
  void scheduleElementwise(const Group &group);
  void scheduleTranspose(const Group &group, unsigned rows);

  // Tiles.cpp
  struct Tiling {
    Cuts cuts;
    /// The tiled loops, outermost first, if not as in the op.
    std::vector<int64_t> order = {};
    bool peels = true;
  };
  /// Tiles by loops of `by`, a member, and fuses the others. Gives the
  /// computing ops of the pieces, or nothing if it was refused.
  std::optional<std::vector<Operation *>> tile(const Group &group, Ref by,
                                               Tiling tiling);
  /// Calls `next` on each piece, or if `cuts` cut nothing, on the group.
  void forEachTile(const Group &group, Ref by, Tiling tiling,
                   function_ref<void(const Group &)> next);
  /// Tiles the reductions of an op whose output fits the registers, and keeps
  /// that there. `terms` are taken in each step.
  void accumulateInRegisters(Ref op, int64_t terms, StringRef strategy);
  void vectorizeFillOf(Ref op);
  Group alone(Ref op);

  // Products.cpp
  struct ProductPlan;
  void scheduleOuterProducts(const Group &group, Ref op);
  void splitColumns(const Group &group, const ProductPlan &plan);
  void schedulePanel(const Group &group, const ProductPlan &plan);
  void splitRows(const Group &group, const ProductPlan &plan,
                 function_ref<void(const Group &)> next);
  void packPanel(Ref op);
  void multiply(Ref op);

  // Dots.cpp
  void scheduleDots(const Group &group, Ref op);
  void reduceInLanes(Ref op);

  int64_t choose(const char *name, std::vector<int64_t> answers) {
    return choices.choose(name + key, std::move(answers));
  }
  bool prefer(const char *name, bool guess) {
    return choose(name, {guess, !guess}) != 0;
  }
  int64_t lanesOf(const Structure &structure) const {
    return std::max<int64_t>(options.host.vectorBytes / structure.elementBytes,
                             1);
  }

  Script &script;
  Choices &choices;
  const ScheduleOptions &options;
  /// Of the group at hand, so that like groups share their choices.
  std::string key;
  /// Whether the next loop is the outermost of its nest.
  bool wantsThreads = false;
};

} // namespace mlir::assist

#endif
