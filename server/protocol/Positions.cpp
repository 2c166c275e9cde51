#include "server/protocol/Positions.h"

using llvm::StringRef;

namespace mlir::assist {

static size_t naturalAt(const Json &object, const char *key) {
  const Json &value = object.at(key);
  if (!value.is_number_integer() || value.get<int64_t>() < 0)
    throw std::invalid_argument(std::string("a position's ") + key +
                                " must be an integer, 0 or more");
  return value;
}

void from_json(const Json &json, Position &position) {
  position = {naturalAt(json, "line"), naturalAt(json, "character")};
}

void to_json(Json &json, const Position &position) {
  json = {{"line", position.line}, {"character", position.character}};
}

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

Json PositionMap::toRange(TextRange range) const {
  return {{"start", toPosition(range.begin)}, {"end", toPosition(range.end)}};
}

} // namespace mlir::assist
