// LSP's lines and characters, to and from byte offsets.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_POSITIONS_H
#define MLIR_ASSIST_SERVER_PROTOCOL_POSITIONS_H

#include "server/protocol/Message.h"
#include "transforms/support/LineIndex.h"

namespace mlir::assist {

/// The unit in which a position counts characters.
enum class Encoding { Utf8, Utf16 };

struct Position {
  size_t line = 0;
  size_t character = 0;
};

struct Range {
  Position start, end;
};

// These are defined with the conversions of Types.h.
void from_json(const Json &json, Position &value);
void to_json(Json &json, const Position &value);
void from_json(const Json &json, Range &value);
void to_json(Json &json, const Range &value);

/// A view of a text for converting positions.
struct PositionMap {
  /// As LSP asks, a position past the end of its line or of the text means
  /// that end. One inside a character means the character's start.
  size_t toOffset(Position position) const;
  Position toPosition(size_t offset) const;
  Range toRange(TextRange range) const {
    return {toPosition(range.begin), toPosition(range.end)};
  }
  TextRange toOffsets(Range range) const {
    return {toOffset(range.start), toOffset(range.end)};
  }

  llvm::StringRef text;
  const LineIndex &lines;
  Encoding encoding;
};

} // namespace mlir::assist

#endif
