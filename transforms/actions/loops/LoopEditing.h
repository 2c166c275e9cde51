// Steps that several loop actions share. A loop is an scf.for or affine.for.
//
// Upstream's unrolling and peeling run reversed ranges, read unsigned loops as
// signed, overflow narrow counters and miss yielded arguments, so they are not
// used.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_LOOPEDITING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_LOOPS_LOOPEDITING_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "transforms/actions/Action.h"

namespace mlir::assist {

using Loop = LoopLikeOpInterface;

Block *bodyOf(Loop loop);
Value counterOf(Loop loop);

/// Refuses if `copies` of the body are more than one action may create, or may
/// define a symbol twice.
llvm::Error checkCanCopy(Loop loop, uint64_t copies);

/// Whether the loop has attributes of the user's, which would be lost with it.
bool hasUserAttributes(Operation *loop);

/// Whether the loop holds an op of an unknown dialect, which may not be erased.
bool holdsUnknownOp(Operation *loop);

/// Gives a narrow counter 64 bits if it cannot hold `factor` steps.
void widenIfNeeded(Rewriter &rewriter, Loop loop, uint64_t factor);

/// Gives a narrow counter 64 bits if `factor` steps past its last value, it
/// could overflow.
void widenForOvershoot(Rewriter &rewriter, Loop loop, uint64_t factor);

/// Refuses a constant step that is not positive, which only dead code has.
llvm::Error checkStep(Loop loop);

/// A constant of the counter's type, built at the insertion point.
Value counterConstant(Rewriter &rewriter, scf::ForOp loop, uint64_t value);

/// `count` steps, built before the loop.
Value multipleOfStep(Rewriter &rewriter, scf::ForOp loop, uint64_t count);

/// The counter's value `iterations` later, built at the insertion point.
Value advanceCounter(Rewriter &rewriter, Loop loop, uint64_t iterations);

/// Turns `%a[%i_1]` into `%a[%i + 1]` in affine loads and stores, where
/// `advanced` is from `advanceCounter`.
void inlineAffineOffset(Rewriter &rewriter, Value advanced);

/// Makes the body do `factor` iterations. The step is left alone.
void replicateBody(Rewriter &rewriter, Loop loop, uint64_t factor);

void scaleStep(Rewriter &rewriter, Loop loop, uint64_t factor);

/// A loop with the bounds and step of `model` and an empty block, built at the
/// insertion point.
Loop createLoopLike(Rewriter &rewriter, Location loc, Loop model,
                    ValueRange inits);

/// Ends the body of a loop from `createLoopLike`.
void createYield(Rewriter &rewriter, Loop loop, ValueRange values);

/// Replaces `loop` by one with a further iter_arg, and returns that.
BlockArgument appendIterArg(Rewriter &rewriter, Loop &loop, Value init,
                            Value yielded);

/// Gives `heir` the user's attributes of `loop`, but for those that it has.
void inheritAttributes(Operation *heir, Operation *loop);

/// Puts an `if` around the loop, which tests that it has an iteration.
void guardWithRunCondition(Rewriter &rewriter, Loop loop);

/// Replaces the loop by its first iteration.
void inlineOnlyIteration(Rewriter &rewriter, Loop loop);

} // namespace mlir::assist

#endif
