#include "transforms/support/Failure.h"

namespace mlir::assist {

char Failure::ID = 0;

Failure Failure::take(llvm::Error error) {
  Failure taken(Kind::Internal, "");
  llvm::handleAllErrors(
      std::move(error), [&](const Failure &failure) { taken = failure; },
      [&](const llvm::ErrorInfoBase &other) {
        taken.reason = other.message();
      });
  return taken;
}

} // namespace mlir::assist
