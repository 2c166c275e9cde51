// Names that several actions give.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_NAMING_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_NAMING_H

#include "mlir/IR/Matchers.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

/// As `suggestName`, unless `value` has a name already, or is a constant and so
/// is named for its value. Returns `value`.
inline Value nameIfNew(Value value, Value from, StringRef role) {
  if (!nameOf(value) && !matchPattern(value, m_Constant()))
    suggestName(value, from, role);
  return value;
}

inline void nameAsTile(Value value, Value whole) {
  suggestName(value, whole, "tile", /*again=*/"inner");
}

} // namespace mlir::assist

#endif
