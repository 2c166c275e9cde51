// `--tools DIR`, for the subcommands that run the project's programs.

#ifndef MLIR_ASSIST_SERVER_CLI_TOOLSFLAG_H
#define MLIR_ASSIST_SERVER_CLI_TOOLSFLAG_H

#include "llvm/Support/CommandLine.h"

namespace mlir::assist {

class ToolsFlag {
public:
  ToolsFlag(const llvm::cl::sub &sub, const llvm::cl::cat &category)
      : flag("tools", sub, category, llvm::cl::value_desc("DIR"),
             llvm::cl::desc(
                 "Look for tools here before PATH; may be repeated")) {}

  /// The `tools` of a request.
  std::vector<std::string> folders() const {
    return {flag.begin(), flag.end()};
  }

private:
  llvm::cl::list<std::string> flag;
};

} // namespace mlir::assist

#endif
