// Dependences between the iterations of a loop nest or of a linalg op.
// Upstream's analysis takes affine ops alone, and ignores aliasing.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_DEPENDENCES_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_DEPENDENCES_H

#include "transforms/legality/Addresses.h"

namespace mlir::assist {

/// It compares a first and a second run of two accesses within `outer`. If that
/// is a linalg op, the accesses' maps take its loops in place of indices.
class Dependences {
public:
  /// An overlap up to `trusted` is taken not to happen. A `secondHalf` is an op
  /// that cuts the body of `outer` in two, or a later loop with the same bounds
  /// that is taken to go on with that body.
  Dependences(Operation *outer, SmallVector<Access> accesses, Overlap trusted,
              Operation *secondHalf = nullptr);
  Dependences(const Dependences &) = delete;

  /// How much further on the second run is in this loop; only the sign counts
  /// unless `countsIterations`.
  AffineExpr advance(Operation *loop, unsigned dim = 0) const;
  bool countsIterations(Operation *loop) const {
    return iterations.countsIterations(loop);
  }

  /// Holds for the runs of two accesses that must not be to the same element.
  /// It must be the same for accesses with no start or end of a loop or a half
  /// between.
  using Runs = function_ref<Disjunction(const Access &, const Access &)>;

  /// `reversed` holds where the first access ran before the second, and would
  /// come to run after it. Says whether the proof trusted an overlap.
  llvm::Expected<bool> proveNoneReversed(Runs reversed);

  /// Proves that no access, but the `ignored` ones, ever touches an element of
  /// `access`, unless both only read. Says whether it trusted an overlap.
  llvm::Expected<bool>
  proveUndisturbed(const Access &access,
                   function_ref<bool(const Access &)> ignored,
                   function_ref<llvm::Error(const Access &)> explain = nullptr);

private:
  /// Accesses that differ only by constants added to their coordinates. One
  /// question settles many pairs, which keeps an unrolled body cheap.
  struct Group {
    struct Member {
      SmallVector<int64_t> shifts;
      const Access *access;
    };
    Address address;
    Disjunction runs;
    /// In the order of their shifts.
    SmallVector<Member, 1> members;
  };
  using Members = ArrayRef<Group::Member>;
  using Conflict = std::pair<const Access *, const Access *>;

  Group groupOf(const Access &access);
  void formGroups(Operation *secondHalf);
  AffineExpr variable(SmallVectorImpl<AffineExpr> &pool, size_t index);
  bool mayMeet(const Group &first, Members firsts, const Group &second,
               Members seconds, Disjunction runs);
  std::optional<Conflict> findConflict(const Group &first, Members firsts,
                                       const Group &second, Members seconds,
                                       const Disjunction &runs);
  llvm::Expected<bool> proveApart(ArrayRef<Group> firsts,
                                  ArrayRef<Group> seconds, Runs runs,
                                  function_ref<llvm::Error(Conflict)> explain);

  Operation *outer;
  SmallVector<Access> accesses;
  Overlap trusted;
  Iterations iterations;
  std::vector<Group> groups;
  /// For each dimension: the place within a box, and within a group's shifts.
  SmallVector<AffineExpr> withinBox, withinShifts;
  unsigned questions = 0;
};

/// What a loop's proof trusts, given the option `assume-no-alias`.
inline Overlap trustedOverlap(bool assumeNoAlias) {
  return assumeNoAlias ? Overlap::UnlessAssumed : Overlap::None;
}

} // namespace mlir::assist

#endif
