// Breaks the line of a long structured op where people do.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_WRAPPING_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_WRAPPING_H

#include "mlir/Support/LLVM.h"
#include <string>

namespace mlir::assist {

/// `printed` is an op as MLIR prints it. Breaks go before the maps, the
/// iterator types and the operands. Other ops stay on one line.
std::string wrapLongOp(StringRef printed, StringRef indentUnit);

} // namespace mlir::assist

#endif
