// Runs a test by lit's rules, without lit.

#ifndef MLIR_ASSIST_SERVER_JOBS_LIT_RULES_H
#define MLIR_ASSIST_SERVER_JOBS_LIT_RULES_H

#include "server/jobs/lit/TestRun.h"

namespace mlir::assist {

/// The outcome has findings only if no command was run.
llvm::Expected<TestOutcome> runByRules(StringRef text, const Stage &stage,
                                       const TestRequest &request);

} // namespace mlir::assist

#endif
