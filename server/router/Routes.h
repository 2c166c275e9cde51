// Which child answers which request.

#ifndef MLIR_ASSIST_SERVER_ROUTER_ROUTES_H
#define MLIR_ASSIST_SERVER_ROUTER_ROUTES_H

#include "server/router/Session.h"

namespace mlir::assist {

/// The InitializeResult that goes with these routes.
Json describeServer(const ClientOptions &options);

/// Answers `request`, now or through the session's children.
void route(Session &session, const RequestRef &request,
           const std::string &method, const Json &params);

} // namespace mlir::assist

#endif
