// Adds the calls that let the runtime see undefined behaviour.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_CHECKS_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_CHECKS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "transforms/execution/Kernel.h"
#include "transforms/execution/Runtime.h"

namespace mlir::assist {

/// Reports each access in a parallel loop. It must run before bufferization,
/// which hides races on tensors, and after affine ops are lowered.
void addRaceChecks(ModuleOp module);

/// Checks the sizes of pads, packs and unpacks, which are decomposed for
/// bufferization.
void addPaddingChecks(ModuleOp module);

/// Checks bounds, sizes, steps and divisors. It must run after bufferization,
/// and before linalg ops are lowered. With `inlineTests`, a load or store
/// calls the runtime only if it is out of bounds: that is slower to compile and
/// much faster to run.
void addBoundsChecks(ModuleOp module, bool inlineTests);

/// Reports the operands of each linalg op and copy, after bufferization.
void addOperandReports(ModuleOp module);

constexpr char kStoreRecords[] = "assist.stores";

/// Adds the global `kStoreRecords`, after bufferization. It has two bytes for
/// each of the signature's variables, and two for buffers of unknown origin. An
/// op that may store sets the first, and one that surely does the second.
void addStoreRecords(ModuleOp module, const Signature &signature);

/// Makes poison a value that differs between two runs, as new memory does.
void makePoisonVisible(ModuleOp module);

/// The bits of a number, or of an element of a vector or buffer.
unsigned widthOf(Type type);

/// Builds checks before an op.
class CheckBuilder : public ImplicitLocOpBuilder {
public:
  explicit CheckBuilder(Operation *op);

  /// Operands that are left out are 0. Integers are sign-extended.
  void emit(Check check, ArrayRef<OpFoldResult> operands = {});
  /// Emits `check` on the box at `indices`, or without them, on all of
  /// `buffer`. `sizes` are the box's last dimensions, and the others are 1.
  /// Does nothing unless `buffer` is a strided memref of numbers.
  void emitOnBuffer(Check check, Value buffer, int64_t extra = 0,
                    ValueRange indices = {}, ArrayRef<int64_t> sizes = {});
  func::CallOp callRuntime(StringRef name, TypeRange results,
                           ValueRange operands);

  /// An integer, or a splat of it, with the type of `like`.
  Value constantLike(Value like, const APInt &value);
  OpFoldResult number(int64_t value) { return getIndexAttr(value); }
  OpFoldResult sizeOf(Value shaped, int64_t dimension);
  Value indexOf(OpFoldResult value);

private:
  unsigned line;
};

} // namespace mlir::assist

#endif
