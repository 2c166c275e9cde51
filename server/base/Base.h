// The child that serves the editing features that need MLIR's parser.

#ifndef MLIR_ASSIST_SERVER_BASE_BASE_H
#define MLIR_ASSIST_SERVER_BASE_BASE_H

#include "server/process/Setup.h"
#include "server/process/TaskSlot.h"
#include "server/protocol/Channel.h"
#include "server/protocol/ClientOptions.h"

namespace mlir::assist {

/// Takes over stdin and stdout. The process must end once this returns.
void runBase(Channel &router, const Setup &setup, const ClientOptions &options,
             TaskSlot &slot);

/// How long the router lets one job of this child take.
std::chrono::milliseconds baseJobLimit(const Setup &setup,
                                       const ClientOptions &options);

} // namespace mlir::assist

#endif
