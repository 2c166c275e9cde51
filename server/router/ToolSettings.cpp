#include "server/router/ToolSettings.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Uri.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>

namespace mlir::assist {

void ToolSettings::update(const Json &settings) {
  if (const Json &folders = lookup(settings, "tools"); !folders.is_null()) {
    tools.clear();
    // This also visits a lone string.
    for (const Json &folder : folders)
      if (folder.is_string() && folder != "")
        tools.push_back(folder);
  }
  if (const Json &limit = lookup(settings, "testTimeLimit"); limit.is_number())
    testTimeLimit = limit;
}

static std::string workspaceFolderOf(const Json &uri,
                                     llvm::ArrayRef<std::string> workspace) {
  std::string file = uri.is_string() ? filePath(uri.get<std::string>()) : "",
              best;
  for (const std::string &folderUri : workspace) {
    std::string folder = std::filesystem::path(filePath(folderUri)) / "";
    if (file.starts_with(folder) && folder.size() > best.size())
      best = folder;
  }
  return best.empty() && !workspace.empty() ? filePath(workspace.front())
                                            : best;
}

void ToolSettings::fillIn(llvm::StringRef method, Json &params,
                          llvm::ArrayRef<std::string> workspace) const {
  if ((method == kTestMethod || method == kUpdateChecksMethod) &&
      lookup(params, "timeLimit").is_null())
    params["timeLimit"] = testTimeLimit;
  if (!lookup(params, "tools").is_null())
    return;
  std::filesystem::path base =
      workspaceFolderOf(lookup(params, "textDocument/uri"), workspace);
  for (llvm::StringRef folder : tools) {
    folder.consume_front("${workspaceFolder}/");
    llvm::SmallString<128> expanded;
    llvm::sys::fs::expand_tilde(folder, expanded);
    params["tools"].push_back((base / expanded.c_str()).native());
  }
}

} // namespace mlir::assist
