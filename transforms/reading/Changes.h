// Where a copy of some IR has come to differ from it. One quick pass finds
// this, so that all further work can follow the size of a rewrite. No listener
// could, since several upstream utilities notify none.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_CHANGES_H
#define MLIR_ASSIST_TRANSFORMS_READING_CHANGES_H

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::assist {

class Changes {
public:
  /// `mapping` leads from the ops and values in `original` to their copies.
  Changes(Operation *original, const IRMapping &mapping);

  /// Whether `op` is new, moved or modified, apart from what is in its regions.
  /// Ops within such an op are not judged, and must not be asked about.
  bool isChanged(Operation *op) const { return changed.contains(op); }
  /// Whether a change is within `op`, or defines a value that it uses.
  bool isAffected(Operation *op) const { return affected.contains(op); }

  /// Makes the copy like the original again, unless its top op is changed.
  void undo(IRMapping &mapping) const;

private:
  bool isIntact(Operation *original, Operation *copy) const;
  void compareRegions(Operation *original, Operation *copy);
  void compareBlock(Block &original, Block &copy);
  void affect(Operation *op);

  const IRMapping &mapping;
  llvm::SetVector<Operation *> changed;
  DenseSet<Operation *> affected;
  /// The original ops that have no intact copy although their parents have, in
  /// order.
  SmallVector<Operation *> missing;
};

/// Drops the entries for `original` and all that is in it.
void forgetCopies(Operation *original, IRMapping &mapping);

} // namespace mlir::assist

#endif
