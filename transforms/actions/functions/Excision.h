// The selected ops as the body of a function, and the proof that they can be.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_EXCISION_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_EXCISION_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/Site.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Also true of an unknown op that may be a terminator.
bool endsBlock(Operation *op);

class Excision {
public:
  /// Refuses unless a call can take the place of the selection.
  static llvm::Expected<Excision> prove(const Site &site);

  bool holds(Operation *op) const;
  FunctionType type() const;

  FunctionOpInterface host;
  /// The ops that move. A terminator stays, as does a constant with other uses.
  llvm::SetVector<Operation *> ops;
  /// The constants that the new function gets copies of.
  SmallVector<Operation *> constants;
  SmallVector<Value> inputs, outputs;

private:
  bool isUsedOutside(Value value) const;
  void findReturnedConstants();
  void takeOps(ArrayRef<Operation *> selection);
  void findInputsAndOutputs();
  llvm::Error proveOpsPortable() const;
  llvm::Error proveTypesCanCross() const;
  llvm::Error proveMemoryLasts() const;
  llvm::Error proveOutputsApart() const;
  llvm::Error proveIndicesStayAffine() const;
  llvm::Error proveValidAlone() const;

  /// The tensor constants whose memory an output may share. They are passed in,
  /// since upstream's bufferizer takes what a callee makes for writable.
  llvm::SetVector<Operation *> returnedConstants;
};

} // namespace mlir::assist

#endif
