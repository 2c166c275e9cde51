// The IR that passes and scripts are given.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_PAYLOAD_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_PAYLOAD_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// It readies a draft for as long as it lives.
class Payload {
public:
  Payload() = default;
  Payload(const Payload &) = delete;
  virtual ~Payload() = default;

  virtual Operation *module() const = 0;
  /// Null unless one function is all that may change.
  virtual Operation *function() const = 0;

  /// Refuses if the IR is invalid, or cannot be written back.
  virtual llvm::Error check() const = 0;
};

} // namespace mlir::assist

#endif
