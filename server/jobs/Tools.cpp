#include "server/jobs/Tools.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Process.h"
#include <filesystem>
#include <unistd.h>

using llvm::StringRef;
namespace fs = std::filesystem;

namespace mlir::assist {

llvm::Expected<Tools>
Tools::in(const std::optional<std::vector<std::string>> &folders) {
  Tools tools;
  for (const std::string &folder : folders.value_or(tools.folders)) {
    std::error_code code;
    if (!fs::is_directory(folder, code))
      return badRequest("there is no folder of tools at {0}", folder);
    tools.folders.push_back(fs::absolute(folder, code));
    if (StringRef(tools.folders.back()).contains(':'))
      return badRequest("the folder of tools {0} cannot go on PATH, since its "
                        "path has a colon",
                        folder);
  }
  return tools;
}

std::string Tools::searchPath() const {
  std::vector<std::string> all = folders;
  std::string inherited =
      llvm::sys::Process::GetEnv("PATH").value_or("/usr/bin:/bin");
  // Commands run in other folders than this process does.
  std::error_code code;
  for (StringRef folder : llvm::split(inherited, ':'))
    if (!folder.empty())
      all.push_back(fs::absolute(folder.str(), code));
  return llvm::join(all, ":");
}

std::optional<std::string> Tools::find(StringRef name) const {
  std::string all = searchPath();
  for (StringRef folder : llvm::split(all, ':')) {
    fs::path path = fs::path(folder.str()) / name.str();
    if (std::error_code code;
        fs::is_regular_file(path, code) && access(path.c_str(), X_OK) == 0)
      return path;
  }
  return std::nullopt;
}

std::optional<std::string> Tools::findUtility(StringRef name) const {
  if (std::optional<std::string> path = find(name))
    return path;
  return find(name.str() + "-" + std::to_string(LLVM_VERSION_MAJOR));
}

std::string Tools::describeMissing(StringRef name) const {
  if (name.contains('/'))
    return llvm::formatv("the tool '{0}' was not found", name);
  std::string message = llvm::formatv(
      "the tool '{0}' was not found {1}on PATH; name its folder with --tools "
      "or the setting mlir-assist.tools",
      name, folders.empty() ? "" : "in " + llvm::join(folders, ", ") + " or ");
  std::error_code code;
  if (std::optional<std::string> stock = findUtility(name))
    message += " (a stock one is in " +
               fs::canonical(*stock, code).parent_path().string() + ")";
  return message;
}

} // namespace mlir::assist
