// The one rule for which bracket closes which, in valid and in broken text.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_BRACKETS_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_BRACKETS_H

#include "transforms/syntax/Lexer.h"
#include <optional>

namespace mlir::assist {

/// MLIR's parser recurses, and overflows its stack in the low thousands.
constexpr unsigned kMaxBracketDepth = 512;

/// The brackets that are open at some point of a text.
class Brackets {
public:
  /// Follows the next token of `text`. Returns false for a closing bracket that
  /// does not pair with the innermost open one.
  ///
  /// A `<` that is still open at a closing bracket was a comparison. `)` and
  /// `]` close each other's brackets too, as in `[0, 4)`. Neither closes a `{`,
  /// whereas `}` closes all that is open within its `{`, so that a half-typed
  /// line does not upset the regions around it.
  bool take(StringRef text, Token token);

  size_t depth() const { return open.size(); }
  bool empty() const { return open.empty(); }
  bool inAngles() const { return angles > 0; }
  bool inBraces() const { return braces > 0; }

private:
  void pop();

  SmallVector<char, 32> open;
  size_t angles = 0, braces = 0;
};

/// The offset after the bracket that closes `open`, which may be `<`. If there
/// is none, that of a bracket that closes an outer one, or the end of the text.
size_t skipBrackets(StringRef text, Token open);

/// The first bracket that nests past `kMaxBracketDepth`.
std::optional<size_t> findTooDeepBracket(StringRef text);

/// The `loc(...)` of each op and argument, but none that is an attribute.
std::vector<TextRange> trailingLocationsIn(StringRef text);

} // namespace mlir::assist

#endif
