#include "server/process/ScratchFolder.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/FileSystem.h"
#include <sys/prctl.h>
#include <unistd.h>

namespace mlir::assist {

static bool removeFolder(const std::filesystem::path &path) {
  std::error_code code;
  std::filesystem::remove_all(path, code);
  return !code;
}

llvm::Expected<ScratchFolder> ScratchFolder::create() { return createIn({}); }

llvm::Expected<ScratchFolder>
ScratchFolder::createIn(const std::filesystem::path &parent) {
  llvm::SmallString<128> path;
  if (std::error_code code = llvm::sys::fs::createUniqueDirectory(
          (parent / "mlir-assist").native(), path))
    return internalError("cannot make a temporary folder: {0}", code.message());
  ScratchFolder folder;
  folder.path = std::filesystem::absolute(path.c_str());
  // A job is cancelled with SIGKILL, so only another process can tidy up. It
  // leaves the group that Ctrl-C reaches.
  auto sweep = [&](Channel &parent) {
    prctl(PR_SET_PDEATHSIG, 0);
    setpgid(0, 0);
    parent.receive();
    // A command that is being killed may still add a file.
    for (int tries = 0; tries < 20 && !removeFolder(folder.path); ++tries)
      usleep(50'000);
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
