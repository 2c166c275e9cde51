// The core's findings, fixes, descriptions and hints, in LSP's terms.

#ifndef MLIR_ASSIST_SERVER_BASE_ANSWERS_H
#define MLIR_ASSIST_SERVER_BASE_ANSWERS_H

#include "server/texts/OpenText.h"
#include "transforms/checking/Finding.h"
#include "transforms/checking/Inspector.h"

namespace mlir::assist {

LspDiagnostic toDiagnostic(const OpenText &file, const Finding &finding);
/// Those for the diagnostics in the request's context. `findings` tell which of
/// them MLIR would report.
Json quickFixes(const OpenText &file, const CodeActionParams &params,
                llvm::ArrayRef<Finding> findings);
Json toHover(const OpenText &file, const Description &description);
Json toInlayHints(const OpenText &file, llvm::ArrayRef<InlayHint> hints);

} // namespace mlir::assist

#endif
