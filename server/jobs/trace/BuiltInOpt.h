// Does what `mlir-opt --mlir-print-ir-before-all --mlir-print-ir-after-all`
// does, with the server's own dialects and passes.

#ifndef MLIR_ASSIST_SERVER_JOBS_TRACE_BUILTINOPT_H
#define MLIR_ASSIST_SERVER_JOBS_TRACE_BUILTINOPT_H

#include "server/process/Command.h"
#include "server/process/Setup.h"
#include "transforms/actions/upstream/Pipeline.h"

namespace mlir::assist {

/// Runs in a confined process of its own, with the time limit, the folder and
/// the output file of `like`. `name` is that of `source` in messages.
llvm::Expected<Command::Outcome>
runBuiltInOpt(const DialectRegistry &registry, const Pipeline &pipeline,
              StringRef source, StringRef name, const Command &like);

} // namespace mlir::assist

#endif
