#include "server/Plugins.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "server/cli/Subcommand.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

namespace mlir::assist {

[[noreturn]] static void exitWithError(llvm::StringRef path,
                                       llvm::StringRef reason) {
  llvm::WithColor::error(llvm::errs(), "mlir-assist")
      << "cannot load the dialect plugin " << path << ": " << reason << '\n';
  _exit(int(ExitStatus::CouldNotRun));
}

void loadDialectPluginOrExit(std::string path, DialectRegistry &registry) {
  llvm::ScopedFatalErrorHandler handler(
      [](void *path, const char *reason, bool) {
        exitWithError(static_cast<const char *>(path), reason);
      },
      path.data());
  llvm::Expected<DialectPlugin> plugin = DialectPlugin::load(path);
  if (!plugin)
    exitWithError(path, llvm::toString(plugin.takeError()));
  plugin->registerDialectRegistryCallbacks(registry);
}

} // namespace mlir::assist
