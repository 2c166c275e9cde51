// Proves that the iterations of a loop nest may run in another order.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_LOOPORDER_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_LOOPORDER_H

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// The path of one iter_arg down a nest: each loop passes it to the next as an
/// init and yields that loop's result, and does nothing else with it.
struct Thread {
  /// The argument in the innermost of these loops, and what that loop yields.
  BlockArgument argument;
  OpOperand *yielded;

  /// Follows `argument` down through the loops for which `enters` holds.
  static Thread follow(BlockArgument argument,
                       function_ref<bool(Operation *)> enters);
};

/// Whether the loop's bounds and step are the same throughout `outer`.
bool hasBoundsFixedIn(Operation *loop, Operation *outer);

/// Whether jamming `outer` merges the copies of this op, a loop within it.
bool isJammedIn(Operation *op, Operation *outer);

/// The first op of the run of ops, between jammed loops, that holds `op`.
Operation *segmentOf(Operation *op, Operation *outer);

/// On success, these say whether the proof needed `assumeNoAlias`: that
/// different memrefs from outside do not overlap.
llvm::Expected<bool> proveInterchangeable(LoopLikeOpInterface outer,
                                          LoopLikeOpInterface inner,
                                          bool assumeNoAlias);
llvm::Expected<bool> proveJammable(LoopLikeOpInterface outer, uint64_t factor,
                                   bool assumeNoAlias);

/// `nest` is perfect, and has a size for each loop, in iterations or 0.
llvm::Expected<bool> proveNestTileable(ArrayRef<LoopLikeOpInterface> nest,
                                       ArrayRef<int64_t> sizes,
                                       bool assumeNoAlias);

/// Proves that no two iterations of the perfect `nest` touch one element,
/// unless both read it. The caller sees to iter_args that are no tensors.
llvm::Expected<bool> proveParallel(ArrayRef<LoopLikeOpInterface> nest,
                                   bool assumeNoAlias);

/// Proves that it makes no difference whether the two halves of a body take
/// turns or each has a loop. The second is a later loop with the same
/// iterations, or the ops from `secondHalf` on, which then run the `repeated`
/// ops of the first again. The caller sees to the iter_args.
llvm::Expected<bool> proveHalvesIndependent(LoopLikeOpInterface loop,
                                            Operation *secondHalf,
                                            ArrayRef<Operation *> repeated,
                                            bool assumeNoAlias);

/// Refuses if the loop writes a buffer by way of a tensor, since another shape
/// of loop could change what bufferization copies.
llvm::Error proveNoWriteInPlace(Operation *loop);

} // namespace mlir::assist

#endif
