// Colours for the comments of a test. The editor's grammar colours the code.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_SEMANTICTOKENS_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_SEMANTICTOKENS_H

#include "server/texts/OpenText.h"

namespace mlir::assist {

/// The server's `semanticTokensProvider`.
Json describeSemanticTokens();

/// Without `range`, those of the whole document.
Reply handleSemanticTokens(const OpenText &file, std::optional<Range> range);

} // namespace mlir::assist

#endif
