// The child that answers mlir-assist/compare. It runs no code itself, but
// starts a throwaway process for each function.

#ifndef MLIR_ASSIST_SERVER_RUNNER_RUNNER_H
#define MLIR_ASSIST_SERVER_RUNNER_RUNNER_H

#include "server/Setup.h"
#include "server/protocol/Channel.h"

namespace mlir::assist {

void runRunner(Channel &router, const Setup &setup);

} // namespace mlir::assist

#endif
