// A message, as a compiler prints it.

#ifndef MLIR_ASSIST_SERVER_CLI_PRINTDIAGNOSTIC_H
#define MLIR_ASSIST_SERVER_CLI_PRINTDIAGNOSTIC_H

#include "server/cli/SourceFile.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::assist {

void printDiagnostic(const SourceFile &file, Range range,
                     llvm::SourceMgr::DiagKind kind, const std::string &message,
                     llvm::raw_ostream &os = llvm::outs());

} // namespace mlir::assist

#endif
