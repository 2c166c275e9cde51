// Dependences between the iterations of a nest of scf.for and affine.for ops.
// Upstream's analysis takes affine ops alone, and ignores aliasing.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_DEPENDENCES_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_DEPENDENCES_H

#include "transforms/legality/Accesses.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/IntegerSets.h"

namespace mlir::assist {

/// It compares a first and a second run of two accesses. Whatever it cannot
/// model is taken to have any value.
class Dependences {
public:
  Dependences(Operation *outer, bool assumeNoAlias);

  /// How much further on the second run is in this loop; only the sign counts
  /// unless `countsIterations`.
  AffineExpr advance(Operation *loop) const;
  bool countsIterations(Operation *loop) const {
    return loops.lookup(loop).countsIterations;
  }

  /// `reversed` holds where the first access ran before the second, and would
  /// come to run after it. Says whether the proof rests on `assumeNoAlias`.
  llvm::Expected<bool> proveNoneReversed(
      ArrayRef<Access> accesses,
      function_ref<Disjunction(const Access &, const Access &)> reversed);

private:
  struct ModelledLoop {
    unsigned variable = 0;
    bool countsIterations = false;
    Disjunction runs;
  };

  void modelLoop(Operation *loop);
  /// Holds where the value is at least 0, or everywhere if that is not known.
  Disjunction atLeastZero(const IndexModel::Cases &value) const;
  Disjunction runsOf(const Access &access) const;
  Disjunction holds(const Access &access, unsigned dim);
  Disjunction primed(Disjunction set) const;

  Operation *outer;
  bool assumeNoAlias;
  IndexModel model;
  DenseMap<Operation *, ModelledLoop> loops;
};

} // namespace mlir::assist

#endif
