// Where the project's own programs are: in the folders that the user names, and
// then on PATH.

#ifndef MLIR_ASSIST_SERVER_JOBS_TOOLS_H
#define MLIR_ASSIST_SERVER_JOBS_TOOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace mlir::assist {

class Tools {
public:
  /// `folders` is the `tools` of a request, which the router takes from the
  /// settings if the client gave none. Fails if one is not a folder.
  static llvm::Expected<Tools>
  in(const std::optional<std::vector<std::string>> &folders);

  /// An absolute path, or nothing.
  std::optional<std::string> find(llvm::StringRef name) const;
  /// As `find`, but it also takes Debian's `NAME-22`. For the programs that are
  /// the same in every project, such as FileCheck.
  std::optional<std::string> findUtility(llvm::StringRef name) const;
  /// Says that `name` was not found, and what to do about it.
  std::string describeMissing(llvm::StringRef name) const;

  /// The value of PATH for a command.
  std::string searchPath() const;

  /// Absolute.
  std::vector<std::string> folders;
};

} // namespace mlir::assist

#endif
