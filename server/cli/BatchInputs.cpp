#include "server/cli/BatchInputs.h"
#include "server/protocol/Limits.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>
#include <set>

using llvm::StringRef;
namespace fs = std::filesystem;

namespace mlir::assist {

llvm::Expected<Json> readRecipe(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return badRequest("cannot read {0}: {1}", path,
                      buffer.getError().message());
  std::vector<std::set<std::string>> keys;
  auto check = [&](int depth, Json::parse_event_t event, Json &value) {
    if (depth > int(kMaxJsonDepth / 2))
      throw std::invalid_argument("this nests too deeply to be a recipe");
    if (event == Json::parse_event_t::object_start)
      keys.emplace_back();
    else if (event == Json::parse_event_t::object_end)
      keys.pop_back();
    else if (event == Json::parse_event_t::key &&
             !keys.back().insert(value).second)
      throw std::invalid_argument("the key " + value.dump() +
                                  " is given twice");
    return true;
  };
  try {
    return Json::parse((*buffer)->getBuffer(), check);
  } catch (const Json::exception &error) {
    return badRequest("{0} is not JSON in UTF-8: {1}", path,
                      StringRef(error.what()).split("] ").second);
  } catch (const std::invalid_argument &error) {
    return badRequest("{0}: {1}", path, error.what());
  }
}

/// Passes over hidden entries and links to folders.
static void addFolder(const fs::path &folder, std::vector<std::string> &files) {
  std::error_code code;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator next(folder, code), end; !code && next != end;
       next.increment(code))
    entries.push_back(*next);
  if (code)
    return files.push_back(folder);
  llvm::sort(entries);
  for (const fs::directory_entry &entry : entries) {
    if (entry.path().filename().string().starts_with('.'))
      continue;
    if (entry.is_directory(code)) {
      if (!entry.is_symlink(code))
        addFolder(entry.path(), files);
    } else if (entry.path().extension() == ".mlir") {
      files.push_back(entry.path());
    }
  }
}

std::vector<std::string> findFiles(llvm::ArrayRef<std::string> arguments) {
  std::error_code code;
  std::vector<std::string> files, distinct;
  for (const std::string &argument : arguments) {
    if (fs::is_directory(argument, code))
      addFolder(argument, files);
    else
      files.push_back(argument);
  }
  std::set<fs::path> seen;
  for (const std::string &file : files)
    if (fs::path real = fs::canonical(file, code);
        code || seen.insert(real).second)
      distinct.push_back(file);
  return distinct;
}

} // namespace mlir::assist
