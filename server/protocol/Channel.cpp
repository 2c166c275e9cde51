#include "server/protocol/Channel.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Errno.h"
#include <climits>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace mlir::assist {

Channel::Channel(int input, int output)
    : input(input), output(output), inputFlags(fcntl(input, F_GETFL)),
      outputFlags(fcntl(output, F_GETFL)) {
  fcntl(input, F_SETFL, inputFlags | O_NONBLOCK);
  fcntl(output, F_SETFL, outputFlags | O_NONBLOCK);
}

// The flags of stdin and stdout are shared with whoever started us.
Channel::~Channel() {
  fcntl(input, F_SETFL, inputFlags);
  fcntl(output, F_SETFL, outputFlags);
}

void Channel::sendBytes(llvm::StringRef bytes) {
  outgoing += bytes;
  write();
}

void Channel::write() {
  while (written < outgoing.size()) {
    ssize_t count =
        RetryAfterSignal(-1, ::write, output, outgoing.data() + written,
                         outgoing.size() - written);
    if (count < 0 && errno == EAGAIN)
      return;
    if (count < 0) // Nobody is left to read it.
      break;
    written += count;
  }
  std::string().swap(outgoing);
  written = 0;
}

void Channel::read() {
  // Bounded, so that one busy peer cannot starve the others.
  constexpr unsigned kMaxReads = 16;
  char bytes[1 << 16];
  for (unsigned reads = 0; reads < kMaxReads && !atEnd; ++reads) {
    ssize_t count =
        RetryAfterSignal(-1, ::read, input, &bytes[0], sizeof(bytes));
    if (count < 0 && errno == EAGAIN)
      return;
    atEnd = count <= 0;
    if (atEnd)
      decoder.finish();
    else
      decoder.feed({bytes, size_t(count)});
  }
}

void Channel::transfer() {
  write();
  read();
}

std::optional<Frame> Channel::receive(Clock::time_point deadline) {
  while (true) {
    if (std::optional<Frame> frame = next())
      return frame;
    if (atEnd || Clock::now() >= deadline)
      return std::nullopt;
    wait({this}, deadline);
    transfer();
  }
}

void Channel::wait(llvm::ArrayRef<const Channel *> channels,
                   Clock::time_point deadline) {
  llvm::SmallVector<pollfd> watched;
  for (const Channel *channel : channels) {
    if (!channel->atEnd)
      watched.push_back({channel->input, POLLIN, 0});
    if (!channel->isFlushed())
      watched.push_back({channel->output, POLLOUT, 0});
  }
  auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  poll(watched.data(), watched.size(),
       std::clamp<int64_t>(left.count(), 0, INT_MAX));
}

} // namespace mlir::assist
