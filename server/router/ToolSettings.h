// The settings for jobs that run the project's tools.

#ifndef MLIR_ASSIST_SERVER_ROUTER_TOOLSETTINGS_H
#define MLIR_ASSIST_SERVER_ROUTER_TOOLSETTINGS_H

#include "server/protocol/Message.h"

namespace mlir::assist {

class ToolSettings {
public:
  explicit ToolSettings(const Json &settings) { update(settings); }

  /// Keeps what `settings` does not mention.
  void update(const Json &settings);
  /// Adds them to the parameters of a job that has none of its own. A relative
  /// folder starts at the one of `workspace` that holds the job's document.
  void fillIn(llvm::StringRef method, Json &params,
              llvm::ArrayRef<std::string> workspace) const;

private:
  std::vector<std::string> tools;
  Json testTimeLimit;
};

} // namespace mlir::assist

#endif
