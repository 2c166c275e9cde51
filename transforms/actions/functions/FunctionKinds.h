// What differs between the functions of the func and the llvm dialect.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_FUNCTIONKINDS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_FUNCTIONKINDS_H

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Refuses if the kind of function that `caller` calls cannot have this type.
llvm::Error checkCalleeType(FunctionOpInterface caller, FunctionType type);

/// A private function of the kind that `caller` calls, with its modes and an
/// empty block.
FunctionOpInterface buildCallee(OpBuilder &builder, FunctionOpInterface caller,
                                StringRef name, FunctionType type);
Operation *buildCall(OpBuilder &builder, FunctionOpInterface callee,
                     ValueRange arguments);
void buildReturn(OpBuilder &builder, FunctionOpInterface function,
                 ValueRange results);

/// Whether only its own module can call it.
bool isLocal(FunctionOpInterface function);
bool mayBeReplacedByLinker(FunctionOpInterface function);

/// The attributes that may change what the function's ops do, such as target
/// features, the handling of denormals, or a streaming mode.
SmallVector<NamedAttribute> modesOf(FunctionOpInterface function);

/// Whether a part of the function does the same in a new one that has this
/// mode.
bool holdsForAPart(NamedAttribute mode);

/// Whether lowered code may call a library's function of this name.
bool isRuntimeName(StringRef name);

/// Whether `op` is an access, allocation or call of the llvm dialect that does
/// not refer to its function's frame or alias scopes.
bool isPlainLlvmOp(Operation *op);
bool isLlvmDataType(Type type);

} // namespace mlir::assist

#endif
