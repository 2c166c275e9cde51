// A test's result, for an editor that has no view of its own for tests.

#ifndef MLIR_ASSIST_SERVER_ROUTER_SHOWTEST_H
#define MLIR_ASSIST_SERVER_ROUTER_SHOWTEST_H

#include "server/router/Session.h"

namespace mlir::assist {

/// Sends a message, the log, and a diagnostic for each failure. `tested` is the
/// document as it was run, or null if it was not open.
void showTest(Session &session, const TestParams &params,
              const Snapshot &tested, const TestResult &result);

} // namespace mlir::assist

#endif
