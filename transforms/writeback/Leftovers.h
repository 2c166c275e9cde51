// Finds a place for what removed ops leave behind: comments, `loc(...)`, blank
// lines and the alias definitions between the ops of a chunk.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_LEFTOVERS_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_LEFTOVERS_H

#include "transforms/writeback/Correspondence.h"

namespace mlir::assist {

/// Whether the trivia before an op opens with an empty line.
bool opensWithBlankLine(StringRef lead);

class Leftovers {
public:
  /// What an op takes over from removed ones.
  struct Inheritance {
    SmallVector<StringRef, 0> above, beside, below;
    StringRef location;
    /// Whether the comments above it in the text have gone to an earlier op.
    bool gaveUpLead = false;
  };

  /// What stays where ops were taken out of a block.
  struct Gap {
    bool blankLine = false;
    SmallVector<StringRef, 0> foreign, comments;
  };

  explicit Leftovers(const Correspondence &matches);

  const Inheritance &of(Operation *op) const;
  /// The op that takes the place of a removed one, or null.
  Operation *heirOf(const SourceOp &op) const { return heirs.lookup(&op); }
  /// The gap before an op that is in place, or for null, at the block's end.
  const Gap &before(const SourceOp *next, const SourceBlock *block) const;

private:
  void findHeirs();
  Operation *firstMadeFor(const SourceOp &op, Operation *last) const;
  void raiseLead(const SourceOp &op, Operation *survivor);
  /// Returns the last of its ops that survives.
  Operation *settleBlock(const SourceBlock &block, bool blockSurvives,
                         SmallVectorImpl<StringRef> &unplaced);
  void settleRegions(const SourceOp &op, SmallVectorImpl<StringRef> &unplaced);
  void bequeath(const SourceOp &op, Operation *heir,
                ArrayRef<StringRef> earlier, ArrayRef<StringRef> inner);

  const Correspondence &matches;
  StringRef text;
  DenseMap<const SourceOp *, Operation *> heirs;
  /// The op of the text whose result each new op now gives.
  DenseMap<Operation *, const SourceOp *> predecessors;
  DenseMap<Operation *, Inheritance> inheritances;
  DenseMap<const void *, Gap> gaps;
};

} // namespace mlir::assist

#endif
