#include "server/process/ScratchFolder.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/FileSystem.h"
#include <sys/prctl.h>
#include <unistd.h>

namespace mlir::assist {

static void removeFolder(const std::filesystem::path &path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

llvm::Expected<ScratchFolder> ScratchFolder::create() {
  llvm::SmallString<128> path;
  if (std::error_code code =
          llvm::sys::fs::createUniqueDirectory("mlir-assist", path))
    return internalError("cannot make a temporary folder: {0}", code.message());
  ScratchFolder folder;
  folder.path = std::filesystem::absolute(path.c_str());
  // A job is cancelled with SIGKILL, so only another process can tidy up. It
  // leaves the group that Ctrl-C reaches.
  auto sweep = [&](Channel &parent) {
    prctl(PR_SET_PDEATHSIG, 0);
    setpgid(0, 0);
    parent.receive();
    removeFolder(folder.path);
    return 0;
  };
  if (llvm::Error error =
          Process::start("assist-sweeper", sweep).moveInto(folder.sweeper)) {
    removeFolder(folder.path);
    return error;
  }
  return folder;
}

ScratchFolder::~ScratchFolder() {
  if (sweeper)
    removeFolder(path);
}

} // namespace mlir::assist
