// Markdown in which the user's text stays text. Editors follow its links, and
// some links run commands.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_MARKDOWN_H
#define MLIR_ASSIST_SERVER_PROTOCOL_MARKDOWN_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mlir::assist {

/// The result is one line.
std::string escapeMarkdown(llvm::StringRef text);
std::string codeSpan(llvm::StringRef code);
std::string codeBlock(llvm::StringRef language, llvm::StringRef code);

} // namespace mlir::assist

#endif
