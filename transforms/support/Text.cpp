#include "transforms/support/Text.h"

namespace mlir::assist {

std::string applyEdits(llvm::StringRef text, llvm::ArrayRef<TextEdit> edits) {
  std::string result;
  result.reserve(text.size());
  size_t done = 0;
  for (const TextEdit &edit : edits) {
    result += text.slice(done, edit.range.begin);
    result += edit.text;
    done = edit.range.end;
  }
  result += text.substr(done);
  return result;
}

static bool isLineBreak(char c) { return c == '\n' || c == '\r'; }

size_t lineStart(llvm::StringRef text, size_t offset) {
  offset = std::min(offset, text.size());
  while (offset > 0 && !isLineBreak(text[offset - 1]))
    --offset;
  return offset;
}

size_t lineEnd(llvm::StringRef text, size_t offset) {
  while (offset < text.size() && !isLineBreak(text[offset]))
    ++offset;
  return std::min(offset, text.size());
}

llvm::StringRef lineBreakAt(llvm::StringRef text, size_t offset) {
  llvm::StringRef rest = text.substr(lineEnd(text, offset));
  if (!rest.empty())
    return rest.starts_with("\r\n") ? "\r\n" : rest.take_front();
  llvm::StringRef before = text.take_front(lineStart(text, offset));
  return before.ends_with("\r\n") ? "\r\n"
         : before.ends_with("\r") ? "\r"
                                  : "\n";
}

llvm::StringRef takeWholeCharacters(llvm::StringRef text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && continuesCharacter(text[bytes]))
    --bytes;
  return text.take_front(bytes);
}

llvm::StringRef indentAt(llvm::StringRef text, size_t offset) {
  return text.substr(lineStart(text, offset)).take_while([](char c) {
    return c == ' ' || c == '\t';
  });
}

} // namespace mlir::assist
