#include "server/protocol/Positions.h"

using llvm::StringRef;

namespace mlir::assist {

static size_t utf16Units(char byte) {
  if (continuesCharacter(byte))
    return 0;
  return uint8_t(byte) >= 0xF0 ? 2 : 1;
}

size_t PositionMap::toOffset(Position position) const {
  if (position.line >= lines.size())
    return text.size();
  size_t offset = lines.startOf(position.line);
  for (size_t units = 0;
       offset < text.size() && text[offset] != '\n' && text[offset] != '\r';
       ++offset) {
    units += encoding == Encoding::Utf8 ? 1 : utf16Units(text[offset]);
    if (units > position.character)
      break;
  }
  while (offset > 0 && offset < text.size() && continuesCharacter(text[offset]))
    --offset;
  return offset;
}

Position PositionMap::toPosition(size_t offset) const {
  size_t line = lines.lineAt(offset);
  StringRef before = text.slice(lines.startOf(line), offset);
  if (encoding == Encoding::Utf8)
    return {line, before.size()};
  size_t units = 0;
  for (char byte : before)
    units += utf16Units(byte);
  return {line, units};
}

} // namespace mlir::assist
