// The level below the syntax tree: the text of one op, grouped by its brackets.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_TERMS_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_TERMS_H

#include "transforms/syntax/Lexer.h"

namespace mlir::assist {

/// A token, a name with its `<...>`, or a bracket with its contents.
struct Term {
  /// The blanks and comments before it.
  StringRef lead;
  StringRef text;
  Token first;
  /// A `loc(...)` after it.
  StringRef location;
  std::vector<Term> children;
  /// The closing bracket, with the blanks before it.
  StringRef close;
  /// Of its tokens, without the location.
  size_t hash = 0;

  bool isGroup() const { return first.opens(); }
  bool isComma() const { return first.is(","); }
};

/// Those up to a bracket that closes none of them. `text` must nest no deeper
/// than `kMaxBracketDepth`.
std::vector<Term> termsIn(StringRef text);

size_t hashOf(ArrayRef<Term> terms);

} // namespace mlir::assist

#endif
