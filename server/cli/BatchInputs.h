// What `batch` reads before it starts: the recipe and the list of files.

#ifndef MLIR_ASSIST_SERVER_CLI_BATCHINPUTS_H
#define MLIR_ASSIST_SERVER_CLI_BATCHINPUTS_H

#include "server/protocol/Message.h"

namespace mlir::assist {

/// Only the JSON syntax is checked here. `-` is stdin.
llvm::Expected<Json> readRecipe(llvm::StringRef path);

/// In the order of `arguments`, with each folder's `*.mlir` files sorted in its
/// place, and each file once however many links lead to it. What cannot be read
/// is kept, so that reading it gives the error.
std::vector<std::string> findFiles(llvm::ArrayRef<std::string> arguments);

} // namespace mlir::assist

#endif
