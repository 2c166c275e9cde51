// The proof that a function's body can take the place of a call.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_INLINING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_INLINING_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/Site.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Empty unless `op` is a call of a function of its own module, by name.
StringRef calleeNameOf(Operation *op);

class Inlining {
public:
  static llvm::Expected<Inlining> prove(const Site &site);

  CallOpInterface call;
  FunctionOpInterface host, callee;
  /// The callee's stack buffers that go before the loops around the call.
  SmallVector<Operation *> hoisted;

private:
  llvm::Error proveCalleeAllows();
  llvm::Error proveAttributesCanGo();
  llvm::Error proveBlocksFit();
  llvm::Error proveOpsPortable();
  llvm::Error proveStackBounded();
  llvm::Error proveBuffersStay();
  llvm::Error proveIndicesStayAffine();
  llvm::Error checkAliasesAreDefined(const Site &site);
  llvm::Error checkNoDebugScope(const Site &site);

  const Unit *unit = nullptr;
  /// The ops directly in the callee.
  SmallVector<Operation *> body;
};

} // namespace mlir::assist

#endif
