// The core's findings, fixes, descriptions and hints, in LSP's terms.

#ifndef MLIR_ASSIST_SERVER_BASE_ANSWERS_H
#define MLIR_ASSIST_SERVER_BASE_ANSWERS_H

#include "server/texts/OpenText.h"
#include "transforms/checking/Finding.h"
#include "transforms/checking/Inspector.h"
#include "transforms/editing/Fixes.h"

namespace mlir::assist {

LspDiagnostic toDiagnostic(const OpenText &file, const Finding &finding);
/// Those for the diagnostics in the request's context.
Json quickFixes(const OpenText &file, const CodeActionParams &params,
                function_ref<std::vector<Fix>(size_t offset)> fixesAt);
/// The diagnostics of a project's own server, without the errors that the text
/// expects, and with our warnings about its directives.
Json withTestComments(const OpenText &file, Json diagnostics);
Json toHover(const OpenText &file, const Description &description);
Json toInlayHints(const OpenText &file, llvm::ArrayRef<InlayHint> hints);

} // namespace mlir::assist

#endif
