#include "server/protocol/Framing.h"
#include "server/protocol/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using llvm::StringRef;

namespace mlir::assist {

static Frame malformed(std::string reason) {
  return {nullptr, std::move(reason)};
}

static bool isDeeperThan(const Json &value, unsigned depth) {
  if (!value.is_structured())
    return false;
  return depth == 0 || llvm::any_of(value, [&](const Json &element) {
           return isDeeperThan(element, depth - 1);
         });
}

/// Whether `text` starts with the escape of one of the 1,024 surrogates that
/// begin at `first`.
static bool startsWithSurrogate(StringRef text, unsigned first) {
  unsigned unit = 0;
  return text.consume_front("\\u") &&
         !text.take_front(4).getAsInteger(16, unit) && unit - first < 1024;
}

static std::string replaceBrokenUnicode(StringRef body) {
  std::string text =
      llvm::json::isUTF8(body) ? body.str() : llvm::json::fixUTF8(body);
  for (size_t at = text.find('\\'); at != std::string::npos;
       at = text.find('\\', at + 2)) {
    StringRef rest = StringRef(text).substr(at);
    bool isHigh = startsWithSurrogate(rest, 0xD800);
    if (isHigh && startsWithSurrogate(rest.substr(6), 0xDC00))
      at += 6;
    else if (isHigh || startsWithSurrogate(rest, 0xDC00))
      text.replace(at, 6, "\\uFFFD");
  }
  return text;
}

static Frame decodeBody(StringRef body) {
  auto parse = [](StringRef text) {
    return Json::parse(text.begin(), text.end(), nullptr,
                       /*allow_exceptions=*/false);
  };
  Frame frame{parse(body)};
  // Dropping a change for one bad byte would silently leave us another text
  // than the editor has.
  if (frame.message.is_discarded()) {
    frame.message = parse(replaceBrokenUnicode(body));
    frame.lossy = true;
  }
  if (frame.message.is_discarded())
    return malformed("the message is not valid JSON");
  if (isDeeperThan(frame.message, kMaxJsonDepth))
    return malformed(llvm::formatv(
        "the message nests deeper than the limit of {0}", kMaxJsonDepth));
  return frame;
}

std::string encodeFrame(const Json &message) {
  // MLIR's messages can quote part of a character.
  std::string body =
      message.dump(-1, ' ', false, Json::error_handler_t::replace);
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

void FrameDecoder::feed(StringRef bytes) {
  buffer.erase(0, std::exchange(consumed, 0));
  buffer += bytes;
}

/// Reads as far as the body. Returns a frame only to report an error.
std::optional<Frame> FrameDecoder::readHeaders() {
  constexpr StringRef kLengthHeader = "Content-Length:";
  while (true) {
    size_t end = unread().take_front(kMaxHeaderBytes).find('\n');
    if (end == StringRef::npos) {
      if (unread().size() < kMaxHeaderBytes)
        return std::nullopt;
      consumed += kMaxHeaderBytes;
      return malformed("a header line is too long");
    }
    StringRef line = unread().take_front(end).trim();
    consumed += end + 1;
    if (line.empty() && std::exchange(sawHeader, false))
      break;
    sawHeader = !line.empty();
    // The body of a message without a length runs into the next header.
    size_t name = line.rfind_insensitive(kLengthHeader), length = 0;
    if (name != StringRef::npos && !line.substr(name + kLengthHeader.size())
                                        .trim()
                                        .getAsInteger(10, length))
      contentLength = length;
  }
  if (!contentLength)
    return malformed("the message has no valid Content-Length");
  if (*contentLength > kMaxMessageBytes) {
    bytesToSkip = *std::exchange(contentLength, std::nullopt);
    return malformed(
        llvm::formatv("the message is larger than the limit of {0} MiB",
                      kMaxMessageBytes >> 20));
  }
  inBody = true;
  return std::nullopt;
}

std::optional<Frame> FrameDecoder::next() {
  size_t skipped = std::min(bytesToSkip, unread().size());
  consumed += skipped;
  bytesToSkip -= skipped;

  if (!inBody)
    if (std::optional<Frame> error = readHeaders())
      return error;
  if (!inBody || unread().size() < *contentLength)
    return std::nullopt;

  Frame frame = decodeBody(unread().take_front(*contentLength));
  consumed += *std::exchange(contentLength, std::nullopt);
  inBody = false;
  if (unread().empty()) {
    // Give back the memory that a large document took.
    std::string().swap(buffer);
    consumed = 0;
  }
  return frame;
}

} // namespace mlir::assist
