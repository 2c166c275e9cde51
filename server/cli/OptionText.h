// An action's options as KEY=VALUE words.

#ifndef MLIR_ASSIST_SERVER_CLI_OPTIONTEXT_H
#define MLIR_ASSIST_SERVER_CLI_OPTIONTEXT_H

#include "server/protocol/Message.h"

namespace mlir::assist {

/// Reads each value as the type that the `catalogue` gives the option. What
/// does not fit stays a string, for the server to explain.
llvm::Expected<Json> parseOptions(const Json &catalogue, llvm::StringRef action,
                                  llvm::ArrayRef<std::string> words);

/// Each word comes with a space before it.
std::string formatOptions(const Json &options);

} // namespace mlir::assist

#endif
