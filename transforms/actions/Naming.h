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

/// `%a_vec` for `%a`, `%a_tile` and `%a_acc_tile` alike.
inline void nameAsVector(Value vector, ValueName tensor) {
  StringRef stem = tensor.base.split("_tile").first.split("_acc").first;
  suggestName(vector, stem.empty() || tensor.isNumbered()
                          ? std::string("vec")
                          : stem.str() + "_vec");
}

} // namespace mlir::assist

#endif
