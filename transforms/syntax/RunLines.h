// The `// RUN:` lines of a lit test.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_RUNLINES_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_RUNLINES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::assist {

/// The first program that they run and that is neither LLVM's nor a common
/// shell command. Such a tool has its own version of MLIR. Only the first
/// 64 KiB are searched, so that this costs the same in any file.
std::string projectToolOf(StringRef text);

} // namespace mlir::assist

#endif
