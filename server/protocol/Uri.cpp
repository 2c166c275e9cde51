#include "server/protocol/Uri.h"
#include "llvm/Support/LSP/Protocol.h"

using llvm::lsp::URIForFile;

namespace mlir::assist {

std::string filePath(llvm::StringRef uri) {
  if (!uri.starts_with("file:"))
    return "";
  auto parsed = llvm::expectedToOptional(URIForFile::fromURI(uri));
  // It drops the slash before a drive letter, and then rejects the path.
  return parsed && parsed->file().starts_with('/') ? parsed->file().str() : "";
}

std::string fileUri(llvm::StringRef path) {
  if (!path.starts_with('/'))
    return "";
  auto uri = llvm::expectedToOptional(URIForFile::fromFile(path));
  return uri ? uri->uri().str() : "";
}

} // namespace mlir::assist
