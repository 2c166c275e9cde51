// What a tool said between the sections of a dump.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_MESSAGES_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_MESSAGES_H

#include "transforms/tracing/Timeline.h"

namespace mlir::assist {

/// The start of a tool's output, without colours and with LF.
std::string excerptOf(StringRef output);

/// Gives each run its messages, and marks those that failed or crashed. A
/// failure after the last run is added as one more.
void addMessages(const Prints &prints, std::vector<PassRun> &runs);

} // namespace mlir::assist

#endif
