// Builds the operands through which linalg ops get at the cells of a nest.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_CELLOPERANDS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_CELLOPERANDS_H

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "transforms/actions/Rewriter.h"
#include "transforms/legality/NestForm.h"

namespace mlir::assist {

/// The part of an array that holds a cell in all iterations of a statement. A
/// linalg op takes the sizes of its loops from such parts.
struct Window {
  Value array;
  SmallVector<OpFoldResult> offsets = {}, sizes = {}, strides = {};
  /// The shape without the fixed indices, and with the flat ones expanded.
  SmallVector<int64_t> shape = {}, expandedShape = {};
  SmallVector<ReassociationIndices> groups = {};
  AffineMap map = {};
  bool isWhole = true;
  /// The slice is called `%array_role`.
  std::string role = "part";
};

/// All is built at the rewriter's insertion point.
class CellOperands {
public:
  CellOperands(Rewriter &rewriter, Operation *nest, const NestForm &form);

  /// `expr` has the form's symbols, and `dims`.
  OpFoldResult evaluate(AffineExpr expr, ArrayRef<OpFoldResult> dims = {});

  /// It may be negative.
  OpFoldResult countOf(unsigned axis) const { return counts[axis]; }

  /// An array with a dimension for each of `axes`, and undefined elements. It
  /// lasts as long as the nest would have, also if it is made under an `if`.
  Value allocate(ArrayRef<unsigned> axes, Type element);

  /// `axes` are those of the statement.
  Window windowOf(const NestForm::Cell &cell, ArrayRef<unsigned> axes);

  /// Unless the window is whole, no loop of its statement may be empty.
  Value read(const Window &window);

  /// Makes `result` that part of a tensor.
  void write(const Window &window, Value result);

  /// The memref, or the latest state of the tensor.
  Value stateOf(Value array) const { return states.lookup_or(array, array); }
  void setState(Value array, Value state) { states[array] = state; }

private:
  Rewriter &rewriter;
  Operation *nest;
  const NestForm &form;
  Location loc;
  SmallVector<OpFoldResult> symbols, counts;
  DenseMap<Value, Value> states;
};

} // namespace mlir::assist

#endif
