#include "server/Plugins.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "server/cli/Subcommand.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/WithColor.h"
#include <dlfcn.h>
#include <unistd.h>

namespace mlir::assist {

[[noreturn]] static void exitWithError(llvm::StringRef path,
                                       llvm::StringRef reason) {
  llvm::WithColor::error(llvm::errs(), "mlir-assist")
      << "cannot load the dialect plugin " << path << ": " << reason << '\n';
  _exit(int(ExitStatus::CouldNotRun));
}

/// A plugin binds to the shared libraries. Beside our static copy of MLIR they
/// would be a second one, whose types are not ours.
static bool usesSharedLibraries() {
  return dlsym(RTLD_DEFAULT, "LLVMGetVersion") != nullptr;
}

void loadDialectPluginOrExit(std::string path, DialectRegistry &registry) {
  if (!usesSharedLibraries())
    exitWithError(path, "this server is self-contained, and a plugin needs one "
                        "that uses MLIR's shared libraries. Install "
                        "mlir-assist from its .deb or from source, and put it "
                        "on PATH or, in VS Code, set mlir-assist.serverPath");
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
