// --load-dialect-plugin.

#ifndef MLIR_ASSIST_SERVER_PLUGINS_H
#define MLIR_ASSIST_SERVER_PLUGINS_H

#include "server/Main.h"
#include <string>

namespace mlir::assist {

/// Adds a plugin's dialects to `registry`. If it cannot, it says why and exits,
/// since MLIR reports a clash of dialect names only as a fatal error.
void loadDialectPluginOrExit(std::string path, DialectRegistry &registry);

} // namespace mlir::assist

#endif
