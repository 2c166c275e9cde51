#include "transforms/writeback/CommentMoves.h"
#include "transforms/syntax/Lexer.h"
#include <map>

namespace mlir::assist {

static size_t nextLineStart(StringRef text, size_t offset) {
  size_t end = lineEnd(text, offset);
  return std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
}

/// With its line if it is alone there, and else with the blanks before it.
static TextRange withItsSpace(StringRef text, TextRange comment) {
  size_t start = lineStart(text, comment.begin);
  StringRef code = text.slice(start, comment.begin).rtrim(" \t");
  return {start + code.size(),
          code.empty() ? nextLineStart(text, start) : comment.end};
}

static Token lastCodeIn(StringRef line) {
  Token last;
  while (Token token = lexCodeAt(line, last.end()))
    last = token;
  return last;
}

static TextEdit insertion(const Unit &unit, StringRef text, CommentMove move) {
  StringRef comment = move.comment.in(text);
  if (move.side == CommentMove::Beside) {
    size_t end = lineEnd(text, move.to);
    return {{end, end}, (" " + comment).str()};
  }
  StringRef indent = indentAt(text, move.to);
  // It stood in a function that is removed from the end of a group.
  if (size_t end = unit.range().end; unit.isGroup() && move.to == text.size() &&
                                     lineEnd(unit.document(), end) == end)
    return {{move.to, move.to}, (unit.lineBreak() + indent + comment).str()};
  size_t start = lineStart(text, move.to);
  StringRef line = text.slice(start, lineEnd(text, start)).trim();
  bool above = move.side == CommentMove::Above;
  bool inRegion = above ? line.starts_with('}') : lastCodeIn(line).is("{");
  size_t at = above ? start : nextLineStart(text, start);
  return {{at, at},
          (indent + (inRegion ? unit.indentUnit() : "") + comment +
           unit.lineBreak())
              .str()};
}

std::vector<TextEdit> moveComments(const Unit &unit, StringRef text,
                                   ArrayRef<CommentMove> moves) {
  std::multimap<std::pair<size_t, size_t>, TextEdit> sorted;
  for (CommentMove move : moves)
    for (const TextEdit &edit : {TextEdit{withItsSpace(text, move.comment), ""},
                                 insertion(unit, text, move)})
      sorted.emplace(std::pair(edit.range.begin, edit.range.end), edit);
  auto edits = llvm::make_second_range(sorted);
  return {edits.begin(), edits.end()};
}

} // namespace mlir::assist
