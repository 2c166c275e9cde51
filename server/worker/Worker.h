// The child that calls the core.

#ifndef MLIR_ASSIST_SERVER_WORKER_WORKER_H
#define MLIR_ASSIST_SERVER_WORKER_WORKER_H

#include "server/process/Setup.h"
#include "server/process/TaskSlot.h"
#include "server/protocol/Channel.h"
#include "server/protocol/ClientOptions.h"

namespace mlir::assist {

void runWorker(Channel &router, const Setup &setup,
               const ClientOptions &options, TaskSlot &slot);

} // namespace mlir::assist

#endif
