#include "server/protocol/Envelope.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {

Envelope Envelope::of(const Json &message) {
  return {lookup(message, "id"), lookup(message, "method"),
          lookup(message, "params/textDocument/uri"),
          lookup(message, "params/textDocument/version")};
}

void EnvelopeScanner::keep(StringRef bytes) {
  constexpr size_t kMaxTokenBytes = 16384;
  if (depth <= keys.size())
    token += bytes.take_front(kMaxTokenBytes - token.size());
}

/// Returns what follows the string.
StringRef EnvelopeScanner::readString(StringRef bytes) {
  size_t at = 0;
  while (inString && at < bytes.size()) {
    if (std::exchange(escaped, false)) {
      // Four digits follow, for what may be a single byte.
      length -= bytes[at++] == 'u' ? std::min<size_t>(length, 4) : 0;
      continue;
    }
    size_t plain = bytes.substr(at)
                       .take_until([](char c) { return c == '"' || c == '\\'; })
                       .size();
    at += plain;
    length += plain;
    if (at < bytes.size()) {
      inString = escaped = bytes[at++] == '\\';
      length += escaped;
    }
  }
  if (!inString)
    longest = std::max(longest, std::exchange(length, 0));
  keep(bytes.take_front(at));
  return bytes.drop_front(at);
}

void EnvelopeScanner::endValue() {
  Json *part = nullptr;
  bool inDocument =
      depth == 3 && keys[0] == R"("params")" && keys[1] == R"("textDocument")";
  if (depth == 1 && keys[0] == R"("id")")
    part = &found.id;
  else if (depth == 1 && keys[0] == R"("method")")
    part = &found.method;
  else if (inDocument && keys[2] == R"("uri")")
    part = &found.uri;
  else if (inDocument && keys[2] == R"("version")")
    part = &found.version;
  if (part && Json::accept(token))
    *part = Json::parse(token);
  token.clear();
}

void EnvelopeScanner::feed(StringRef bytes) {
  while (!bytes.empty()) {
    if (inString) {
      bytes = readString(bytes);
      continue;
    }
    char c = bytes.front();
    bool hasKey = depth > 0 && depth <= keys.size();
    if (c == '{' || c == '[') {
      token.clear();
      if (depth < keys.size())
        keys[depth].clear();
      deepest = std::max(deepest, ++depth);
    } else if (c == ',' || c == '}' || c == ']') {
      endValue();
      depth -= c != ',' && depth > 0;
    } else if (c == ':' && hasKey) {
      keys[depth - 1] = std::exchange(token, "");
    } else if (!llvm::isSpace(c)) {
      inString = c == '"';
      keep(bytes.take_front());
    }
    bytes = bytes.drop_front();
  }
}

} // namespace mlir::assist
