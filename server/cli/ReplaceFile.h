// Gives a file new contents, and changes nothing else about it.

#ifndef MLIR_ASSIST_SERVER_CLI_REPLACEFILE_H
#define MLIR_ASSIST_SERVER_CLI_REPLACEFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Atomically, keeping the owner, group, mode and extended attributes, which
/// include ACLs. If it cannot, or the file no longer holds `oldText`, it leaves
/// the folder as it was. `realPath` is absolute and has no symbolic link.
llvm::Error replaceFile(const std::string &realPath, llvm::StringRef oldText,
                        llvm::StringRef newText);

} // namespace mlir::assist

#endif
