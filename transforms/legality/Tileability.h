// Whether an op can be computed one tile at a time.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_TILEABILITY_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_TILEABILITY_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::assist {

/// Proves that each operand's part in a tile is a box from which the op's own
/// maps still pick the right elements. `tiled` has a bit for each loop.
llvm::Error proveOperandsTileable(Operation *op,
                                  const llvm::SmallBitVector &tiled);

/// The tiled loops over which the result at `index` accumulates: those that do
/// not choose its element.
llvm::SmallBitVector tiledLoopsReducing(linalg::LinalgOp op, unsigned index,
                                        const llvm::SmallBitVector &tiled);

/// Whether each element of the result at `index` meets its terms in the old
/// order, if the tiles are taken in ascending order with the loops nested as in
/// `order`, or if the order of the terms cannot matter.
bool keepsReductionOrder(linalg::LinalgOp op, unsigned index,
                         ArrayRef<int64_t> tileSizes, ArrayRef<int64_t> order);

/// Whether `updated` combines `partial`, which nothing else sees, with a term
/// by one exactly associative and commutative op.
bool isOrderFreeUpdate(Value partial, Value updated);

/// Proves that no memref that the op writes has an element that another
/// iteration gets at by another index or operand. An overlap that the code does
/// not show would make a `parallel` iterator false, so there is none.
llvm::Error proveOutputsApart(Operation *op);

/// Proves that nothing but its reductions ties the op's iterations to an order.
llvm::Error proveIterationsReorderable(linalg::LinalgOp op);

/// Proves that the op's loops may be nested as in `order`, outermost first.
llvm::Error proveLoopOrderLegal(linalg::LinalgOp op, ArrayRef<int64_t> order);

/// Extends a user's list of some loops by the other ones. A repeated or unknown
/// loop is a bad request.
llvm::Expected<SmallVector<int64_t>> completeOrder(ArrayRef<int64_t> order,
                                                   int64_t loops);

/// Whether the op writes every element of the result at `index` exactly once.
bool writesEachElementOnce(linalg::LinalgOp op, unsigned index);

/// Whether the body uses the element of `operand`. Upstream denies that for the
/// output of a linalg.map, whatever the body does.
bool bodyReads(linalg::LinalgOp op, OpOperand &operand);

/// Proves that the op gets its init's elements even if it comes to work on a
/// copy, which upstream's bufferizer fills only if it knows that they are read.
llvm::Error proveInitIsCopied(linalg::LinalgOp op);

/// Whether the value that the op yields for result `index` depends on the
/// element of `operand`.
bool resultReads(linalg::LinalgOp op, unsigned index, OpOperand &operand);

bool isWinogradTransform(Operation *op);

/// Whether `expr` is a sum of loops with positive weights and a constant.
bool isAscendingSum(AffineExpr expr);

bool involvesAny(AffineExpr expr, const llvm::SmallBitVector &loops);

} // namespace mlir::assist

#endif
