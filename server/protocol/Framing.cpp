#include "server/protocol/Framing.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using llvm::StringRef;

namespace mlir::assist {

static Frame malformed(std::string reason) {
  return {nullptr, std::move(reason)};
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

static Frame parseBody(StringRef body) {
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
  // The parser takes a NUL for the end of its input.
  if (frame.message.is_discarded() || body.contains('\0'))
    return malformed("the message is not valid JSON");
  return frame;
}

static std::string withHeader(const std::string &body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string encodeFrame(const Json &message, bool pretty) {
  // MLIR's messages can quote part of a character.
  std::string body =
      message.dump(pretty ? 2 : -1, ' ', false, Json::error_handler_t::replace);
  if (pretty)
    body += '\n';
  return withHeader(body);
}

void FrameDecoder::feed(StringRef bytes) {
  buffer.erase(0, std::exchange(consumed, 0));
  if (isDelimited)
    feedDelimited(bytes);
  else
    buffer += bytes;
}

void FrameDecoder::finish() {
  if (isDelimited)
    feed("\n// -----\n");
}

void FrameDecoder::feedDelimited(StringRef bytes) {
  for (char byte : bytes) {
    delimitedLine += byte;
    if (byte != '\n')
      continue;
    StringRef line = StringRef(delimitedLine).trim();
    if (line == "// -----" && !delimitedBody.empty())
      buffer += withHeader(std::exchange(delimitedBody, ""));
    else if (!line.empty() && !line.starts_with("//"))
      delimitedBody += delimitedLine;
    delimitedLine.clear();
  }
}

void FrameDecoder::readHeader(StringRef line) {
  // The body of a message without a length runs into the next header.
  auto valueOf = [&](StringRef name) {
    size_t at = line.rfind_insensitive(name);
    return at == StringRef::npos ? "" : line.substr(at + name.size()).trim();
  };
  if (size_t length = 0; !valueOf("Content-Length:").getAsInteger(10, length))
    pending.left = length;
  StringRef charset = valueOf("charset=").split(';').first.trim("\" ");
  if (line.starts_with_insensitive("Content-Type:") && !charset.empty())
    pending.isUtf8 = charset.equals_insensitive("utf-8") ||
                     charset.equals_insensitive("utf8");
}

/// Reads as far as the body. Returns a frame only to report an error.
std::optional<Frame> FrameDecoder::readHeaders() {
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
    if (line.empty() && pending.sawHeader)
      break;
    pending.sawHeader = !line.empty();
    readHeader(line);
  }
  if (!pending.left) {
    pending = {};
    return malformed("the message has no valid Content-Length");
  }
  pending.inBody = true;
  if (*pending.left > kMaxMessageBytes) {
    pending.refusal =
        llvm::formatv("the message is larger than the limit of {0} MiB",
                      kMaxMessageBytes >> 20);
    pending.reported = true;
    return malformed(*pending.refusal);
  }
  try {
    pending.body.reserve(*pending.left);
  } catch (const std::bad_alloc &) {
    pending.refusal = kOutOfMemory;
  }
  return std::nullopt;
}

void FrameDecoder::readBody() {
  StringRef bytes = unread().take_front(*pending.left);
  consumed += bytes.size();
  *pending.left -= bytes.size();
  pending.scanner.feed(bytes);
  if (pending.refusal)
    return;
  if (pending.scanner.maxDepth() > kMaxJsonDepth)
    pending.refusal = llvm::formatv(
        "the message nests deeper than the limit of {0}", kMaxJsonDepth);
  else
    pending.body += bytes;
}

Frame FrameDecoder::decodeBody() {
  if (!pending.refusal && pending.scanner.longestString() > maxStringBytes)
    pending.refusal = llvm::formatv(
        "the text is larger than the limit of {0} bytes", maxStringBytes);
  Frame frame;
  try {
    if (!pending.refusal)
      frame = pending.isUtf8 ? parseBody(pending.body)
                             : malformed("the message's charset is not UTF-8");
  } catch (const std::bad_alloc &) {
    pending.refusal = kOutOfMemory;
  }
  if (pending.refusal) {
    frame.error = pending.refusal;
    frame.pastLimit = true;
    frame.repeated = pending.reported;
  }
  if (frame.error)
    frame.envelope = pending.scanner.envelope();
  return frame;
}

std::optional<Frame> FrameDecoder::next() {
  while (true) {
    if (!pending.inBody)
      if (std::optional<Frame> error = readHeaders())
        return error;
    if (!pending.inBody)
      return std::nullopt;
    readBody();
    if (*pending.left > 0)
      return std::nullopt;

    Frame frame = decodeBody();
    // Assigning to a string would keep its memory.
    Pending done = std::exchange(pending, {});
    if (!done.reported || reportsTwice)
      return frame;
  }
}

} // namespace mlir::assist
