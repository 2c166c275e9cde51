// Changes a linalg.generic in place, which keeps its text and its handles.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LINALG_GENERICEDITING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LINALG_GENERICEDITING_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/actions/Action.h"

namespace mlir::assist {

using linalg::GenericOp;
using linalg::LinalgOp;

inline bool isLinalgOp(Operation *op) { return isa<LinalgOp>(op); }

/// The option that picks an operand of the linalg op.
OptionSpec operandOption();

/// `candidates`, or the one that the option picks, whether among them or not.
llvm::Expected<SmallVector<OpOperand *>>
chooseOperands(Operation *op, ArrayRef<OpOperand *> candidates,
               const Options &options);

/// One preset for each of these operands.
Presets operandPresets(ArrayRef<OpOperand *> operands);

/// Refuses an op whose operands or loops may not change.
llvm::Error checkEditable(LinalgOp op);

/// An operand as it will be after a change.
struct OperandView {
  AffineMap map;
  SmallVector<int64_t> shape;
  /// The indices that were not a plain loop before. If they are now, the
  /// dimension must be known to be as long as the loop.
  SmallVector<unsigned> simplified = {};
};

SmallVector<OperandView> viewsOf(LinalgOp op);

/// Whether each loop is still some operand's dimension.
bool boundsEveryLoop(ArrayRef<OperandView> operands, unsigned loops);

/// Proves that the loops would keep the sizes that they have in `op`.
llvm::Error proveLoopSizesKept(LinalgOp op, ArrayRef<OperandView> operands);

/// Calls a block argument without a name `%operand_elem`, if that says
/// anything.
void suggestElementName(Value argument, Value operand);

/// `op` itself if it is generic. Unlike upstream, keeps the user's attributes.
GenericOp generalize(Rewriter &rewriter, LinalgOp op);

void setMap(GenericOp op, unsigned operand, AffineMap map);

/// Gives the op other loops. `maps` has one for each operand.
void setLoops(GenericOp op, ArrayRef<AffineMap> maps,
              ArrayRef<utils::IteratorType> iterators);

BlockArgument insertInput(GenericOp op, unsigned position, Value value,
                          AffineMap map, Location argumentLoc);

/// The input's block argument must be unused.
void eraseInput(Rewriter &rewriter, GenericOp op, unsigned position);

/// Rewrites linalg.index `ops` for new loops. `oldLoops` gives each old loop in
/// terms of the new ones and of `symbols`.
void remapIndices(Rewriter &rewriter, ArrayRef<linalg::IndexOp> ops,
                  AffineMap oldLoops, ArrayRef<OpFoldResult> symbols = {});

/// The linalg.index ops that refer to the loops of `op`.
SmallVector<linalg::IndexOp> indexOpsOf(Operation *op);

/// Gives result `index` the type of its init, and the later uses what `restore`
/// builds from it, which inherits its name. The result is called `%name_role`.
void restoreResult(
    Rewriter &rewriter, LinalgOp op, unsigned index, StringRef role,
    function_ref<Value(Value result, RankedTensorType old)> restore);

/// The same, unless the result has that type already.
void retypeResult(
    Rewriter &rewriter, LinalgOp op, unsigned index, StringRef role,
    function_ref<Value(Value result, RankedTensorType old)> restore);

} // namespace mlir::assist

#endif
