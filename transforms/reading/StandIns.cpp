#include "transforms/reading/StandIns.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

/// Re-indenting a copy must not change its hash.
static uint64_t hashOfLines(StringRef text) {
  uint64_t hash = 0;
  for (StringRef line : llvm::split(text, '\n'))
    hash = llvm::hash_combine(hash, llvm::xxh3_64bits(line.trim()));
  return hash;
}

std::vector<TextEdit> literalStandIns(StringRef code) {
  std::vector<TextEdit> edits;
  if (code.size() < kHugeLiteralBytes || !code.contains("dense<"))
    return edits;
  for (Token token = lexAt(code, 0); token; token = lexAt(code, token.end()))
    if (token.kind == Token::Literal)
      edits.push_back(
          {token.range(), ("dense_resource<" + kLiteralStandInPrefix +
                           llvm::utohexstr(hashOfLines(token.text)) + ">")
                              .str()});
  return edits;
}

EditedText::EditedText(StringRef original, ArrayRef<TextEdit> edits) {
  size_t done = 0;
  for (const TextEdit &edit : edits) {
    text += original.slice(done, edit.range.begin);
    shifts.push_back(
        {edit.range, {text.size(), text.size() + edit.text.size()}});
    text += edit.text;
    done = edit.range.end;
  }
  text += original.substr(done);
}

std::vector<TextEdit> EditedText::edits() const {
  std::vector<TextEdit> made;
  for (const Shift &shift : shifts)
    made.push_back({shift.original, shift.edited.in(text).str()});
  return made;
}

size_t EditedText::carry(size_t offset, TextRange Shift::*from,
                         TextRange Shift::*to) const {
  auto next = llvm::partition_point(
      shifts, [&](const Shift &shift) { return (shift.*from).end <= offset; });
  if (next != shifts.end() && ((*next).*from).begin <= offset)
    return ((*next).*to).begin;
  if (next == shifts.begin())
    return offset;
  return (next[-1].*to).end + (offset - (next[-1].*from).end);
}

size_t EditedText::toOriginal(size_t offset) const {
  return carry(offset, &Shift::edited, &Shift::original);
}

size_t EditedText::toEdited(size_t offset) const {
  return carry(offset, &Shift::original, &Shift::edited);
}

} // namespace mlir::assist
