// Relates rewritten IR to the text that it came from.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_CORRESPONDENCE_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_CORRESPONDENCE_H

#include "transforms/reading/Unit.h"
#include "transforms/reading/WrittenAttributes.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::assist {

/// Whether the regions that the origin's text leaves out are as they were.
bool hasSameHiddenBodies(Operation *op, const SourceOp &origin);

class Correspondence {
public:
  struct Match {
    /// Null for a new op.
    const SourceOp *origin = nullptr;
    /// The position in `ops`.
    unsigned order = 0;
    /// Of the ops with one origin, one survives it; the others are copies.
    bool survivor = false;
    /// A survivor that is still in its block.
    bool inPlace = false;
    /// It differs from its origin in operands and region contents at most.
    bool sameShape = false;
    /// In place, in order, of the same shape, and with the same operands.
    bool unchanged = false;
    /// The rewrite touched neither it nor an op around it, so it keeps its
    /// names. The ops in it and the names of its operands may have changed.
    bool intact = false;
    /// Intact, and so is all its text. The ops in it are not looked at.
    bool frozen = false;
  };

  explicit Correspondence(const Draft &draft);

  const Unit &unit() const { return source; }

  /// In pre-order, without the bodies that are frozen or not written out.
  ArrayRef<Operation *> ops() const { return inOrder; }

  bool knows(Operation *op) const { return orders.contains(op); }
  const Match &of(Operation *op) const;
  /// Null if the op is gone.
  Operation *survivorOf(const SourceOp &op) const;
  /// For a value of an intact op of the unit.
  Value copyOf(Value original) const { return draft.copyOf(original); }
  /// The match of the frozen op that is or holds `op`, or else of `op`'s
  /// survivor. Null unless that is intact.
  const Match *intactMatchOf(const SourceOp &op) const;

  /// Null unless the region is written out in the origin of its op.
  const SourceRegion *originOf(Region &region) const;
  const SourceBlock *originOf(Block *block) const {
    return blockOrigins.lookup(block);
  }
  const SourceArgument *originOf(BlockArgument argument) const;

  /// Whether the op is a terminator that its origin's text leaves out.
  bool isImplied(Operation *op) const;

  /// For each value of the unit that surviving ops no longer use, what the
  /// first of them uses instead.
  const llvm::MapVector<Value, Value> &replacements() const { return replaced; }

private:
  void collect(Operation *op, const Changes &changes, bool withinIntact);
  void matchBlocks(Region &region);
  void compare(Operation *op, Match &match);
  bool hasSameShape(Operation *op, const SourceOp &origin) const;
  bool standsFor(Value value, Value original) const;

  const Draft &draft;
  const Unit &source;
  std::vector<Operation *> inOrder;
  std::vector<Match> matches;
  DenseMap<Operation *, unsigned> orders;
  /// These two go by the number of an op of the unit.
  std::vector<Operation *> survivors;
  std::vector<std::optional<unsigned>> intactOrders;
  DenseMap<Block *, const SourceBlock *> blockOrigins;
  DenseMap<Block *, unsigned> lastInPlace;
  llvm::MapVector<Value, Value> replaced;
};

} // namespace mlir::assist

#endif
