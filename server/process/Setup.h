// What the caller of `assistMain` chose. Children inherit it through fork.

#ifndef MLIR_ASSIST_SERVER_PROCESS_SETUP_H
#define MLIR_ASSIST_SERVER_PROCESS_SETUP_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::assist {

struct Action;

struct Setup {
  DialectRegistry &registry;
  llvm::ArrayRef<const Action *> extraActions;
  /// Empty for the embedded one.
  std::string baseServer = {};
  /// Whether the client is a test script, which sends all at once and expects
  /// the same answers in the same order each time.
  bool isScripted = false;
};

} // namespace mlir::assist

#endif
