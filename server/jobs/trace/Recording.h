// From a request to its dumps: the document itself if it is one, or else those
// of running a pipeline on each of its chunks.

#ifndef MLIR_ASSIST_SERVER_JOBS_TRACE_RECORDING_H
#define MLIR_ASSIST_SERVER_JOBS_TRACE_RECORDING_H

#include "server/jobs/Job.h"
#include "transforms/tracing/Trace.h"

namespace mlir::assist {

struct Recording {
  struct Part {
    std::unique_ptr<Trace> trace;
    /// Where its chunk starts, from 0. None if the document is a dump.
    std::optional<size_t> line;
  };
  /// At least one.
  std::vector<Part> parts;
  /// Empty if the document is a dump, and if the passes were our own.
  std::string pipeline, tool;
};

llvm::Expected<Recording> record(const TraceParams &params, std::string text,
                                 const Setup &setup, Reporter &reporter);

/// A dump may be larger than any document, but it too has a limit.
llvm::Expected<std::string> readWhole(const std::string &path);

} // namespace mlir::assist

#endif
