// The child that serves what mlir-lsp-server serves.

#ifndef MLIR_ASSIST_SERVER_BASE_BASE_H
#define MLIR_ASSIST_SERVER_BASE_BASE_H

#include "server/process/Setup.h"
#include "server/protocol/Channel.h"
#include "server/protocol/ClientOptions.h"

namespace mlir::assist {

/// Takes over stdin and stdout. The process must end once this returns.
void runBase(Channel &router, const Setup &setup, const ClientOptions &options);

/// How long the router lets one job of this child take.
std::chrono::milliseconds baseJobLimit(const Setup &setup,
                                       const ClientOptions &options);

} // namespace mlir::assist

#endif
