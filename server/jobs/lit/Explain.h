// Says from its log why a test did not pass, and on which lines.

#ifndef MLIR_ASSIST_SERVER_JOBS_LIT_EXPLAIN_H
#define MLIR_ASSIST_SERVER_JOBS_LIT_EXPLAIN_H

#include "server/jobs/lit/TestRun.h"

namespace mlir::assist {

/// Adds the findings. A failure for want of a tool or a substitution becomes
/// `Unresolved`, even if the test is expected to fail. `text` is what was run.
void explain(TestOutcome &outcome, const TestRequest &request, StringRef text);

} // namespace mlir::assist

#endif
