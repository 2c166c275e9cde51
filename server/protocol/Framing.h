// LSP's Content-Length framing. LLVM's reader blocks, so the router cannot use
// it.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_FRAMING_H
#define MLIR_ASSIST_SERVER_PROTOCOL_FRAMING_H

#include "server/protocol/Message.h"

namespace mlir::assist {

struct Frame {
  Json message;
  /// Set if there is no message, because the input was malformed.
  std::optional<std::string> error;
  /// Whether text that was not Unicode had to be replaced by U+FFFD.
  bool lossy = false;
};

std::string encodeFrame(const Json &message);

/// Takes bytes in pieces of any size, and recovers from malformed input.
class FrameDecoder {
public:
  void feed(llvm::StringRef bytes);
  /// Nothing, until the next frame is complete.
  std::optional<Frame> next();

private:
  llvm::StringRef unread() const {
    return llvm::StringRef(buffer).drop_front(consumed);
  }
  std::optional<Frame> readHeaders();

  std::string buffer;
  size_t consumed = 0;
  bool sawHeader = false;
  bool inBody = false;
  std::optional<size_t> contentLength;
  /// What is still to come of a body that is too large to keep.
  size_t bytesToSkip = 0;
};

} // namespace mlir::assist

#endif
