// The process that an editor talks to: the event loop and LSP's lifecycle.

#ifndef MLIR_ASSIST_SERVER_ROUTER_ROUTER_H
#define MLIR_ASSIST_SERVER_ROUTER_ROUTER_H

#include "server/process/Setup.h"
#include "server/protocol/Channel.h"

namespace mlir::assist {

/// Serves `client` until it exits or dies, and returns the exit status.
int runRouter(Channel &client, const Setup &setup);

} // namespace mlir::assist

#endif
