// Keeps upstream's wrong patterns from running, whichever pass or transform op
// has collected them.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_WRONGPATTERNS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_WRONGPATTERNS_H

#include "mlir/IR/MLIRContext.h"

namespace mlir::assist {

/// For as long as it lives, such a pattern runs only where it is right.
class WrongPatternGuard {
public:
  explicit WrongPatternGuard(MLIRContext *context);
  WrongPatternGuard(const WrongPatternGuard &) = delete;
  ~WrongPatternGuard() { context->registerActionHandler(nullptr); }

private:
  MLIRContext *context;
};

} // namespace mlir::assist

#endif
