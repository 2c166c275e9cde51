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

} // namespace mlir::assist

#endif
