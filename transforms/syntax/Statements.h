// Splits text into ops without knowing their syntax: by brackets, and by what
// the start of an op looks like. See docs/dialects.md for the rules.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_STATEMENTS_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_STATEMENTS_H

#include "transforms/syntax/Lexer.h"
#include <deque>
#include <optional>
#include <vector>

namespace mlir::assist {

using KnowsDialect = function_ref<bool(StringRef)>;

/// The dialect of `acme.op`, `"acme.op"`, `#acme.attr`, `!acme<...>` and the
/// like. Empty for other tokens.
StringRef dialectOf(StringRef text, Token token);

struct Statement {
  struct Result {
    Token name;
    unsigned count;
  };
  struct Body {
    /// With the braces. For the top statement, all the text.
    TextRange range;
    std::vector<Statement *> statements;
    /// Where its `}` stands, or else the end of the text.
    size_t innerEnd = 0;
  };
  /// An alias definition has the alias as its name, and a block has its label.
  enum Kind { Op, Alias, Label } kind = Op;

  Statement *parent = nullptr;
  TextRange range;
  SmallVector<Result, 1> results;
  Token name;
  /// The tokens after the name. A region is just its `{`.
  std::vector<Token> head;
  std::vector<Body> regions;
  /// Whether it is in the custom syntax of a dialect that is not known.
  bool isUnknown = false;
  /// A token at which it may end, or may go on.
  std::optional<Token> doubtfulEnd;

  StringRef opName() const { return name.text.trim('"'); }
};

/// In source order, after a first one whose only region is the whole text.
std::deque<Statement> splitStatements(StringRef text, KnowsDialect knows);

} // namespace mlir::assist

#endif
