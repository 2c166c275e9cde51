// A base server's hovers and documentation, made safe for the client.

#ifndef MLIR_ASSIST_SERVER_BASE_MARKUP_H
#define MLIR_ASSIST_SERVER_BASE_MARKUP_H

#include "server/protocol/Message.h"

namespace mlir::assist {

/// Gives MarkupContent for any form that LSP has for such contents, or null if
/// they are empty. MLIR's server always sends Markdown, and pastes names and
/// types into it unescaped. So all is taken for text, except the code blocks
/// and types that MLIR's hovers have.
Json restateMarkup(const Json &contents, bool asMarkdown);

} // namespace mlir::assist

#endif
