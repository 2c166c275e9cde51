// file: URIs, to and from paths.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_URI_H
#define MLIR_ASSIST_SERVER_PROTOCOL_URI_H

#include "llvm/ADT/StringRef.h"

namespace mlir::assist {

/// Empty for a URI that names no local file.
std::string filePath(llvm::StringRef uri);
/// Empty unless `path` is absolute.
std::string fileUri(llvm::StringRef path);

} // namespace mlir::assist

#endif
