// The entry point, for mlir-assist and for builds with other dialects.

#ifndef MLIR_ASSIST_SERVER_MAIN_H
#define MLIR_ASSIST_SERVER_MAIN_H

#include "llvm/ADT/ArrayRef.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::assist {

struct Action;

/// Serves LSP or runs a subcommand, and returns the exit status. It forks, so
/// call it before starting any thread. `extraActions` come first in menus.
int assistMain(int argc, char **argv, DialectRegistry &registry,
               llvm::ArrayRef<const Action *> extraActions = {});

} // namespace mlir::assist

#endif
