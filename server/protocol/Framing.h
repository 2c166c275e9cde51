// LSP's Content-Length framing. LLVM's reader blocks, so the router cannot use
// it.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_FRAMING_H
#define MLIR_ASSIST_SERVER_PROTOCOL_FRAMING_H

#include "server/protocol/Envelope.h"
#include "server/protocol/Limits.h"

namespace mlir::assist {

struct Frame {
  bool operator==(const Frame &) const = default;

  Json message;
  /// Set if there is no message, because the input was malformed or too large.
  std::optional<std::string> error;
  /// Whether text that was not Unicode had to be replaced by U+FFFD.
  bool lossy = false;
  /// With an error, what could be read of the message.
  Envelope envelope;
  /// Whether the error is a limit of ours, and not the sender's mistake.
  bool pastLimit = false;
  /// Whether an earlier frame had this error, without the envelope.
  bool repeated = false;
};

std::string encodeFrame(const Json &message, bool pretty = false);

/// Takes bytes in pieces of any size, and recovers from malformed input.
class FrameDecoder {
public:
  void feed(llvm::StringRef bytes);
  /// Takes note that no more bytes will come.
  void finish();
  /// Nothing, until the next frame is complete.
  std::optional<Frame> next();

  /// Reads MLIR's format for tests: no headers, a `// -----` line between
  /// messages, and lines of comment.
  void expectDelimited() { isDelimited = true; }
  /// Drops a message with a longer string, without the time to parse it.
  void limitStrings(size_t bytes) { maxStringBytes = bytes; }
  /// A message that is too large gives an error as soon as its header is read.
  /// After this call it gives a second one at its end, with its envelope.
  void reportOversizedTwice() { reportsTwice = true; }

private:
  llvm::StringRef unread() const {
    return llvm::StringRef(buffer).drop_front(consumed);
  }
  void feedDelimited(llvm::StringRef bytes);
  void readHeader(llvm::StringRef line);
  std::optional<Frame> readHeaders();
  void readBody();
  Frame decodeBody();

  std::string buffer;
  size_t consumed = 0;
  size_t maxStringBytes = kMaxMessageBytes;
  bool reportsTwice = false, isDelimited = false;
  /// The part of a delimited message that has come.
  std::string delimitedBody, delimitedLine;

  /// What is known of the frame being read.
  struct Pending {
    bool sawHeader = false, inBody = false, isUtf8 = true;
    /// The bytes of the body that are still to come.
    std::optional<size_t> left;
    std::string body;
    EnvelopeScanner scanner;
    /// The limit that it is past. Its body is then not kept.
    std::optional<std::string> refusal;
    bool reported = false;
  } pending;
};

} // namespace mlir::assist

#endif
