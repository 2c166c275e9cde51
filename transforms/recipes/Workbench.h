// The one way to apply actions: to a draft of a unit, step by step, with a way
// back. Text is written only when it is asked for.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_WORKBENCH_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_WORKBENCH_H

#include "transforms/actions/Action.h"
#include "transforms/recipes/Tracker.h"
#include "transforms/writeback/WriteBack.h"

namespace mlir::assist {

/// Ops are known by their slots, since a failed step or `restore` moves them.
class Workbench {
public:
  using Slot = Tracker::Slot;

  struct Applied {
    std::string title, summary;
    Guarantee guarantee;
    std::vector<std::pair<std::string, Slot>> handles;
  };

  struct Checkpoint {
    size_t events = 0, slots = 0;
  };

  /// The first slots are those of `ops`.
  Workbench(const Unit &unit, ArrayRef<const SourceOp *> ops);

  /// The IR as the steps have left it. Only they may change it.
  Operation *root() const { return state->draft.root(); }

  /// For an op within `root`. This walks the IR.
  Slot follow(Operation *op);
  /// The op or its successor. Null once there is none.
  Operation *opOf(Slot slot) const { return state->tracker.opOf(slot); }

  /// `span` counts the selected ops, from `target` on. If it fails, the IR is
  /// as it was. `action` must outlive the workbench.
  llvm::Expected<Applied> apply(const Action &action, const Options &options,
                                Slot target, size_t span = 1);

  Checkpoint checkpoint() const {
    return {history.size(), state->tracker.size()};
  }
  /// Whether a step since then was applied to `op`, or returned it.
  bool isResultSince(Checkpoint checkpoint, Operation *op) const {
    return state->tracker.isFollowedFrom(checkpoint.slots, op);
  }
  /// Goes back by doing the earlier steps again, since MLIR can undo no
  /// rewrite. Later slots and checkpoints are void.
  llvm::Error restore(Checkpoint checkpoint);

  /// The edits for all steps together, and the range of each slot in `locate`.
  llvm::Expected<WrittenBack> writeBack(ArrayRef<Expectation> expectations,
                                        ArrayRef<Slot> locate) const;

private:
  struct State {
    explicit State(const Unit &unit)
        : draft(unit), tracker(draft.root()),
          rewriter(draft.root()->getContext(), &tracker) {}
    Draft draft;
    Tracker tracker;
    Rewriter rewriter;
  };

  void start();

  const Unit &unit;
  std::vector<const SourceOp *> firstOps;
  std::optional<State> state;
  /// Each does its deed again, and so adds itself to the history.
  std::vector<std::function<llvm::Error(Workbench &)>> history;
};

} // namespace mlir::assist

#endif
