// Follows ops through the rewrites of one draft.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_TRACKER_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_TRACKER_H

#include "transforms/actions/Rewriter.h"
#include "transforms/reading/SourceMap.h"

namespace mlir::assist {

/// The one op of `op`'s kind that all of `replacements` come from, directly or
/// through cast-like ops. Null if there is none.
Operation *findSuccessor(Operation *op, ValueRange replacements);

class Tracker final : public RewriteObserver {
public:
  /// Slots are numbered from 0, in the order in which they are made.
  using Slot = size_t;

  explicit Tracker(Operation *root) : root(root) {}

  Slot follow(Operation *op);
  size_t size() const { return slots.size(); }
  /// Null once the op is gone without a successor.
  Operation *opOf(Slot slot) const { return slots[slot].op; }
  /// Whether `first` or a later slot leads to `op`.
  bool isFollowedFrom(Slot first, Operation *op) const;

  void succeeded(Operation *op, Operation *successor) override;
  void replaced(Operation *op, ValueRange values) override;
  void erased(Operation *op) override;
  void lostTrack() override;

private:
  struct Followed {
    Operation *op = nullptr;
    /// Kept apart, since `op` may dangle by the time it is needed.
    const SourceOp *origin = nullptr;
  };

  void point(ArrayRef<Slot> moved, Operation *op);

  Operation *root;
  std::vector<Followed> slots;
  DenseMap<Operation *, SmallVector<Slot, 2>> slotsOf;
};

} // namespace mlir::assist

#endif
