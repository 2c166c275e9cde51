// Words for what a value is, and for what it is used as.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_STEMS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_STEMS_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// `text` with only what a name may hold, and not too long. It may be empty.
std::string asName(StringRef text);

/// What `op` does: `add`, `conv`, `sum`, or the name of its callee.
std::string stemOf(Operation *op);

/// What `value` is by itself: `c128`, `zeros`, `matmul`, `acc`. Empty if it is
/// better known by its use or by its source.
std::string stemOf(Value value);

/// As what an op uses a value: `filter`, `init`, `lhs`.
struct Role {
  Operation *user = nullptr;
  StringRef word;
};
/// That of the most telling use, also by way of views. It may have no user.
Role roleOf(Value value);

/// How a value is a part or a view of another: `tile`, `2d`, `dim0`.
struct Derivation {
  Value source;
  std::string word;
};
/// It may have no source.
Derivation derivationOf(Value value);

bool isLoopCounter(Value value);

} // namespace mlir::assist

#endif
