// Reads a loop nest as a row of statements, each of which can be a linalg op.
// A statement is a run of ops between the starts and ends of loops.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_NESTFORM_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_NESTFORM_H

#include "transforms/legality/Accesses.h"
#include "transforms/legality/LinearIndices.h"

namespace mlir::assist {

struct NestForm {
  /// A dimension of a loop. Its counter is `lower + step * number`.
  struct Axis {
    Operation *loop;
    unsigned dim;
    Value counter;
    AffineExpr lower;
    int64_t step;
    /// The trip count is the least of these, or 0 if that is more.
    SmallVector<AffineExpr, 1> counts;

    std::optional<int64_t> staticCount() const;
  };

  /// An element for each iteration. No weight is negative.
  struct Cell {
    /// A memref, a tensor from outside, an iter_arg of the outer loop that
    /// carries a tensor, or a scalar iter_arg that stands for its temporary.
    Value array;
    SmallVector<LinearIndex> indices;

    bool operator==(const Cell &) const = default;
    bool isTemporary() const { return !isa<ShapedType>(array.getType()); }
    bool varies(unsigned axis) const;
  };

  struct Statement {
    SmallVector<unsigned> axes;
    /// What each cell holds in the end. A statement without any does nothing.
    SmallVector<std::pair<Cell, Value>> outputs = {};
    /// The keys of `elements` and the ops, in order, that these come from.
    SmallVector<Value> inputs = {};
    SmallVector<Operation *> body = {};
    /// The loads and stores that stand in it.
    SmallVector<Operation *> accesses = {};
  };

  /// Where a load or store stands, and the last statement to use its value.
  struct Place {
    unsigned statement, lastUse;
    /// None for a load with other indices, which stays in the body.
    std::optional<Cell> cell;
  };

  /// With `assumeNoAlias`, a sum is more often kept where it will be stored.
  static llvm::Expected<NestForm> read(Operation *nest, bool assumeNoAlias);

  /// The axes of a flat index such as `row * 8 + column`, outermost first, if
  /// it goes through its range without gaps. None for other sums.
  SmallVector<unsigned> flattenedAxes(const LinearIndex &index) const;

  SmallVector<Axis> axes;
  std::vector<Statement> statements;
  /// The values that a statement finds in a cell when it starts an iteration.
  DenseMap<Value, Cell> elements;
  /// For the load of what its own statement has stored, the stored value.
  DenseMap<Value, Value> forwarded;
  SmallVector<Cell> temporaries;
  SmallVector<Value> symbols;
  /// The ops in the nest that go before it.
  SmallVector<Operation *> invariants;
  SmallVector<Access> accesses;
  DenseMap<Operation *, Place> places;
  bool onTensors = false, assumesNoAlias = false;
};

} // namespace mlir::assist

#endif
