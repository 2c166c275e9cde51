// Framed messages over file descriptors.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_CHANNEL_H
#define MLIR_ASSIST_SERVER_PROTOCOL_CHANNEL_H

#include "server/protocol/Framing.h"
#include <chrono>

namespace mlir::assist {

using Clock = std::chrono::steady_clock;

/// Buffers in both directions, so that only `receive` ever blocks. It does not
/// own the descriptors, which are non-blocking for as long as it lives.
class Channel {
public:
  Channel(int input, int output);
  explicit Channel(int socket) : Channel(socket, socket) {}
  Channel(const Channel &) = delete;
  Channel &operator=(const Channel &) = delete;
  ~Channel();

  void send(const Json &message) { sendBytes(encodeFrame(message, isPretty)); }
  void sendBytes(llvm::StringRef bytes);

  /// Reads and writes what it can without waiting.
  void transfer();
  /// The next of the frames that `transfer` has read.
  std::optional<Frame> next() { return decoder.next(); }
  /// Waits for the next frame. Nothing, once the peer has gone or the deadline
  /// has passed.
  std::optional<Frame>
  receive(Clock::time_point deadline = Clock::time_point::max());

  /// Waits until one of `channels` can transfer, or until `deadline`.
  static void wait(llvm::ArrayRef<const Channel *> channels,
                   Clock::time_point deadline = Clock::time_point::max());

  FrameDecoder &framing() { return decoder; }
  void indentOutput() { isPretty = true; }
  bool inputEnded() const { return atEnd; }
  bool isFlushed() const { return outgoing.empty(); }

private:
  void read();
  void write();

  int input, output;
  int inputFlags, outputFlags;
  FrameDecoder decoder;
  std::string outgoing;
  size_t written = 0;
  bool atEnd = false, isPretty = false;
};

} // namespace mlir::assist

#endif
