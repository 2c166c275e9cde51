// Whether MLIR's verifier may have rejected a valid op only because an op near
// it is opaque.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_BLAME_H
#define MLIR_ASSIST_TRANSFORMS_READING_BLAME_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

enum class Blame {
  /// No opaque op explains the error.
  None,
  /// The op needs a certain parent, and has an opaque one.
  Parent,
  /// It needs certain ops in its regions, and holds an opaque one.
  Contents,
  /// It needs a certain definer for an operand, which has an opaque one.
  Definer,
  /// It is a stand-in with regions that ends its block, but no terminator.
  BlockEnd,
};

/// `message` is what the verifier said of `op`.
Blame blameFor(Operation *op, StringRef message);

/// Whether a message of MLIR is about a name that is undefined or taken.
bool isWrongInAnyVersion(StringRef message);

} // namespace mlir::assist

#endif
