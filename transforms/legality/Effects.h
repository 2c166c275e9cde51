// Whether memory effects, traps and endless loops let an op run at another
// time. Reads and writes by way of a tensor (see InPlace.h) count.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_EFFECTS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_EFFECTS_H

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// The effects that `op` and the ops in it declare, unless some are unknown.
/// Upstream leaves out those within a tensor.pad.
std::optional<SmallVector<MemoryEffects::EffectInstance>>
declaredEffectsOf(Operation *op);

/// Whether there are any such effects, or unknown ones.
bool declaresEffects(Operation *op);

/// Whether `op`, or an op in it, may have any effect on memory.
bool touchesMemory(Operation *op);

/// Whether `op`, or an op in it, may do more to memory than read it.
bool mayWrite(Operation *op);

/// Whether `op` may keep the ops after it from being reached, as an assertion,
/// a call or an scf.while may.
bool mayNotReturn(Operation *op);

/// Whether `op` may run where it did not, with any operands. MLIR says so of
/// `remsi` and `tensor.extract` too, which can trap.
bool isSafeToSpeculate(Operation *op);

/// Proves that `op` gives the same results if it runs, any number of times, as
/// part of `target`. `target` comes later, and may be nested in later ops. The
/// caller sees to the users of `op`, that a write in place happens once, and to
/// what `target` writes of the `updated` operands.
llvm::Error proveCanRunAt(Operation *op, Operation *target,
                          ArrayRef<OpOperand *> updated = {});

/// Proves that `op` may run before or as part of `target`, an earlier op of its
/// block. The caller sees to the operands that are results of `target`.
llvm::Error proveCanRunAsEarlyAs(Operation *op, Operation *target);

} // namespace mlir::assist

#endif
