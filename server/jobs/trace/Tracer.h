// The child that makes and reads dumps. It is apart from the runner since it
// keeps the last trace, whose diffs must not wait for another job.

#ifndef MLIR_ASSIST_SERVER_JOBS_TRACE_TRACER_H
#define MLIR_ASSIST_SERVER_JOBS_TRACE_TRACER_H

#include "server/jobs/Job.h"

namespace mlir::assist {

void runTracer(Channel &router, const Setup &setup,
               const ClientOptions &options);

} // namespace mlir::assist

#endif
