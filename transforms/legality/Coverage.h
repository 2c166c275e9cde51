// Proofs about the tiles that a loop nest takes from a tensor.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_COVERAGE_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_COVERAGE_H

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/IntegerSets.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Each proof succeeds, or refuses with the end of a sentence, such as "the
/// loop never visits element [8] of 10".
class Coverage {
public:
  /// `nest` lists scf.for and scf.forall ops, outermost first, each directly in
  /// the one before. `strides` are positive, or empty if all are 1.
  Coverage(ArrayRef<LoopLikeOpInterface> nest, Value tensor,
           ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
           ArrayRef<int64_t> strides = {});

  /// Every element is in some iteration's tile, for all run-time sizes.
  llvm::Error proveCovered() const;

  /// No element is in the tiles of two iterations.
  llvm::Error proveDisjoint() const;

  /// Whether no tile reaches past either end of `dim`.
  bool staysWithin(unsigned dim) const;

  /// Whether later iterations never go back along `dim`.
  bool ascendsAlong(unsigned dim) const;

private:
  /// Dimensions and counters that depend on one another, and on no others. The
  /// proofs take one at a time, which keeps the sets small.
  struct Group {
    SmallVector<unsigned> dims, counters;
  };

  void modelLoops(ArrayRef<LoopLikeOpInterface> nest);
  void modelDim(unsigned dim, OpFoldResult offset, OpFoldResult size,
                int64_t stride);
  std::optional<unsigned> findSymbolicTiling(unsigned dim, OpFoldResult offset,
                                             OpFoldResult size);
  void formGroups();
  llvm::Error checkModelled() const;
  const Group &groupOf(unsigned dim) const;
  Disjunction visited(const Group &group) const;
  Disjunction assumptions() const;
  /// Two iterations of the group, the second one later, with an element each.
  Disjunction twoIterations(const Group &group) const;

  AffineExpr element(unsigned dim) const;
  AffineExpr counter(unsigned number) const;
  /// The same variable in a second iteration.
  AffineExpr primed(AffineExpr expr) const;

  struct Counter {
    /// Holds for the iteration numbers that run.
    Disjunction runs;
    IndexModel::Cases lower, upper, step;
  };

  Value tensor;
  unsigned rank;
  IndexModel model;
  std::vector<Counter> counters;
  SmallVector<IndexModel::Cases> extents;
  /// For each dimension, holds for the elements in an iteration's tile.
  SmallVector<Disjunction> inTile;
  /// The counters that stand in for tiles of a run-time size.
  SmallVector<unsigned> symbolic;
  SmallVector<Group> groups;
};

/// Whether a slice takes all of `tensor` along `dim`.
bool spansDimension(Value tensor, unsigned dim, OpFoldResult offset,
                    OpFoldResult size);

} // namespace mlir::assist

#endif
