// Rules of MLIR text that the core and the stock server's wrapper must share.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAX_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAX_H

#include "llvm/ADT/StringRef.h"

namespace mlir::assist {

/// MLIR's parser recurses, and overflows its stack in the low thousands.
constexpr unsigned kMaxBracketDepth = 512;

/// A marker, or a banner of --mlir-print-ir-after-all, has its line to itself.
/// Indented within brackets, it only rules off some code.
inline bool isChunkMarker(llvm::StringRef line, bool inBrackets) {
  line = inBrackets ? line.rtrim(" \t") : line.trim(" \t");
  return line == "// -----" || line.starts_with("// -----// IR Dump");
}

} // namespace mlir::assist

#endif
