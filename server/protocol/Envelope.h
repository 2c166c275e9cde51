// What can be told of a message without keeping or parsing it.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_ENVELOPE_H
#define MLIR_ASSIST_SERVER_PROTOCOL_ENVELOPE_H

#include "server/protocol/Message.h"

namespace mlir::assist {

/// Says whom it concerns that a message was dropped: a request needs its reply,
/// and a document that missed a change must get no edits. A part that is absent
/// or unreadable is null.
struct Envelope {
  static Envelope of(const Json &message);
  bool operator==(const Envelope &) const = default;

  Json id, method;
  /// Of `params.textDocument`.
  Json uri, version;
};

/// Takes JSON in pieces, valid or not, in constant memory. nlohmann's SAX
/// parser cannot serve: it must pull its input, holds each string whole, and
/// stops at the first error. But the id or URI may follow a text that does not
/// fit in memory or is malformed, and without them a request would never be
/// answered.
class EnvelopeScanner {
public:
  void feed(llvm::StringRef bytes);

  const Envelope &envelope() const { return found; }
  /// The deepest nesting so far.
  size_t maxDepth() const { return deepest; }
  /// The size of the longest string so far, or less if it has `\u` escapes.
  size_t longestString() const { return longest; }

private:
  llvm::StringRef readString(llvm::StringRef bytes);
  void keep(llvm::StringRef bytes);
  void endValue();

  Envelope found;
  size_t depth = 0, deepest = 0, length = 0, longest = 0;
  bool inString = false, escaped = false;
  /// The text of the key or scalar being read, cut off if it is long.
  std::string token;
  /// The current key of each of the outer objects.
  std::array<std::string, 3> keys;
};

} // namespace mlir::assist

#endif
