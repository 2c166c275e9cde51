// Byte ranges and edits of UTF-8 text.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_TEXT_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace mlir::assist {

/// The bytes from `begin` up to, but not including, `end`.
struct TextRange {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(size_t offset) const { return begin <= offset && offset < end; }
  llvm::StringRef in(llvm::StringRef text) const {
    return text.slice(begin, end);
  }
  bool operator==(const TextRange &) const = default;
};

struct TextEdit {
  TextRange range;
  std::string text;
};

/// `edits` must be sorted and must not overlap.
std::string applyEdits(llvm::StringRef text, llvm::ArrayRef<TextEdit> edits);

/// The start of the line that holds `offset`. Lines end in LF, CRLF or CR.
size_t lineStart(llvm::StringRef text, size_t offset);

/// The end of the line that holds `offset`, before its line break.
size_t lineEnd(llvm::StringRef text, size_t offset);

/// What ends the line that holds `offset`, or else what ends the one before.
llvm::StringRef lineBreakAt(llvm::StringRef text, size_t offset);

inline bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

/// As `take_front`, but it cuts no character in two.
llvm::StringRef takeWholeCharacters(llvm::StringRef text, size_t bytes);

/// The blanks that open the line that holds `offset`.
llvm::StringRef indentAt(llvm::StringRef text, size_t offset);

} // namespace mlir::assist

#endif
