// The child that answers from the syntax tree alone. It never runs MLIR's
// parser, so nothing that the parser does can delay it.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_NAVIGATOR_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_NAVIGATOR_H

#include "server/process/Setup.h"
#include "server/protocol/Channel.h"
#include "server/protocol/ClientOptions.h"

namespace mlir::assist {

void runNavigator(Channel &router, const Setup &setup,
                  const ClientOptions &options);

} // namespace mlir::assist

#endif
