// The language server that the base child asks, behind blocking calls.

#ifndef MLIR_ASSIST_SERVER_BASE_BACKEND_H
#define MLIR_ASSIST_SERVER_BASE_BACKEND_H

#include "server/protocol/Message.h"

namespace mlir::assist {

class Backend {
public:
  /// The server has stopped, and its documents are gone with it.
  struct Lost : std::runtime_error {
    using runtime_error::runtime_error;
  };
  /// The server cannot be started, now or later.
  struct Unavailable : Lost {
    using Lost::Lost;
  };

  virtual ~Backend() = default;

  /// Opens or replaces a document, and returns its diagnostics. This and `call`
  /// may throw `Lost`.
  virtual Json parse(const std::string &uri, std::string text) = 0;
  virtual void close(const std::string &uri) = 0;
  virtual Reply call(llvm::StringRef method, Json params) = 0;
};

} // namespace mlir::assist

#endif
