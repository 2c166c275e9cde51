// A temporary folder that goes away however this process ends.

#ifndef MLIR_ASSIST_SERVER_PROCESS_SCRATCHFOLDER_H
#define MLIR_ASSIST_SERVER_PROCESS_SCRATCHFOLDER_H

#include "server/process/Process.h"
#include <filesystem>

namespace mlir::assist {

class ScratchFolder {
public:
  /// The caller must be single-threaded.
  static llvm::Expected<ScratchFolder> create();
  /// The same, but in `parent`.
  static llvm::Expected<ScratchFolder>
  createIn(const std::filesystem::path &parent);
  ScratchFolder(ScratchFolder &&) = default;
  ~ScratchFolder();

  std::filesystem::path path;

private:
  ScratchFolder() = default;

  std::unique_ptr<Process> sweeper;
};

} // namespace mlir::assist

#endif
