// The input is what a client sends. How it is cut into reads must not matter,
// and as the body of a message it must not harm the next message.

#include "server/protocol/Framing.h"
#include "tests/fuzz/Targets.h"

using llvm::StringRef;

namespace mlir::assist {

static std::vector<Frame> decode(StringRef bytes, size_t readSize) {
  FrameDecoder decoder;
  decoder.reportOversizedTwice();
  std::vector<Frame> frames;
  for (; !bytes.empty(); bytes = bytes.substr(readSize)) {
    decoder.feed(bytes.take_front(readSize));
    while (std::optional<Frame> frame = decoder.next())
      frames.push_back(std::move(*frame));
  }
  return frames;
}

static std::vector<Frame> decodeEveryWay(StringRef bytes) {
  std::vector<Frame> frames = decode(bytes, bytes.size());
  require(frames == decode(bytes, 1 + bytes.size() % 7),
          "the size of reads does not matter");
  return frames;
}

void fuzzFraming(StringRef input) {
  decodeEveryWay(input);

  Json next = makeNotification("next", nullptr);
  std::vector<Frame> frames =
      decodeEveryWay("Content-Length: " + std::to_string(input.size()) +
                     "\r\n\r\n" + input.str() + encodeFrame(next));
  require(frames.size() == 2 && frames[1].message == next,
          "the next message arrives");
  if (frames[0].error)
    return;
  std::string again = encodeFrame(frames[0].message);
  require(decode(again, again.size()) == std::vector{Frame{frames[0].message}},
          "a message survives encoding");

  EnvelopeScanner scanner;
  scanner.feed(StringRef(again).split("\r\n\r\n").second);
  const Envelope &scanned = scanner.envelope();
  Envelope parsed = Envelope::of(frames[0].message);
  for (auto part :
       {&Envelope::id, &Envelope::method, &Envelope::uri, &Envelope::version}) {
    const Json &value = parsed.*part;
    if (value.dump().size() < 1000)
      require(scanned.*part == (value.is_structured() ? Json() : value),
              "the scanner finds what the parser does");
  }
}

} // namespace mlir::assist
