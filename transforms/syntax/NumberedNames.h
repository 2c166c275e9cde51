// The names that MLIR's printer gives to values that have no other.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_NUMBEREDNAMES_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_NUMBEREDNAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

inline bool isNumber(StringRef text) {
  return !text.empty() && llvm::all_of(text, llvm::isDigit);
}

/// As `%7` and `%arg2` are, without the sigil.
inline bool isNumbered(StringRef name) {
  name.consume_front("arg");
  return isNumber(name);
}

} // namespace mlir::assist

#endif
